import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const settings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  // So that every suggestion is the server's.
  "editor.wordBasedSuggestions": "off",
  "security.workspace.trust.startupPrompt": "never",
  "window.autoDetectColorScheme": true,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

/** VS Code's server on a free local port, with the extension installed and all its state under `home`. */
export class CodeServer {
  private readonly process;
  readonly address: Promise<string>;

  constructor(
    private readonly home: string,
    vsix: string,
    flags = ["--disable-workspace-trust"],
  ) {
    this.writeSettings("User", settings);
    this.writeSettings("Machine", {});
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
    const folders = ["--user-data-dir", home, "--extensions-dir", join(home, "extensions")];
    execFileSync("code-server", [...folders, "--install-extension", vsix], { env });

    const local = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
    // Its own process group, so that `stop` also ends the extension host and the language server.
    this.process = spawn("code-server", [...folders, ...local, ...flags], { env, detached: true });
    process.once("exit", () => this.kill());
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

    this.address = new Promise((resolve, reject) => {
      let output = "";
      const read = (chunk: Buffer) => {
        output += chunk.toString();
        const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(output);
        if (address) resolve(address[0]);
      };
      this.process.stdout.on("data", read);
      this.process.stderr.on("data", read);
      this.process.once("exit", () => reject(new Error(`code-server ended:\n${output}`)));
    });
  }

  writeSettings(scope: "User" | "Machine", values: object): void {
    mkdirSync(join(this.home, scope), { recursive: true });
    writeFileSync(join(this.home, scope, "settings.json"), JSON.stringify(values));
  }

  async stop(): Promise<void> {
    if (this.kill()) await once(this.process, "exit");
  }

  private kill(): boolean {
    const { pid, exitCode, signalCode } = this.process;
    return pid !== undefined && exitCode === null && signalCode === null && process.kill(-pid, "SIGKILL");
  }
}
