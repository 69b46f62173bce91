import assert from "node:assert/strict";
import { test } from "node:test";
import { rowsOf } from "../src/panel/rows";
import { spansOf } from "../src/panel/spans";
import type { Member } from "../src/protocol";
import { member, run } from "./fixtures";

/** Each row as its offset and `label:bytes` cells, with `-` for padding. */
function draw(size: number, ...members: Member[]): string[] {
  return rowsOf(spansOf(members) ?? [], size).map(({ offset, repeat, cells }) => {
    const drawn = cells.map(({ span, bytes }) => `${span?.label ?? "-"}${span?.isRest ? "*" : ""}:${bytes}`);
    return `${offset} ${drawn.join(" ")}${repeat > 1 ? ` x${repeat}` : ""}`;
  });
}

test("gaps between members and at the end are padding", () => {
  const rows = draw(32, member("float2", "a", 0, 8), member("float3", "b", 16, 12));
  assert.deepEqual(rows, ["0 a:8 -:8", "16 b:12 -:4"]);
});

test("a member may cross rows, and the last row may be short", () => {
  const rows = draw(20, member("float2", "a", 0, 8), member("float3", "b", 8, 12));
  assert.deepEqual(rows, ["0 a:8 b:8", "16 b:4"]);
});

test("packoffset may reorder members", () => {
  assert.deepEqual(draw(8, member("float", "a", 4, 4), member("float", "b", 0, 4)), ["0 b:4 a:4"]);
});

test("Direct3D pads each element of an array but the last", () => {
  const rows = draw(32, member("float[2]", "w", 0, 20, { array_stride: 16, ...run(4, 16) }), member("float", "x", 20, 4));
  assert.deepEqual(rows, ["0 w[0]:4 -:12", "16 w[1]:4 x:4 -:8"]);
});

test("std140 pads every element", () => {
  assert.deepEqual(draw(32, member("vec2[2]", "w", 0, 32, { array_stride: 16, ...run(8, 16) })), ["0 w[0]:8 -:8", "16 w[1]:8 -:8"]);
  assert.deepEqual(draw(16, member("f16vec3[1]", "h", 0, 16, { array_stride: 16, ...run(6, 16) })), ["0 h[0]:6 -:10"]);
  assert.deepEqual(draw(16, member("double[1]", "d", 0, 16, { array_stride: 16, ...run(8, 16) })), ["0 d[0]:8 -:8"]);
});

test("an array of arrays pads its innermost elements", () => {
  const rows = ["0 g[0][0]:8 -:8", "16 g[0][1]:8 -:8", "32 g[1][0]:8 -:8", "48 g[1][1]:8 -:8"];
  assert.deepEqual(draw(64, member("vec2[2][2]", "g", 0, 64, { array_stride: 32, ...run(8, 16) })), rows);
  assert.deepEqual(draw(64, member("float2[2][2]", "g", 0, 56, { array_stride: 32, ...run(8, 16) })), rows);
});

test("the columns of a matrix are padded", () => {
  const columns = ["0 m:12 -:4", "16 m:12 -:4", "32 m:12 -:4"];
  assert.deepEqual(draw(48, member("mat3", "m", 0, 48, run(12, 16))), columns);
  assert.deepEqual(draw(48, member("float3x3", "m", 0, 44, run(12, 16))), columns);
  assert.deepEqual(draw(32, member("mat2x4", "m", 0, 32, run(16, 16))), ["0 m:16", "16 m:16"]);
});

test("a long array takes a few rows", () => {
  const rows = draw(16e8, member("float4[100000000]", "a", 0, 16e8, { array_stride: 16 }));
  assert.deepEqual(rows, ["0 a[0]:16", "16 a[1…99999999]:16 x99999999"]);
});

test("an array of structs shows the members and the padding of each element", () => {
  const rows = draw(
    36,
    member("Light[2]", "lights", 0, 32, { array_stride: 16 }),
    member("float3", "color", 0, 12, { depth: 1 }),
    member("uint", "count", 32, 4),
  );
  assert.deepEqual(rows, ["0 lights[0].color:12 -:4", "16 lights[1].color:12 -:4", "32 count:4"]);
});

test("a runtime array goes past the size of its block", () => {
  const rows = draw(4, member("uint", "n", 0, 4), member("float[]", "v", 4, 0, { array_stride: 4 }));
  assert.deepEqual(rows, ["0 n:4 v[0]:4 v[1…]:4"]);
});

test("nothing is drawn from an unknown size", () => {
  assert.equal(spansOf([member("T", "a", 0, 0, { size: null })]), undefined);
});

test("the later elements of a long array are not drawn as data if they hold padding", () => {
  const rows = draw(160, member("float[10]", "w", 0, 160, { array_stride: 16, ...run(4, 16) }));
  assert.deepEqual(rows, ["0 w[0]:4 -:12", "16 w[1…9]*:16 x9"]);
});
