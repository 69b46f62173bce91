// Files that belong to other extensions, in which we serve only a part: shaders in strings, and our settings.
import { languages, workspace, type TextDocument } from "vscode";
import {
  CodeActionRequest,
  CompletionRequest,
  DefinitionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DocumentDiagnosticRequest,
  HoverRequest,
  SignatureHelpRequest,
  TextDocumentSyncKind,
  type LanguageClient,
} from "vscode-languageclient/node";

const scripts = ["javascript", "javascriptreact", "typescript", "typescriptreact", "html", "vue", "svelte", "python", "rust"];
const hosts = [
  ...scripts.map((language) => ({ language, scheme: "file" })),
  // A `.h` may be a shader's header, whose diagnostics are not for its C++.
  ...["c", "cpp"].map((language) => ({ language, scheme: "file", pattern: "**/*.{c,cc,cpp,cxx,hh,hpp}" })),
];
const settingsFiles = [{ scheme: "file", pattern: "**/{shaderlens.toml,shadertoolsconfig.json}" }];

/** A cheap test that errs toward yes. The server decides what is a shader. */
const SIGN_OF_SHADER = /\b[gh]lsl\b|#version \d|\bgl_[A-Z]|\bSV_|\[numthreads|void main(Image)? ?\(|\bvec[234] \w/i;

export function mayHoldShaders(document: TextDocument): boolean {
  const isOn = workspace.getConfiguration("shaderlens").get<boolean>("embedded", true);
  return isOn && languages.match(hosts, document) > 0 && SIGN_OF_SHADER.test(document.getText());
}

export function isSettingsFile(document: TextDocument): boolean {
  return languages.match(settingsFiles, document) > 0;
}

/** Adds only the features whose answers VS Code merges with the owner's. They last for one run of the server. */
export function serveGuests(client: LanguageClient): void {
  const offered = client.initializeResult?.capabilities ?? {};
  const id = "guests";
  const inAll = { documentSelector: [...hosts, ...settingsFiles] };
  const inHosts = { documentSelector: hosts };
  const syncKind = TextDocumentSyncKind.Incremental;
  const pulling = { identifier: id, interFileDependencies: true, workspaceDiagnostics: false };

  client.getFeature(DidOpenTextDocumentNotification.method).register({ id, registerOptions: inAll });
  client.getFeature(DidChangeTextDocumentNotification.method).register({ id, registerOptions: { ...inAll, syncKind } });
  client.getFeature(DidCloseTextDocumentNotification.method).register({ id, registerOptions: inAll });
  client.getFeature(DocumentDiagnosticRequest.method)?.register({ id, registerOptions: { ...inAll, ...pulling } });
  client.getFeature(HoverRequest.method).register({ id, registerOptions: inHosts });
  client.getFeature(DefinitionRequest.method).register({ id, registerOptions: inHosts });
  client.getFeature(CodeActionRequest.method).register({ id, registerOptions: inHosts });
  client.getFeature(CompletionRequest.method).register({ id, registerOptions: { ...offered.completionProvider, ...inHosts } });
  client.getFeature(SignatureHelpRequest.method).register({ id, registerOptions: { ...offered.signatureHelpProvider, ...inHosts } });
}
