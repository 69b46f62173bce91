import assert from "node:assert/strict";
import { test } from "node:test";
import { html } from "../src/panel/html";
import { page } from "../src/panel/page";
import { renderReport } from "../src/panel/report";
import type { Report } from "../src/protocol";
import { member } from "./fixtures";

/** A report with `text` in every string. */
function report(text: string): Report {
  const named = { name: text, file: text, line: 1 };
  const need = { ...named, cause: `\`${text}\` ${text}`, vulkan: [text] };
  const variable = { ...named, type: text, semantic: text, location: 0, built_in: text };
  const entry = { ...named, stage: text, minimum: need, workgroup_size: [8, 8, 1], shared_bytes: 4 };
  return {
    entry_points: [{ ...entry, inputs: [variable], outputs: [variable] }],
    capabilities: [need],
    extensions: [need],
    resources: [{ ...named, type: text, register: text, space: 1, set: 0, binding: 0, descriptor: text, kind: text, used: false }],
    blocks: [{ ...named, rule: text, size: 16, stride: null, members: [member(text, text, 0, 4, { file: text })] }],
    unknown_layouts: [{ ...named, reason: text }],
    pipelines: [{ stages: [entry, entry], varyings: [{ from: 0, key: text, output: variable, input: variable, problem: text }] }],
  };
}

test("text is escaped once, and markup is not", () => {
  assert.equal(html`<p>${[html`<b>${"<&>"}</b>`, 0, null, false]}</p>`.toString(), "<p><b>&#60;&#38;&#62;</b>0</p>");
});

test("no text of a report becomes markup", () => {
  const escaped = renderReport(report(`"'><img>`)).toString().replaceAll("&#34;&#39;&#62;&#60;img&#62;", "plain");
  assert.equal(escaped, renderReport(report("plain")).toString());
});

test("set 0 and binding 0 are shown", () => {
  assert.match(renderReport(report("a")).toString(), /<th>Set<\/th><th>Binding<\/th>.*<td>0<\/td><td>0<\/td>/s);
});

test("a block without members is not drawn as padding", () => {
  const blocks = [{ name: "positions", rule: "structured", size: 12, stride: 12, members: [], file: null, line: null }];
  assert.doesNotMatch(renderReport({ ...report("a"), blocks }).toString(), /padding/);
});

test("a varying stands between the two stages that share it", () => {
  const place = { file: "/a.hlsl", line: 1 };
  const stages = ["vertex", "geometry", "fragment"].map((stage) => ({ ...place, name: "main", stage }));
  const varyings = [{ from: 1, key: null, output: null, input: { ...place, name: "uv", type: "vec2" }, problem: "not written" }];
  const markup = renderReport({ ...report("a"), pipelines: [{ stages, varyings }] }).toString();
  const row = /pipeline">.*?<\/tr>\s*<tr>(.*?)<\/tr>/s.exec(markup)?.[1] ?? "";
  const cells = row.split("</td>").map((cell) => cell.replace(/<[^>]*>/g, "").trim());
  assert.deepEqual(cells, ["", "", "", "", "vec2 uv", "not written", ""]);
});

test("an empty report says so", () => {
  const empty = { entry_points: [], capabilities: [], extensions: [], resources: [], blocks: [], unknown_layouts: [], pipelines: [] };
  assert.match(renderReport(empty).toString(), /no entry points/);
});

test("the page allows nothing inline", () => {
  assert.match(page("origin", "a.css", "a.js"), /"default-src 'none'; style-src origin; script-src origin"/);
  assert.doesNotMatch(renderReport(report("a")).toString(), / (style|on\w+)=/);
});
