import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

const TIMEOUT_MS = 60_000;
/** How long one try waits, where the whole step is tried again. */
export const BRIEFLY = { timeout: 3000 };

export async function eventually(attempt: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      await attempt();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

/** A VS Code window, driven with the keys and clicks of a user. */
export class Workbench {
  private constructor(readonly page: Page) {}

  static async launch(address: string, folder: string): Promise<Workbench> {
    const browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    });
    try {
      const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
      page.setDefaultTimeout(TIMEOUT_MS);
      await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
      await page.locator(".explorer-item").first().waitFor();
      return new Workbench(page);
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
    await this.see(".explorer-item");
  }

  async close(): Promise<void> {
    await this.page.context().browser()?.close();
  }

  get editor(): Locator {
    return this.page.locator(".editor-group-container.active .editor-instance .monaco-editor").first();
  }

  get panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  find(selector: string, hasText?: string | RegExp): Locator {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first();
  }

  async see(selector: string, text?: string | RegExp): Promise<void> {
    await this.find(selector, text).waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async pick(label: string): Promise<void> {
    await this.find(".quick-input-list .monaco-list-row", label).click(BRIEFLY);
  }

  async command(title: string): Promise<void> {
    await eventually(async () => {
      await this.press("Escape", "F1");
      await this.find(".quick-input-box input").fill(`>${title}`, BRIEFLY);
      await this.pick(title);
    });
  }

  async open(name: string): Promise<void> {
    // On a busy machine a double click can count as two, which leaves the focus in the explorer.
    await eventually(async () => {
      await this.find(".explorer-item", name).dblclick();
      await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor(BRIEFLY);
    });
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.press("Control+g");
    await this.find(".quick-input-box input").fill(`:${line}:${column}`);
    await this.press("Enter");
    await this.see(".statusbar-item", `Ln ${line}, Col ${column}`);
  }

  /** Closes every editor, and drops what was typed. */
  async reset(): Promise<void> {
    await this.command("Notifications: Clear All Notifications");
    const tabs = this.page.locator(".tabs-container .tab");
    for (let count = await tabs.count(); count > 0; count--) {
      await this.command("View: Revert and Close Editor");
      await tabs.nth(count - 1).waitFor({ state: "detached" });
    }
  }
}
