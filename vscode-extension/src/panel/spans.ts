import type { Member } from "../protocol";

/** A run of bytes that holds data. */
export interface Span {
  offset: number;
  size: number;
  label: string;
  member: Member;
}

type Placed = Member & { offset: number; size: number };

/** Elements of a longer array are drawn as one span. */
const ELEMENTS_SHOWN = 4;

/** The data of a block in order of offset, or undefined if the place of any member is unknown. */
export function spansOf(members: Member[]): Span[] | undefined {
  if (!members.every((member): member is Placed => member.offset !== null && member.size !== null)) return undefined;
  const path: string[] = [];
  return members
    .flatMap((member, index) => {
      const prefix = path.slice(0, member.depth).join("");
      path[member.depth] = `${member.name}${member.array_stride ? "[0]" : ""}.`;
      const isStruct = (members[index + 1]?.depth ?? 0) > member.depth;
      return isStruct ? laterElements(member, prefix + member.name, 1) : leafSpans(member, prefix + member.name);
    })
    .sort((a, b) => a.offset - b.offset);
}

function leafSpans(member: Placed, label: string): Span[] {
  const stride = member.array_stride;
  if (!stride) return valueSpans(member, label, member.offset, member.size);

  // Direct3D does not pad the last element, which gives its size away.
  const size = member.size % stride || (member.matrix_stride ? stride : (packedSize(member.type) ?? stride));
  const count = Math.ceil(member.size / stride);
  const shown = count > 0 && count <= ELEMENTS_SHOWN ? count : 1;
  const elements = Array.from({ length: shown }, (_, index) =>
    valueSpans(member, `${label}[${index}]`, member.offset + index * stride, Math.min(size, stride)),
  );
  return [...elements.flat(), ...laterElements(member, label, shown)];
}

function laterElements(member: Placed, label: string, first: number): Span[] {
  const stride = member.array_stride;
  if (!stride) return [];
  const offset = member.offset + first * stride;
  if (member.size === 0) return [{ offset, size: stride, label: `${label}[${first}…]`, member }];

  const last = Math.ceil(member.size / stride) - 1;
  if (last < first) return [];
  const indices = last === first ? `${first}` : `${first}…${last}`;
  return [{ offset, size: member.size - first * stride, label: `${label}[${indices}]`, member }];
}

/** One span, or one for each row or column of a matrix that has padding between them. */
function valueSpans(member: Member, label: string, offset: number, size: number): Span[] {
  const stride = member.matrix_stride;
  const whole = [{ offset, size, label, member }];
  if (!stride) return whole;
  const count = Math.ceil(size / stride);
  const vectorSize = size % stride || (packedSize(member.type) ?? size) / count;
  if (vectorSize >= stride || !Number.isInteger(vectorSize)) return whole;
  return Array.from({ length: count }, (_, index) => ({ offset: offset + index * stride, size: vectorSize, label, member }));
}

/** The unpadded size of a scalar, vector or matrix, which the report does not give for an array's element. */
function packedSize(type: string): number | undefined {
  const match = /^(?:(?:bool|u?int|float|double)(?:(\d+)_t)?|[bdiuf]?(\d*)(vec|mat))([1-4])?(?:x([1-4]))?(?:\[|$)/.exec(type);
  if (!match) return undefined;
  const [, hlslBits, glslBits, kind, first = "1", second = kind === "mat" ? first : "1"] = match;
  const bits = Number(hlslBits ?? glslBits ?? 0) || (type.startsWith("d") ? 64 : 32);
  return (bits / 8) * Number(first) * Number(second);
}
