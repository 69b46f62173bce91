import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const registry = new Registry({
  onigLib: loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm")).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar(scope) {
    const path = `syntaxes/${scope.replace("source.", "")}.tmLanguage.json`;
    return Promise.resolve(parseRawGrammar(readFileSync(path, "utf8"), path));
  },
});

/** Checks that each word in `expected` is one token, whose innermost scope starts as given. */
async function check(language: string, source: string, expected: Record<string, string>): Promise<void> {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert.ok(grammar);
  const scopes = new Map<string, string | undefined>();
  let state = INITIAL;
  for (const line of source.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const token of tokens) scopes.set(line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1));
    state = ruleStack;
  }
  for (const [word, scope] of Object.entries(expected)) assert.equal(scopes.get(word)?.slice(0, scope.length), scope, word);
}

test("GLSL declarations", () =>
  check("glsl", "#version 300 es\n#include <a/b.h>\nlayout(std140, binding = (N)) uniform usampler2DArray s; f16vec3 v;", {
    "#version": "keyword.control.directive",
    es: "constant.language",
    "<a/b.h>": "string",
    std140: "entity.other.attribute-name",
    binding: "entity.other.attribute-name",
    uniform: "storage.modifier",
    usampler2DArray: "storage.type",
    f16vec3: "storage.type",
  }));

test("GLSL expressions", () =>
  check("glsl", "/* a\nfloat */ if (x) gl_Position = texture(s, 1.5e-3f + .5 + 0xFFu + 2.); // int", {
    float: "comment.block",
    int: "comment.line",
    if: "keyword.control",
    gl_Position: "variable.language",
    texture: "entity.name.function",
    "1.5e-3f": "constant.numeric",
    ".5": "constant.numeric",
    "2.": "constant.numeric",
    "0xFFu": "constant.numeric",
  }));

test("an unclosed layout or string does not colour the rest of the file", () =>
  check("glsl", 'layout(location = 0 in vec2 a;\n"open\nvoid main() {}', { void: "storage.type" }));

test("SPIR-V", () =>
  check("spirv", '%1 = OpTypeImage %float 2D -1 ; note\nOpName %1 "a;b"', {
    OpTypeImage: "storage.type",
    OpName: "keyword.control",
    "%float": "variable",
    "2D": "support.type",
    "-1": "constant.numeric",
    "; note": "comment",
    "a;b": "string",
  }));
