import { commands, Uri, window, workspace, type Disposable, type ExtensionContext, type TextDocument } from "vscode";
import { colourStrings } from "./colours";
import { startOnDemand } from "./demand";
import { isShader } from "./documents";
import { messageOf } from "./errors";
import { Outputs } from "./outputs";
import { Panel } from "./panel/panel";
import { select } from "./select";
import { Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const server = (running = new Server(context.extensionPath, context.workspaceState));
  const outputs = new Outputs(server);
  const panel = new Panel(server, context.extensionUri, context.workspaceState);
  context.subscriptions.push(
    outputs,
    panel,
    showStatus(server),
    colourStrings(server),
    startOnDemand(server),
    shaderCommand("shaderlens.inspect", (document) => panel.show(document)),
    shaderCommand("shaderlens.select", (document) => select(server, document.uri)),
    shaderCommand("shaderlens.showPreprocessed", (document) => outputs.showPreprocessed(document)),
    shaderCommand("shaderlens.showSpirv", (document) => outputs.showSpirv(document)),
    commands.registerCommand("shaderlens.checkAll", () => server.checkWorkspace()),
    commands.registerCommand("shaderlens.restart", () => server.restart()),
    commands.registerCommand("shaderlens.showLog", () => server.log.show(true)),
  );
}

export async function deactivate(): Promise<void> {
  await running?.shutDown();
}

/** A code lens names its document with a string, a menu with a `Uri`, and the palette not at all. */
function shaderCommand(name: string, run: (document: TextDocument) => Promise<void> | void): Disposable {
  return commands.registerCommand(name, async (target: unknown) => {
    try {
      const uri = typeof target === "string" ? Uri.parse(target) : target;
      const document = uri instanceof Uri ? await workspace.openTextDocument(uri) : window.activeTextEditor?.document;
      if (!document || !isShader(document)) throw new Error("Open an HLSL or GLSL file first.");
      await run(document);
    } catch (error) {
      void window.showErrorMessage(messageOf(error));
    }
  });
}
