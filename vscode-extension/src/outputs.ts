import { posix } from "node:path";
import { EventEmitter, Uri, ViewColumn, window, workspace, type TextDocument } from "vscode";
import type { Server } from "./server";

const scheme = "shaderlens";

/** Read-only documents that show a shader preprocessed or compiled, as of the last time that it was asked for. */
export class Outputs {
  private readonly texts = new Map<string, string>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly provider = workspace.registerTextDocumentContentProvider(scheme, {
    onDidChange: this.changed.event,
    provideTextDocumentContent: (uri) => this.texts.get(uri.toString()) ?? "",
  });

  constructor(private readonly server: Server) {}

  async showPreprocessed(source: TextDocument): Promise<void> {
    const { language } = await this.server.query("status", source.uri);
    const { text } = await this.server.query("preprocess", source.uri);
    await this.show(source, `preprocessed.${language === "glsl" ? "glsl" : "hlsl"}`, text);
  }

  async showSpirv(source: TextDocument): Promise<void> {
    if (!workspace.isTrusted) throw new Error("Compilers are not run in Restricted Mode. Trust this workspace first.");
    const { text } = await this.server.query("spirv", source.uri);
    await this.show(source, "spvasm", text);
  }

  dispose(): void {
    this.provider.dispose();
  }

  /** The suffix gives the document its language. */
  private async show(source: TextDocument, suffix: string, text: string): Promise<void> {
    const path = `/${posix.basename(source.uri.path)}.${suffix}`;
    const uri = Uri.from({ scheme, path, query: source.uri.toString() });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true });
  }
}
