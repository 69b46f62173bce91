import { dirname } from "node:path";
import { commands, Disposable, EventEmitter, languages, window, workspace, type Memento, type Uri } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, SemanticTokensRequest, State } from "vscode-languageclient/node";
import { selector } from "./documents";
import { messageOf } from "./errors";
import { serveGuests } from "./guests";
import { locateServer, thisMachine } from "./locate";
import type { Queries, Selection } from "./protocol";
import { serverPath, serverSettings } from "./settings";
import { serveSharedHeaders } from "./sharedHeaders";

/** The key under which the workspace keeps the variants, entry points and includers that were picked. */
const PICKS = "picks";

/** Semantic tokens, with the names of their types. */
export interface Tokens {
  data: number[];
  types: string[];
}

/** The server's process and the connection to it. The client library restarts it after a crash. */
export class Server {
  readonly log = window.createOutputChannel("shaderlens");
  private readonly changed = new EventEmitter<void>();
  /** Fires when the answer to any query may have changed. */
  readonly onDidChange = this.changed.event;
  private client: LanguageClient | undefined;
  private sharedHeaders: Disposable | undefined;
  private lastRestart: Promise<void> | undefined;

  private readonly listeners = Disposable.from(
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("shaderlens.server.path") && this.wasStarted) void this.restart();
      else if (event.affectsConfiguration("shaderlens")) void this.sendSettings();
    }),
    workspace.onDidGrantWorkspaceTrust(() => this.sendSettings()),
    // The only sign that a header or shaderlens.toml changed on disk.
    languages.onDidChangeDiagnostics(() => this.changed.fire()),
  );

  constructor(
    private readonly extensionFolder: string,
    private readonly memory: Memento,
  ) {}

  get wasStarted(): boolean {
    return this.lastRestart !== undefined;
  }

  get running(): boolean {
    return this.client?.isRunning() ?? false;
  }

  ensureStarted(): Promise<void> {
    return this.lastRestart ?? this.restart();
  }

  /** Starts the server, after stopping any that runs. */
  restart(): Promise<void> {
    this.lastRestart = (this.lastRestart ?? Promise.resolve()).then(async () => {
      await this.stop();
      await this.start();
      this.changed.fire();
    });
    return this.lastRestart;
  }

  async query<Name extends keyof Queries>(name: Name, uri: Uri): Promise<Queries[Name]> {
    const result = await this.request<Queries[Name] | null>(name, uri, {});
    if (result === null) throw new Error("The server has no shader in this document.");
    return result;
  }

  async select(uri: Uri, selection: Selection): Promise<void> {
    await this.request("select", uri, selection);
    this.changed.fire();
  }

  async tokens(uri: Uri): Promise<Tokens> {
    const client = this.connected();
    const textDocument = { uri: client.code2ProtocolConverter.asUri(uri) };
    const tokens = await client.sendRequest(SemanticTokensRequest.type, { textDocument });
    return { data: tokens?.data ?? [], types: client.initializeResult?.capabilities.semanticTokensProvider?.legend.tokenTypes ?? [] };
  }

  async checkWorkspace(): Promise<void> {
    await this.ensureStarted();
    await this.connected().sendRequest("workspace/executeCommand", { command: "shaderlens.checkWorkspace" });
  }

  async shutDown(): Promise<void> {
    this.listeners.dispose();
    await this.stop();
  }

  private connected(): LanguageClient {
    if (!this.client?.isRunning()) throw new Error('The server is not running. Run "shaderlens: Restart Server".');
    return this.client;
  }

  private async request<Result>(name: string, uri: Uri, parameters: object): Promise<Result> {
    await this.lastRestart;
    const client = this.connected();
    const textDocument = { uri: client.code2ProtocolConverter.asUri(uri) };
    return client.sendRequest<Result>(`shaderlens/${name}`, { textDocument, ...parameters });
  }

  private async start(): Promise<void> {
    const command = locateServer(serverPath(), this.extensionFolder, thisMachine());
    if (command === undefined) {
      void reportMissingServer();
      return;
    }
    this.log.appendLine(`Starting ${command}`);
    const thenFire = async <Event>(event: Event, next: (event: Event) => Promise<void>) => {
      await next(event);
      this.changed.fire();
    };
    this.client = new LanguageClient(
      "shaderlens",
      // Not in the workspace, where a relative program name could find one of its files.
      { command, args: ["lsp"], options: { cwd: dirname(command) } },
      {
        documentSelector: selector,
        initializationOptions: () => ({ ...serverSettings(), picks: this.memory.get(PICKS, {}) }),
        outputChannel: this.log,
        middleware: {
          didOpen: thenFire,
          didChange: thenFire,
          didSave: thenFire,
          workspace: {
            // The library's own answer would name the compilers in a workspace that is not trusted.
            configuration: ({ items }) => items.map(serverSettings),
            // It would also write to a server that the same change is stopping.
            didChangeConfiguration: () => Promise.resolve(),
          },
        },
      },
    );
    this.client.onNotification("shaderlens/picks", (picks: unknown) => void this.memory.update(PICKS, picks));
    this.client.onDidChangeState(({ newState }) => {
      // The library is still setting its features up.
      if (newState === State.Running) void this.client?.start().then(() => this.client && serveGuests(this.client));
      this.sharedHeaders?.dispose();
      this.sharedHeaders = this.client && newState === State.Running ? serveSharedHeaders(this.client) : undefined;
      this.changed.fire();
    });
    await this.client.start().catch(this.logError);
  }

  private async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch(this.logError);
  }

  private async sendSettings(): Promise<void> {
    if (!this.client?.isRunning()) return;
    const settings = { shaderlens: serverSettings() };
    await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings }).catch(this.logError);
    this.changed.fire();
  }

  private readonly logError = (error: unknown): void => this.log.appendLine(messageOf(error));
}

async function reportMissingServer(): Promise<void> {
  const message = serverPath()
    ? `shaderlens.server.path is "${serverPath()}", which is not a program. Give an absolute path or a name on PATH, or clear it.`
    : 'The shaderlens server was not found. Install the .vsix for this platform, or run "cargo install --path server" ' +
      "in the shaderlens source, or set shaderlens.server.path.";
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", "shaderlens.server.path");
  }
}
