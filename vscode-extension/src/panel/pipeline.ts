import { posix } from "node:path";
import type { End, Pipeline, Varying } from "../protocol";
import { html, type Content, type Html } from "./html";
import { code, link } from "./parts";

/** Each stage has a column, and the arrows between them have their own. */
export function renderPipeline({ stages, varyings }: Pipeline): Html {
  const headings = stages.map((stage) => {
    const file = posix.basename(stage.file?.replaceAll("\\", "/") ?? "");
    return html`<th>${link(stage, stage.stage)} ${file}</th><th></th>`;
  });
  return html`<table class="list pipeline">
    <tr>${headings}</tr>
    ${varyings.map((varying) => renderVarying(varying, stages.length))}
  </table>`;
}

function renderVarying({ from, key, output, input, problem }: Varying, stages: number): Html {
  const cells: Content[] = Array.from({ length: 2 * stages }, () => "");
  const arrow = html`<small>${key}</small> ${output && input && "→"}`;
  cells.splice(2 * from, 3, renderEnd(output), arrow, renderEnd(input));
  cells[cells.length - 1] = problem ? html`<span class="problem">${problem}</span>` : !input && html`<small>not read</small>`;
  return html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
}

function renderEnd(end: End | null): Content {
  return end && html`${code(end.type)} ${link(end, code(end.name))}`;
}
