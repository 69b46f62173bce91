// Bundles the extension and the panel's script into dist/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const common = { bundle: true, minify: true, target: "es2022", logLevel: "warning" } as const;

rmSync("dist", { recursive: true, force: true });
buildSync({ ...common, entryPoints: ["webview/main.ts"], outfile: "dist/webview.js" });
const { metafile } = buildSync({
  ...common,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

// Bundling drops the licences of the libraries, which must ship with them.
const libraries = new Set(Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []));
const notices = [...libraries].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.replace(/^.*\//, "")}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync("dist/THIRD-PARTY.txt", notices.join("\n\n"));
