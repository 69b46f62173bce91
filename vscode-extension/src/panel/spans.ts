import type { Member } from "../protocol";

/** A run of bytes that holds data. */
export interface Span {
  offset: number;
  size: number;
  label: string;
  member: Placed;
  /** It stands for the later elements of a long array, each of which is padded as the first is. */
  isRest?: boolean;
}

/** `index` is the member's place in its block. */
type Placed = Member & { offset: number; size: number; index: number };

/** Only the first element of a longer array is drawn. */
const ELEMENTS_SHOWN = 4;

/** The data of a block in order of offset, or undefined if the place of any member is unknown. */
export function spansOf(members: Member[]): Span[] | undefined {
  const placed = members.map((member, index) => ({ ...member, index }));
  if (!placed.every((member): member is Placed => member.offset !== null && member.size !== null)) return undefined;
  return listSpans(placed, "").sort((a, b) => a.offset - b.offset);
}

/** Each member of the list comes before its own, which are deeper. */
function listSpans(list: Placed[], prefix: string): Span[] {
  const siblings = list.flatMap((member, start) => (member.depth === list[0]?.depth ? [{ member, start }] : []));
  return siblings.flatMap(({ member, start }, position) => {
    const label = prefix + member.name;
    const inner = list.slice(start + 1, siblings[position + 1]?.start);
    if (member.array_stride) return arraySpans(member, member.array_stride, inner, label);
    return valueSpans(member, member.size, inner, label);
  });
}

function arraySpans(array: Placed, outerStride: number, inner: Placed[], label: string): Span[] {
  const innerLengths = [...array.type.matchAll(/\[(\d*)\]/g)].slice(1).map(([, length]) => Number(length));
  const stride = innerLengths.reduce((whole, length) => whole / length, outerStride);
  const count = Math.ceil(array.size / stride);
  const shown = count > 0 && count <= ELEMENTS_SHOWN ? count : 1;
  const element = (index: number): Span[] =>
    valueSpans(array, Math.min(stride, array.size || stride), inner, label + subscripts(index, innerLengths))
      .map((span) => ({ ...span, offset: span.offset + index * stride }));
  const spans = Array.from({ length: shown }, (_, index) => element(index)).flat();
  if (shown === count) return spans;

  const isRest = spans.reduce((bytes, span) => bytes + span.size, 0) < stride;
  const size = count === 0 ? stride : array.size - stride;
  const rest = innerLengths.length > 0 ? "[…]" : `[1…${count === 0 ? "" : count - 1}]`;
  return [...spans, { offset: array.offset + stride, size, label: label + rest, member: array, isRest }];
}

/** Of an element, by its number among all of them. */
function subscripts(index: number, innerLengths: number[]): string {
  const length = innerLengths.at(-1);
  if (length === undefined) return `[${index}]`;
  return `${subscripts(Math.floor(index / length), innerLengths.slice(0, -1))}[${index % length}]`;
}

/** Of a member or its first element, within `room` bytes. A matrix may have padding after each row or column. */
function valueSpans(member: Placed, room: number, inner: Placed[], label: string): Span[] {
  if (inner.length > 0) return listSpans(inner, `${label}.`);
  const { offset, piece_size: size, piece_stride: stride } = member;
  if (!size || !stride || size >= stride) return [{ offset, size: room, label, member }];
  const piece = (_: unknown, index: number): Span => ({ offset: offset + index * stride, size, label, member });
  return Array.from({ length: Math.ceil(room / stride) }, piece);
}
