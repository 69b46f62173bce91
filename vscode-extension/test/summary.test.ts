import assert from "node:assert/strict";
import { test } from "node:test";
import type { Status } from "../src/protocol";
import { summary } from "../src/summary";

const unset = { stage: null, entry: null, variant: null, context: null };
const header: Status = { ...unset, language: "hlsl", entryPoints: [], variants: [], includers: [], assumptions: [], inactive: [], picked: { variant: null, entry: null, context: null } };

test("the summary has only what is known", () => {
  assert.equal(summary(header), "HLSL");
  assert.equal(summary({ ...header, stage: "vertex", variant: "low" }), "HLSL · vertex · low");
});

test("a header names the file that it is seen from", () => {
  assert.equal(summary({ ...header, context: "file:///c%3A/my%20pass.hlsl" }), "HLSL · from my pass.hlsl");
  assert.equal(summary({ ...header, context: "file:///100%.hlsl" }), "HLSL · from 100%.hlsl");
});
