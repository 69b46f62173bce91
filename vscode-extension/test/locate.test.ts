import assert from "node:assert/strict";
import { test } from "node:test";
import { locateServer } from "../src/locate";

function unix(setting: string, ...programs: string[]): string | undefined {
  const isProgram = (path: string) => programs.includes(path);
  return locateServer(setting, "/ext", { windows: false, home: "/home/a", searchPath: ".::/usr/bin", isProgram });
}

function windows(setting: string, program: string): string | undefined {
  const isProgram = (path: string) => path === program;
  return locateServer(setting, "c:\\ext", { windows: true, home: "C:\\a", searchPath: ".;C:\\bin", isProgram });
}

test("the setting comes first, then the bundled server, then PATH", () => {
  const all = ["/opt/lens", "/ext/bin/shaderlens", "/usr/bin/shaderlens"];
  assert.equal(unix("/opt/lens", ...all), "/opt/lens");
  assert.equal(unix("shaderlens", ...all), "/usr/bin/shaderlens");
  assert.equal(unix("", ...all), "/ext/bin/shaderlens");
  assert.equal(unix("", "/usr/bin/shaderlens"), "/usr/bin/shaderlens");
  assert.equal(unix("~/lens", "/home/a/lens"), "/home/a/lens");
});

test("a wrong setting does not fall back to another server", () => {
  assert.equal(unix("/missing", "/ext/bin/shaderlens"), undefined);
});

test("relative paths are not tried", () => {
  assert.equal(unix("", "shaderlens"), undefined);
  assert.equal(unix("tools/lens", "tools/lens"), undefined);
  assert.equal(windows("", "shaderlens.exe"), undefined);
});

test("Windows paths get their suffix", () => {
  for (const [setting, program] of [
    ["", "c:\\ext\\bin\\shaderlens.exe"],
    ["", "C:\\bin\\shaderlens.exe"],
    ["D:\\lens.EXE", "D:\\lens.EXE"],
    ["\\\\host\\share\\lens", "\\\\host\\share\\lens.exe"],
  ] as const) {
    assert.equal(windows(setting, program), program);
  }
});
