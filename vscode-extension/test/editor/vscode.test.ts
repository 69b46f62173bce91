// Run by tests/editors/run, which puts the .vsix and a copy of examples/ in SCRATCH.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, beforeEach, test } from "node:test";
import { CodeServer } from "./code-server";
import { BRIEFLY, eventually, Workbench } from "./workbench";

const scratch = process.env.SCRATCH ?? assert.fail("Run this through tests/editors/run.");
const folder = join(scratch, "examples");
const server = new CodeServer(join(scratch, "code-server"), join(scratch, "shaderlens.vsix"));
let code: Workbench;

before(async () => {
  // If a workspace could choose the server, every test would fail.
  mkdirSync(join(folder, ".vscode"));
  writeFileSync(join(folder, ".vscode/settings.json"), JSON.stringify({ "shaderlens.server.path": "/missing" }));
  writeFileSync(join(folder, "shared.h"), "static const float gain = 2;\n");
  writeFileSync(join(folder, "gain.hlsl"), '#include "shared.h"\nfloat4 main() : SV_Target { return gain; }\n');
  writeFileSync(join(folder, "sea.vert"), "#version 330\nout vec2 wave;\nvoid main() { wave = vec2(0); }\n");
  writeFileSync(join(folder, "sea.frag"), "#version 330\nin vec4 wave;\nout vec4 c;\nvoid main() { c = wave; }\n");
  writeFileSync(join(folder, "scene.js"), "const fragment = `precision highp float;\nvoid main() { gl_FragColor = vec4(sin(1.0)).xyzq; }`;\nMath.cos(0);\n");
  writeFileSync(join(folder, "two.hlsl"), "float4 VSMain() : SV_Position { return 0; }\nfloat4 PSMain() : SV_Target { return 1; }\n");
  writeFileSync(join(folder, "tone.hlsli"), "float Tone() { return 1; }\n");
  writeFileSync(join(folder, "toned.hlsl"), '#include "tone.hlsli"\nfloat4 main() : SV_Target { return Tone(); }\n');
  code = await Workbench.launch(await server.address, folder);
});
beforeEach(() => code.reset());
after(async () => {
  await server.stop();
  await code.close();
});

/** The line and column of the first `text` in an example. */
function place(name: string, text: string): [number, number] {
  const lines = readFileSync(join(folder, name), "utf8").split("\n");
  const line = lines.findIndex((each) => each.includes(text));
  return [line + 1, (lines[line] ?? assert.fail(`${name} has no ${text}`)).indexOf(text) + 1];
}

async function openAt(name: string, text: string): Promise<void> {
  await code.open(name);
  await code.see(".statusbar-item", /[HG]LSL ·/);
  await code.goTo(...place(name, text));
}

async function hover(text: RegExp): Promise<void> {
  await eventually(async () => {
    await code.command("Show or Focus Hover");
    await code.find(".monaco-hover", text).waitFor(BRIEFLY);
  });
}

test("Sample on a Texture2DMS is explained, and the quick fix mends it", async () => {
  await openAt("resolve.hlsl", "Sample(");
  await code.see(".squiggly-error");
  await hover(/multisampled.*texture-method/s);
  await eventually(async () => {
    await code.press("Escape", "Control+.");
    await code.find(".action-widget .monaco-list-row.focused", "Read the nearest texel").waitFor(BRIEFLY);
  });
  await code.press("Enter");
  await code.see(".view-line", /scene\.Load\(int2\(\(uv.\+.jitter\).\*.sceneSize\)/);
  await code.find(".squiggly-error").waitFor({ state: "detached" });
});

test("hover shows the overload and the opcode in GLSL", async () => {
  await openAt("blur.frag", "textureLod");
  await code.see(".statusbar-item", "GLSL · fragment");
  await hover(/textureLod\(sampler2D.*OpImageSampleExplicitLod/s);
});

test("completion offers only what the texture has", async () => {
  await openAt("resolve.hlsl", "float3 color");
  await code.page.keyboard.type("scene.");
  await code.see(".suggest-widget .monaco-list-row", "GetSamplePosition");
  const offered = await code.page.locator(".suggest-widget .label-name").allInnerTexts();
  assert.ok(offered.includes("Load") && !offered.includes("Sample"), offered.join());
});

test("a new name is left as it is typed", async () => {
  await openAt("resolve.hlsl", "SamplerState");
  await code.page.keyboard.type("struct Res", { delay: 100 });
  await code.page.waitForTimeout(1000);
  await code.press("Enter");
  await code.see(".view-line", /^struct.Res$/);
});

test("rename works in a header that is open as C++, with unsaved text, and says what it left", async () => {
  await openAt("gain.hlsl", "gain;");
  await code.open("shared.h");
  await code.goTo(1, 1);
  await code.page.keyboard.type("/* unsaved */ ");
  await code.goTo(1, 35);
  await eventually(async () => {
    await code.press("Escape", "F2");
    await code.find(".rename-box input:focus").fill("level", BRIEFLY);
  });
  await code.press("Enter");
  await code.see(".view-line", /unsaved.*float.level.=/);
  await code.see(".notification-list-item", "uses in C++ are not changed");
  await code.open("gain.hlsl");
  await code.see(".view-line", /return.level;/);
});

test("the code lens opens the panel, which follows edits and leads to the source", async () => {
  await openAt("lighting.hlsl", "float2 uvScale");
  await code.find(".codelens-decoration a").click();
  await code.panel.locator("tr", { hasText: "albedoMap" }).getByText("t1").waitFor();
  const row = code.panel.locator(".layout tr", { hasText: "uvScale" });
  await row.getByText("8 B padding").waitFor();

  await row.getByText("uvScale").click();
  await code.see(".statusbar-item", `Ln ${place("lighting.hlsl", "uvScale")[0]}, Col 1`);
  await code.see(".monaco-editor.focused");
  await code.press("End");
  await code.page.keyboard.insertText(" float fog;");
  await row.getByText("4 B padding").waitFor();

  // A file opens in the active group. In the panel's, it would cover the panel.
  await code.command("View: Focus First Editor Group");
  await code.open("blur.frag");
  await code.panel.getByText("ImageQuery").waitFor();
});

test("a varying that differs is marked in the stage that writes it, and the panel joins both ends", async () => {
  await openAt("sea.vert", "wave");
  await code.see(".squiggly-warning");
  await code.command("shaderlens: Inspect Shader");
  await code.panel.locator(".pipeline tr", { hasText: /vec2\s+wave.*vec4\s+wave/s }).getByText("types differ").waitFor();
});

test("the status bar changes the variant, and the other branch dims", async () => {
  await code.open("lighting.hlsl");
  const word = code.editor.locator(".view-line span span", { hasText: "SampleCmpLevelZero" });
  for (const [variant, opacity] of [["high", "1"], ["low", "0.5"]] as const) {
    await code.find(".statusbar-item", "HLSL ·").click();
    await eventually(() => code.pick(variant));
    await code.see(".statusbar-item", `· ${variant}`);
    await eventually(async () => assert.equal(await word.evaluate((span) => getComputedStyle(span).opacity), opacity));
  }
});

test("the preprocessed source opens, and Show SPIR-V says what it needs", async () => {
  await openAt("lighting.hlsl", "cbuffer");
  await code.command("shaderlens: Show Preprocessed Source");
  await code.see('.monaco-editor[data-uri^="shaderlens:"] .view-line', "Attenuate");
  await code.command("shaderlens: Show SPIR-V");
  await code.see(".notification-list-item", /dxc/i);
});

test("an untitled file is checked and inspected", async () => {
  await code.command("File: New Untitled Text File");
  await code.see(".monaco-editor.focused");
  await code.command("Change Language Mode");
  await code.find(".quick-input-box input").fill("glsl");
  await eventually(() => code.pick("(glsl)"));
  await code.see(".monaco-editor.focused");
  await code.page.keyboard.insertText("#version 450\nuniform sampler2D source;\nfloat a = missing;\n");
  await code.see(".squiggly-error");
  await code.command("shaderlens: Inspect Shader");
  await code.panel.getByText("source", { exact: true }).click();
  await code.see(".statusbar-item", "Ln 2, Col 1");
});

test("a shader in a string is checked and coloured, and JavaScript keeps its own hover", async () => {
  await code.open("scene.js");
  await code.see(".squiggly-error");
  await code.see('.view-line span[class*="TextEditorDecorationType"]', /^sin$/);
  await code.goTo(...place("scene.js", "sin"));
  await hover(/GLSL\.std\.450|sine/);
  await code.goTo(...place("scene.js", "cos"));
  await hover(/Math\.cos/);
});

test("shaderlens.toml shows its mistakes as they are typed", async () => {
  await code.open("shaderlens.toml");
  await code.goTo(1, 1);
  await code.page.keyboard.insertText('language = "wgsl"\n');
  await code.see(".squiggly-error");
  await code.goTo(1, 14);
  await hover(/unknown language/);
});

test("picks and the panel outlive their tab and the window", async () => {
  await openAt("two.hlsl", "VSMain");
  await code.find(".statusbar-item", "HLSL ·").click();
  await eventually(() => code.pick("PSMain"));
  await code.see(".statusbar-item", "fragment");
  await code.reset();
  await code.open("two.hlsl");
  await code.see(".statusbar-item", "fragment");
  await code.command("shaderlens: Inspect Shader");
  await code.panel.getByText("PSMain").first().waitFor();

  await code.reload();
  await code.panel.getByText("PSMain").first().waitFor();
  await code.open("two.hlsl");
  await code.find(".statusbar-item", "fragment").click();
  await code.see(".quick-input-list .monaco-list-row:has(.codicon-check)", "PSMain");
});

test("a saved header shows its damage in closed includers, and a command checks every shader", async () => {
  await openAt("tone.hlsli", "Tone");
  await code.page.keyboard.insertText("Other");
  await code.command("File: Save");
  await code.command("View: Focus Problems");
  await code.see(".markers-panel .monaco-list-row", "toned.hlsl");
  await code.command("shaderlens: Check All Shaders");
  await code.see(".markers-panel .monaco-list-row", "cannot be filtered");
  await code.command("View: Toggle Panel Visibility");
});

test("a setting takes effect at once", async () => {
  await code.open("resolve.hlsl");
  await code.see(".squiggly-error");
  server.writeSettings("Machine", { "shaderlens.rules": { "texture-method": "off" } });
  await code.find(".squiggly-error").waitFor({ state: "detached" });
  server.writeSettings("Machine", {});
  await code.see(".squiggly-error");
});

test("a missing server is explained, and one that crashes comes back", async () => {
  await code.open("resolve.hlsl");
  server.writeSettings("Machine", { "shaderlens.server.path": join(scratch, "missing") });
  await code.see(".notification-list-item", "is not a program");
  await code.see(".statusbar-item", "shaderlens");

  const wrapper = join(scratch, "wrapper");
  writeFileSync(wrapper, '#!/bin/sh\necho $$ >"$0.pid"\nexec "$SHADERLENS_BIN" "$@"\n', { mode: 0o755 });
  server.writeSettings("Machine", { "shaderlens.server.path": wrapper });
  await code.see(".statusbar-item", "HLSL ·");
  const pid = () => Number.parseInt(readFileSync(`${wrapper}.pid`, "utf8"));

  for (const end of [() => process.kill(pid(), "SIGKILL"), () => code.command("shaderlens: Restart Server")]) {
    const old = pid();
    await end();
    await eventually(() => assert.ok(pid() > 0 && pid() !== old));
    await openAt("blur.frag", "textureLod");
    await hover(/OpImageSampleExplicitLod/);
  }
});
