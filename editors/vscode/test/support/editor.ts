import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium, type Frame, type Locator, type Page } from "playwright-core";
import which from "which";
import { startCodeServer } from "./code-server";

const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const TIMEOUT = 90_000;

export async function waitUntil(
  subject: string,
  holds: () => boolean | Promise<boolean>,
): Promise<void> {
  const deadline = Date.now() + TIMEOUT;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `timed out waiting until ${subject}`);
    await sleep(100);
  }
}

/** What a user does and sees in a VS Code window. */
export class Editor {
  readonly warnings: Locator;
  readonly status: Locator;
  readonly progress: Locator;

  constructor(readonly page: Page) {
    this.warnings = page.locator(".squiggly-warning");
    this.status = page.locator('.statusbar-item[id$="abgram.status"]');
    this.progress = page.locator('.statusbar-item[id$="abgram.progress"]');
  }

  async runCommand(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.pick(`>${title}`, title);
  }

  /** Types into the open quick pick, and chooses the first row that contains `label`. */
  async pick(query: string, label: string, timeout = TIMEOUT): Promise<void> {
    await this.page.locator(".quick-input-box input").fill(query, { timeout });
    await this.page
      .locator(".quick-input-list .monaco-list-row", { hasText: label })
      .first()
      .click({ timeout });
  }

  /** Lines and columns count from 1. */
  async goTo(line: number, column: number): Promise<void> {
    // An editor that takes the focus late closes the quick pick, which must then be opened again.
    await waitUntil(`the cursor is on line ${line}`, async () => {
      await this.page.keyboard.press("Control+g");
      return this.pick(`:${line}:${column}`, `line ${line}`, TIMEOUT / 9).then(
        () => true,
        () => false,
      );
    });
  }

  /**
   * Presses keys at a position until a popup shows, and gives its text. VS Code drops a request
   * that its own for the light bulb overtakes, and does not wait for a server that is starting.
   */
  private async summon(
    popup: Locator,
    line: number,
    column: number,
    keys: string[],
  ): Promise<string> {
    let text = "";
    await waitUntil(`${popup.toString()} shows`, async () => {
      // With a hover still open, its keys would only focus it.
      await this.page.keyboard.press("Escape");
      await this.goTo(line, column);
      // A pointer that rests on the text closes a hover that the keyboard opened.
      await this.page.mouse.move(0, 0);
      await sleep(1000);
      for (const key of keys) await this.page.keyboard.press(key);
      text = await popup.innerText({ timeout: TIMEOUT / 9 }).catch(() => "");
      return text !== "";
    });
    return text;
  }

  /** Shows the hover at a position, once it contains `text`. */
  async hover(line: number, column: number, text: string | RegExp = /\S/): Promise<string> {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: text }).first();
    return this.summon(hover, line, column, ["Control+k", "Control+i"]);
  }

  async openQuickFixes(line: number, column: number, title: string | RegExp = /\S/): Promise<void> {
    const row = this.page.locator(".action-widget .monaco-list-row.action", { hasText: title });
    await this.summon(row.first(), line, column, ["Control+."]);
  }

  /** Takes the fix at a position whose title contains `title`. */
  async quickFix(line: number, column: number, title: string | RegExp): Promise<void> {
    await this.openQuickFixes(line, column, title);
    const focused = this.page.locator(".action-widget .monaco-list-row.focused", {
      hasText: title,
    });
    while ((await focused.count()) === 0) await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("Enter");
  }

  /** The pages of the extension that run a script of webview/ and show something, the newest last. */
  async views(script: "lexicon" | "derivation"): Promise<Frame[]> {
    const found = [];
    for (const frame of this.page.frames()) {
      const tag = frame.locator(`body:has(.content > *) > script[src$="/${script}.js"]`);
      // A frame may go away while it is being asked.
      if (await tag.count().catch(() => 0)) found.push(frame);
    }
    return found;
  }

  async view(script: "lexicon" | "derivation"): Promise<Frame> {
    let found: Frame | undefined;
    await waitUntil(`the ${script} is open`, async () => {
      found = (await this.views(script)).at(-1);
      return found !== undefined;
    });
    assert.ok(found);
    return found;
  }

  async reload(): Promise<void> {
    // With a file to open in its address, VS Code restores no editors.
    const address = new URL(this.page.url());
    address.searchParams.delete("payload");
    await this.page.evaluate(`history.replaceState(null, "", ${JSON.stringify(address.href)})`);
    await Promise.all([
      this.page.waitForEvent("load"),
      this.runCommand("Developer: Reload Window"),
    ]);
  }

  async setTheme(theme: "Light Modern" | "Dark Modern"): Promise<void> {
    await this.runCommand("Preferences: Color Theme");
    await this.page.getByPlaceholder("Select Color Theme").waitFor();
    await this.pick(theme, theme);
    await this.page
      .locator(`.monaco-workbench.${theme === "Dark Modern" ? "vs-dark" : "vs"}`)
      .waitFor();
  }

  async screenshot(file: string): Promise<void> {
    await this.page.screenshot({ path: file });
  }
}

export interface EditorOptions {
  /** The file to open. Its folder is the workspace. */
  file: string;
  /** By default, the copy in the package. */
  serverPath?: string;
  trusted?: boolean;
  settings?: Record<string, unknown>;
  viewport?: { width: number; height: number };
}

/** Runs `use` in real VS Code with the packaged extension, and cleans up after it. */
export async function withEditor(
  {
    file,
    serverPath,
    trusted = true,
    settings = {},
    viewport = { width: 1280, height: 800 },
  }: EditorOptions,
  use: (editor: Editor) => Promise<void>,
): Promise<void> {
  const executablePath = await which(process.env.CHROMIUM ?? "chromium");
  const profile = await mkdtemp(path.join(os.tmpdir(), "abgram-profile-"));
  const cleanUps = [() => rm(profile, { recursive: true, maxRetries: 5 })];
  try {
    const machineSettings = { "abgram.server.path": serverPath };
    const server = await startCodeServer({ profile, settings, machineSettings, trusted });
    cleanUps.push(() => server.stop());
    const browser = await chromium.launch({ executablePath, args: OFFLINE_FLAGS });
    cleanUps.push(() => browser.close());

    const page = await browser.newPage({
      viewport,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    page.setDefaultTimeout(TIMEOUT);
    const uri = `vscode-remote://${server.authority}${pathToFileURL(file).pathname}`;
    const folder = encodeURIComponent(path.dirname(file));
    const payload = encodeURIComponent(JSON.stringify([["openFile", uri]]));
    await page.goto(`http://${server.authority}/?folder=${folder}&payload=${payload}`);
    await page.locator(".editor-instance .view-line").first().waitFor();
    await use(new Editor(page));
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}
