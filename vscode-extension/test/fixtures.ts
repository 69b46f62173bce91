import type { Member } from "../src/protocol";

export function member(type: string, name: string, offset: number, size: number, more: Partial<Member> = {}): Member {
  return { name, type, offset, size, depth: 0, array_stride: null, matrix_stride: null, file: "/a.hlsl", line: 1, ...more };
}
