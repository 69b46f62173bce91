// Run by tests/editors/run, which puts the .vsix in SCRATCH.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CodeServer } from "./code-server";
import { eventually, Workbench } from "./workbench";

const scratch = process.env.SCRATCH ?? assert.fail("Run this through tests/editors/run.");

test("a compiler runs only once the workspace is trusted", async (context) => {
  const folder = join(scratch, "untrusted");
  mkdirSync(folder);
  writeFileSync(join(folder, "a.frag"), "#version 450\nvoid main() {}\n");
  const compiler = join(scratch, "glslang");
  writeFileSync(compiler, '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });

  const server = new CodeServer(join(scratch, "restricted"), join(scratch, "shaderlens.vsix"), []);
  context.after(() => server.stop());
  server.writeSettings("Machine", { "shaderlens.compiler.glslang": compiler });
  const code = await Workbench.launch(await server.address, folder);
  context.after(() => code.close());

  await code.open("a.frag");
  await code.see(".statusbar-item", "GLSL · fragment");
  await code.press("Enter", "Control+s");
  await code.command("shaderlens: Show SPIR-V");
  await code.see(".notification-list-item", "Restricted Mode");
  assert.ok(!existsSync(`${compiler}.ran`));

  await code.command("Workspaces: Manage Workspace Trust");
  await code.find(".workspace-trust-editor .monaco-button", /^Trust/).click();
  await code.see(".workspace-trust-editor", "You trust this folder");
  await code.find(".monaco-modal-editor-block .codicon-close").click();
  await code.open("a.frag");
  await eventually(async () => {
    await code.command("shaderlens: Show SPIR-V");
    assert.ok(existsSync(`${compiler}.ran`));
  });
});
