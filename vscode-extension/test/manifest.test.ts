import assert from "node:assert/strict";
import { test } from "node:test";
import manifest from "../package.json";

const settings = manifest.contributes.configuration.flatMap(({ properties }) =>
  Object.entries(properties as object as Record<string, { type: string; scope?: string; enum?: string[] }>),
);

test("a workspace cannot choose a program", () => {
  const programs = settings.filter(([, setting]) => setting.type === "string" && !setting.enum);
  assert.equal(programs.length, 5);
  for (const [name, { scope }] of programs) assert.equal(scope, "machine", name);
});

test("every setting has a description and a default", () => {
  for (const [name, setting] of settings) assert.ok("markdownDescription" in setting && "default" in setting, name);
});
