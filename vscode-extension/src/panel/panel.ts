import { existsSync } from "node:fs";
import { isAbsolute, posix } from "node:path";
import { Disposable, Range, Uri, ViewColumn, window, workspace, type Memento, type TextDocument, type WebviewPanel } from "vscode";
import { isShader } from "../documents";
import { messageOf } from "../errors";
import { Refresher } from "../refresher";
import type { Server } from "../server";
import type { FromWebview, ToWebview } from "./messages";
import { page } from "./page";
import { renderNote, renderReport } from "./report";

const VIEW_TYPE = "shaderlens.inspect";
/** The key under which the workspace keeps the URI of the shader that is shown. */
const INSPECTED = "inspected";

/** The "Inspect Shader" panel. It follows edits, and the shader that has the focus. */
export class Panel {
  private view: WebviewPanel | undefined;
  private document: TextDocument | undefined;
  private column = ViewColumn.One;
  /** A header opened from the panel, which should go on showing the shader that includes it. */
  private visited: string | undefined;
  private readonly refresher = new Refresher(() => this.update());
  private readonly listeners: Disposable;

  constructor(
    private readonly server: Server,
    private readonly extension: Uri,
    private readonly memory: Memento,
  ) {
    this.listeners = Disposable.from(
      this.refresher,
      window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel: (view) => this.restore(view) }),
      server.onDidChange(this.refresher.request),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor && isShader(editor.document) && editor.document.uri.toString() !== this.visited) {
          this.follow(editor.document);
        }
      }),
    );
  }

  show(document: TextDocument): void {
    this.follow(document);
    if (this.view) this.view.reveal(undefined, true);
    else this.adopt(window.createWebviewPanel(VIEW_TYPE, "Inspect", { viewColumn: ViewColumn.Beside, preserveFocus: true }));
  }

  dispose(): void {
    // The view is left to VS Code, which brings it back after a reload.
    this.listeners.dispose();
  }

  private follow(document: TextDocument): void {
    this.document = document;
    this.visited = undefined;
    void this.memory.update(INSPECTED, document.uri.toString());
    this.column = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ?? this.column;
    this.refresher.request();
  }

  /** After the window was reloaded. */
  private async restore(view: WebviewPanel): Promise<void> {
    this.adopt(view);
    try {
      this.follow(await workspace.openTextDocument(Uri.parse(this.memory.get(INSPECTED, ""), true)));
    } catch {
      // The shader has gone meanwhile.
      view.dispose();
    }
  }

  private adopt(view: WebviewPanel): void {
    this.view = view;
    const { webview } = view;
    webview.options = { enableScripts: true, localResourceRoots: ["dist", "media"].map((name) => Uri.joinPath(this.extension, name)) };
    const address = (path: string) => webview.asWebviewUri(Uri.joinPath(this.extension, path)).toString();
    webview.html = page(webview.cspSource, address("media/panel.css"), address("dist/webview.js"));
    webview.onDidReceiveMessage((message: FromWebview) => {
      if (message.kind === "ready") this.refresher.request();
      else void this.open(message.file, message.line);
    });
    view.onDidDispose(() => (this.view = undefined));
  }

  private async update(): Promise<void> {
    const { document, view } = this;
    if (!document || !view?.visible) return;
    const body = document.isClosed
      ? renderNote("Open a shader to inspect it.")
      : await this.server
          .query("inspect", document.uri)
          .then(({ report }) => renderReport(report))
          .catch((error: unknown) => renderNote(messageOf(error)));
    if (view !== this.view) return;
    view.title = `Inspect ${posix.basename(document.uri.path)}`;
    void view.webview.postMessage({ markup: body.toString() } satisfies ToWebview);
  }

  private async open(file: string, line: number): Promise<void> {
    if (!this.document) return;
    // An untitled document is not on disk.
    const uri = isAbsolute(file) && existsSync(file) ? Uri.file(file) : this.document.uri;
    this.visited = uri.toString();
    try {
      await window.showTextDocument(uri, { viewColumn: this.column, selection: new Range(line - 1, 0, line - 1, 0) });
    } catch (error) {
      void window.showErrorMessage(messageOf(error));
    }
  }
}
