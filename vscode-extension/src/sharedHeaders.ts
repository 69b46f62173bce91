// A `.h` that shaders include belongs to a C++ extension. All that we add there is rename.
import {
  Disposable,
  languages,
  window,
  workspace,
  type CancellationToken,
  type Position,
  type Range,
  type RenameProvider,
  type TextDocument,
  type WorkspaceEdit,
} from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  PrepareRenameRequest,
  RenameRequest,
  type LanguageClient,
  type Range as ProtocolRange,
} from "vscode-languageclient/node";
import type { Status } from "./protocol";

const headers = ["c", "cpp", "plaintext"].map((language) => ({ language, scheme: "file", pattern: "**/*.{h,inc,inl}" }));

const RENEWAL_PAUSE_MS = 3000;

function isHeader(document: TextDocument): boolean {
  return languages.match(headers, document) > 0;
}

/** Lasts for one run of the server. */
export function serveSharedHeaders(client: LanguageClient): Disposable {
  const convert = client.code2ProtocolConverter;
  // The server must see unsaved text, or a rename that starts in a shader would edit the wrong places here.
  const open = (document: TextDocument): void => {
    if (isHeader(document)) void client.sendNotification(DidOpenTextDocumentNotification.type, convert.asOpenTextDocumentParams(document));
  };
  workspace.textDocuments.forEach(open);

  const registration = new NewestRegistration(new HeaderRenamer(client));
  return Disposable.from(
    workspace.onDidOpenTextDocument(open),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (isHeader(document)) void client.sendNotification(DidChangeTextDocumentNotification.type, convert.asChangeTextDocumentParams(document));
    }),
    workspace.onDidCloseTextDocument((document) => {
      if (isHeader(document)) void client.sendNotification(DidCloseTextDocumentNotification.type, convert.asCloseTextDocumentParams(document));
    }),
    window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (isHeader(textEditor.document)) registration.renew();
    }),
    registration,
  );
}

/** VS Code asks the newest provider first, and a C++ extension may start at any time. */
class NewestRegistration {
  private current: Disposable;
  /** A rename that has just begun may hold it, and would end with no result if it went. */
  private previous: Disposable | undefined;
  private renewedAt = Date.now();

  constructor(private readonly provider: RenameProvider) {
    this.current = languages.registerRenameProvider(headers, provider);
  }

  renew(): void {
    if (Date.now() - this.renewedAt < RENEWAL_PAUSE_MS) return;
    this.renewedAt = Date.now();
    this.previous?.dispose();
    this.previous = this.current;
    this.current = languages.registerRenameProvider(headers, this.provider);
  }

  dispose(): void {
    this.previous?.dispose();
    this.current.dispose();
  }
}

/** Where it declines, VS Code asks the next provider. */
class HeaderRenamer implements RenameProvider {
  constructor(private readonly client: LanguageClient) {}

  async prepareRename(document: TextDocument, position: Position, token: CancellationToken): Promise<Range> {
    const place = this.client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const convert = this.client.protocol2CodeConverter;
    const status = await this.client.sendRequest<Status | null>("shaderlens/status", place, token);
    if (!status?.context || status.inactive.some((branch) => convert.asRange(branch).contains(position))) {
      throw new Error("No shader compiles this text.");
    }
    const name = await this.client.sendRequest(PrepareRenameRequest.type, place, token);
    return convert.asRange(name as ProtocolRange);
  }

  async provideRenameEdits(document: TextDocument, position: Position, newName: string, token: CancellationToken): Promise<WorkspaceEdit | undefined> {
    // VS Code also comes here when another provider has prepared the rename and then gave no edits.
    await this.prepareRename(document, position, token);
    const place = this.client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const edit = await this.client.sendRequest(RenameRequest.type, { ...place, newName }, token);
    return this.client.protocol2CodeConverter.asWorkspaceEdit(edit, token);
  }
}
