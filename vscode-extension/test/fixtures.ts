import type { Member } from "../src/protocol";

export function member(type: string, name: string, offset: number, size: number, more: Partial<Member> = {}): Member {
  return { name, type, offset, size, depth: 0, array_stride: null, ...run(null, null), file: "/a.hlsl", line: 1, ...more };
}

/** `size` bytes of data in every `stride`. */
export function run(size: number | null, stride: number | null): Pick<Member, "piece_size" | "piece_stride"> {
  return { piece_size: size, piece_stride: stride };
}
