import type { Place } from "../protocol";
import { html, type Content, type Html } from "./html";

export function link({ file, line }: Place, content: Content): Html {
  if (line === null) return html`<span>${content}</span>`;
  return html`<button data-file="${file}" data-line="${line}">${content}</button>`;
}

export function code(text: string | null): Content {
  return text && html`<code>${text}</code>`;
}

/** The server writes code between backticks. */
export function prose(text: string | null): Content {
  return text?.split("`").map((part, index) => (index % 2 === 1 ? code(part) : part));
}

/** Leaves out the columns that are empty in every row. */
export function table(headings: string[], rows: Content[][]): Content {
  const filled = (_: unknown, column: number) => rows.some((row) => row[column]);
  return (
    rows.length > 0 &&
    html`<table class="list">
      <tr>${headings.filter(filled).map((heading) => html`<th>${heading}</th>`)}</tr>
      ${rows.map((row) => html`<tr>${row.filter(filled).map((cell) => html`<td>${cell}</td>`)}</tr>`)}
    </table>`
  );
}
