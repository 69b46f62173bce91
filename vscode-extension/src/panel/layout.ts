import type { Block, UnknownLayout } from "../protocol";
import { html, type Html } from "./html";
import { code, link, prose } from "./parts";
import { ROW_BYTES, rowsOf, type Cell, type Row } from "./rows";
import { spansOf } from "./spans";

export function renderBlock(block: Block): Html {
  const spans = spansOf(block.members);
  const size = block.size ? `, ${block.size} bytes` : "";
  const stride = block.stride ? `, stride ${block.stride}` : "";
  const heading = html`<h3>${link(block, code(block.name))} <small>${block.rule}${size}${stride}</small></h3>`;
  if (block.members.length === 0) return heading;
  if (!spans) return html`${heading}<p class="note">The size of a member is not known.</p>`;

  const ruler = [0, 4, 8, 12].map((offset) => html`<th colspan="4">+${offset}</th>`);
  return html`${heading}
    <table class="layout">
      <colgroup><col class="offsets" /><col span="${ROW_BYTES}" /></colgroup>
      <tr class="ruler"><td></td>${ruler}</tr>
      ${rowsOf(spans, block.stride ?? block.size ?? 0).map(renderRow)}
    </table>`;
}

export function renderUnknown(block: UnknownLayout): Html {
  return html`<h3>${link(block, code(block.name))} <small>not known</small></h3><p>${prose(block.reason)}</p>`;
}

function renderRow(row: Row): Html {
  return html`<tr><th>${row.offset}</th>${row.cells.map((cell) => renderCell(cell, row.repeat))}</tr>`;
}

function renderCell({ bytes, span }: Cell, repeat: number): Html {
  if (!span) {
    const total = bytes * repeat;
    return html`<td class="padding" colspan="${bytes}" title="${total} bytes of padding">${total} B padding</td>`;
  }
  const { member, label } = span;
  const title = `${member.type} ${label}: ${span.size} bytes at offset ${span.offset}`;
  const note = [span.isRest ? "each padded as the first" : member.type, repeat > 1 && `${repeat} rows`].filter(Boolean).join(", ");
  // Neighbours differ in colour, so that the rows of one member read as one.
  const shade = member.index % 3;
  return html`<td class="data shade${shade} ${span.isRest && "rest"}" colspan="${bytes}" title="${title}">
    ${link(member, html`${code(label)} <small>${note}</small>`)}
  </td>`;
}
