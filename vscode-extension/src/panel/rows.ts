import type { Span } from "./spans";

export const ROW_BYTES = 16;
/** More whole rows of one span than this are drawn as one. */
const ROWS_SHOWN = 4;

export interface Cell {
  bytes: number;
  /** Absent for padding. */
  span?: Span;
}

export interface Row {
  offset: number;
  /** How many rows alike this one stands for. */
  repeat: number;
  cells: Cell[];
}

/** Cuts spans, in order of offset, into 16-byte rows, and fills what is left of `size` with padding. */
export function rowsOf(spans: Span[], size: number): Row[] {
  const rows: Row[] = [];
  let position = 0;

  function fillTo(end: number, span?: Span): void {
    while (position < end) {
      const used = position % ROW_BYTES;
      const wholeRows = used === 0 ? Math.floor((end - position) / ROW_BYTES) : 0;
      const repeat = wholeRows > ROWS_SHOWN ? wholeRows : 1;
      const bytes = Math.min(ROW_BYTES - used, end - position);
      if (used === 0) rows.push({ offset: position, repeat, cells: [] });
      rows.at(-1)?.cells.push({ bytes, span });
      position += bytes * repeat;
    }
  }

  for (const span of spans) {
    fillTo(span.offset);
    fillTo(span.offset + span.size, span);
  }
  fillTo(size);
  return rows;
}
