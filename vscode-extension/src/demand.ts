// The extension is activated for other languages too, where most projects have no shader.
import { Disposable, languages, workspace, type TextDocument } from "vscode";
import { selector } from "./documents";
import { isSettingsFile, mayHoldShaders } from "./guests";
import type { Server } from "./server";

const SHADER_FILES = "**/*.{hlsl,glsl,vert,frag,comp}";

/** Starts the server at the first sign of a shader. */
export function startOnDemand(server: Server): Disposable {
  const consider = (document: TextDocument): void => {
    if (server.wasStarted) return;
    if (languages.match(selector, document) > 0 || isSettingsFile(document) || mayHoldShaders(document)) void server.ensureStarted();
  };
  workspace.textDocuments.forEach(consider);
  if (!server.wasStarted) {
    void workspace.findFiles(SHADER_FILES, "**/node_modules/**", 1).then(async (found) => {
      if (found.length > 0) await server.ensureStarted();
    });
  }
  return Disposable.from(
    workspace.onDidOpenTextDocument(consider),
    workspace.onDidChangeTextDocument(({ document }) => consider(document)),
  );
}
