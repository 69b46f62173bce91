// Makes a .vsix with the server inside: npm run package [-- --target linux-arm64] [--out FILE]
// The server is built with cargo, unless SHADERLENS_BIN names one.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import "./build";

const host = `${process.platform}-${process.arch}`;
const { target, out } = parseArgs({
  options: { target: { type: "string", default: host }, out: { type: "string" } },
}).values;

function buildServer(): string {
  if (target !== host) throw new Error(`Set SHADERLENS_BIN to a server that was built for ${target}.`);
  const flags = ["--release", "--locked", "--bin", "shaderlens", "--message-format", "json-render-diagnostics"];
  const output = execFileSync("cargo", ["build", ...flags], {
    cwd: "../server",
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  // Only cargo knows where its target folder is.
  for (const line of output.trim().split("\n")) {
    const { executable } = JSON.parse(line) as { executable?: string | null };
    if (executable) return executable;
  }
  throw new Error("cargo built no program.");
}

async function main(): Promise<void> {
  const given = process.env.SHADERLENS_BIN;
  // npm changes to this folder, and keeps the caller's in INIT_CWD.
  const server = given ? resolve(process.env.INIT_CWD ?? ".", given) : buildServer();
  const bundled = target.startsWith("win32") ? "bin/shaderlens.exe" : "bin/shaderlens";
  rmSync("bin", { recursive: true, force: true });
  mkdirSync("bin");
  copyFileSync(server, bundled);
  chmodSync(bundled, 0o755);
  copyFileSync("../server/data/shaderlens.schema.json", "dist/shaderlens.schema.json");
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../${licence}`, `dist/${licence}`);
  await createVSIX({ target, packagePath: out, dependencies: false, allowMissingRepository: true, skipLicense: true });
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
