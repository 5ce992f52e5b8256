// The page as a user works it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { deflateSync } from "node:zlib";
import type { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Site } from "./site";

const TIMEOUT = 60_000;

/** As docs/playground.md says to make one. */
export const linkTo = (text: string, name = "exercise") =>
  `#name=${encodeURIComponent(name)}&text=${deflateSync(text).toString("base64url")}`;

export class Playground {
  /** Uncaught exceptions, and requests for anything but the site's own files. */
  readonly faults: string[] = [];

  private constructor(
    readonly site: Site,
    readonly page: Page,
  ) {
    page.setDefaultTimeout(TIMEOUT);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(site.url) && !/^(blob|data):/.test(url)) this.faults.push(url);
    });
  }

  /** A tab of a browser that has never seen the site. */
  static async fresh(site: Site, options: BrowserContextOptions = {}): Promise<Playground> {
    const viewport = { width: 1200, height: 720 };
    return Playground.tab(site, await site.browser.newContext({ viewport, ...options }));
  }

  static async tab(site: Site, context: BrowserContext): Promise<Playground> {
    return new Playground(site, await context.newPage());
  }

  async close(): Promise<void> {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  /** Loads the page anew. */
  async visit(address = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.site.url + address);
    await this.settle();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settle();
  }

  async settle(): Promise<void> {
    await this.page.locator('main[aria-busy="false"]').waitFor();
  }

  /** Waits for a part of the page to hold this text. */
  async sees(selector: string, text: string | RegExp): Promise<Locator> {
    const found = this.page.locator(selector, { hasText: text }).first();
    await found.waitFor();
    return found;
  }

  token(word: string, index = 0): Locator {
    return this.page.locator(".cm-content").getByText(word, { exact: true }).nth(index);
  }

  async typeAtEnd(keys: string): Promise<void> {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.type(keys);
  }

  async choose(menu: string, item: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name: new RegExp(`^${menu}`) }).click();
    await this.page.getByRole("menuitem", { name: item }).first().click();
  }

  async saved(item: string | RegExp): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.choose("Save", item),
    ]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async text(): Promise<string> {
    return (await this.saved(/^Text/)).bytes.toString();
  }

  async openFile(name: string, contents: string | Buffer): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.page.getByRole("button", { name: "Open", exact: true }).click(),
    ]);
    await chooser.setFiles({ name, mimeType: "", buffer: Buffer.from(contents) });
  }

  /** Has each new worker run this after its own script. */
  async addToWorkers(script: string): Promise<void> {
    await this.page.route("**/worker-*.js", async (route) => {
      const own = await readFile(path.join("dist", path.basename(route.request().url())), "utf8");
      await route.fulfill({ body: `${own};${script}`, contentType: "text/javascript" });
    });
  }

  async crashWorker(): Promise<void> {
    const [worker] = this.page.workers();
    assert.ok(worker);
    await worker.evaluate(`postMessage = () => { throw new Error("on purpose"); }`);
    await this.typeAtEnd(" ");
    await this.sees(".notice.fault", "abgram stopped");
  }

  /** Waits until the text of this name is open, and learned from. */
  async shows(name: string): Promise<void> {
    await this.page.waitForFunction((title) => document.title === title, `${name} – abgram`);
    await this.settle();
  }
}
