import type { Member } from "../protocol";

/** A run of bytes that holds data. */
export interface Span {
  offset: number;
  size: number;
  label: string;
  member: Placed;
}

/** A member, or an element of one. `index` is the member's place in its block. */
type Placed = Member & { offset: number; size: number; index: number };

/** Elements of a longer array are drawn as one span. */
const ELEMENTS_SHOWN = 4;

/** The data of a block in order of offset, or undefined if the place of any member is unknown. */
export function spansOf(members: Member[]): Span[] | undefined {
  const placed = members.map((member, index) => ({ ...member, index }));
  if (!placed.every((member): member is Placed => member.offset !== null && member.size !== null)) return undefined;
  const path: string[] = [];
  return placed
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
  if (!stride) return valueSpans(member, label);

  const count = Math.ceil(member.size / stride);
  const shown = count > 0 && count <= ELEMENTS_SHOWN ? count : 1;
  const elements = Array.from({ length: shown }, (_, index) =>
    leafSpans(elementOf(member, stride, index), `${label}[${index}]`),
  );
  return [...elements.flat(), ...laterElements(member, label, shown)];
}

/** The report gives only an array's outermost stride, so the rest is worked out from its type. */
function elementOf(array: Placed, stride: number, index: number): Placed {
  const type = array.type.replace(/\[\d*\]/, "");
  const innerCount = Number(/\[(\d+)\]/.exec(type)?.[1] ?? 0);
  const padded = innerCount || array.matrix_stride ? stride : Math.min(packedSize(type) ?? stride, stride);
  return {
    ...array,
    type,
    offset: array.offset + index * stride,
    // Direct3D does not pad the last element, which gives its size away.
    size: array.size % stride || padded,
    array_stride: innerCount ? stride / innerCount : null,
  };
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
function valueSpans(member: Placed, label: string): Span[] {
  const { offset, size, matrix_stride: stride } = member;
  const whole = [{ offset, size, label, member }];
  if (!stride) return whole;
  const count = Math.ceil(size / stride);
  const vectorSize = size % stride || (packedSize(member.type) ?? size) / count;
  if (vectorSize >= stride || !Number.isInteger(vectorSize)) return whole;
  return Array.from({ length: count }, (_, index) => ({ offset: offset + index * stride, size: vectorSize, label, member }));
}

/** The unpadded size of a scalar, vector or matrix, which the report does not give for an array's element. */
function packedSize(type: string): number | undefined {
  const match = /^(?:(?:bool|u?int|float|double)(?:(\d+)_t)?|[bdiuf]?(\d*)(vec|mat))([1-4])?(?:x([1-4]))?$/.exec(type);
  if (!match) return undefined;
  const [, hlslBits, glslBits, kind, first = "1", second = kind === "mat" ? first : "1"] = match;
  const bits = Number(hlslBits ?? glslBits ?? 0) || (type.startsWith("d") ? 64 : 32);
  return (bits / 8) * Number(first) * Number(second);
}
