import { Disposable, Range, StatusBarAlignment, window, type TextEditor } from "vscode";
import { isShader } from "./documents";
import type { Status } from "./protocol";
import { Refresher } from "./refresher";
import type { Server } from "./server";
import { summary } from "./summary";

/** Keeps the status bar and the dimming of inactive branches in step with `shaderlens/status`. */
export function showStatus(server: Server): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right, 100);
  item.name = "shaderlens";
  const dimmed = window.createTextEditorDecorationType({ opacity: "0.5" });

  function updateItem(editor: TextEditor | undefined, status: Status | undefined): void {
    if (status) {
      item.text = summary(status);
      item.tooltip = [...status.assumptions, "Click to change the variant, entry point or header context."].join("\n");
      item.command = "shaderlens.select";
      item.show();
    } else if (editor && isShader(editor.document) && !server.running) {
      item.text = "$(warning) shaderlens";
      item.tooltip = "The server is not running. Click to start it.";
      item.command = "shaderlens.restart";
      item.show();
    } else {
      item.hide();
    }
  }

  async function update(editor: TextEditor): Promise<void> {
    const { document } = editor;
    // A failure passes: the server is starting, or has yet to hear of the document.
    const status = isShader(document) ? await server.query("status", document.uri).catch(() => undefined) : undefined;
    const inactive = status?.inactive ?? [];
    editor.setDecorations(
      dimmed,
      inactive.map(({ start, end }) => new Range(start.line, start.character, end.line, end.character)),
    );
    if (editor === window.activeTextEditor) updateItem(editor, status);
  }

  const refresher = new Refresher(async () => {
    if (!window.activeTextEditor) item.hide();
    await Promise.all(window.visibleTextEditors.map(update));
  });
  return Disposable.from(
    item,
    dimmed,
    refresher,
    server.onDidChange(refresher.request),
    window.onDidChangeActiveTextEditor(refresher.request),
    window.onDidChangeVisibleTextEditors(refresher.request),
  );
}
