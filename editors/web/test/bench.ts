// Prints the site's size, and how long its first types and an edit take in Chromium.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { lines, random, structures } from "./support/corpora";
import { Playground } from "./support/playground";
import { type Site, startSite } from "./support/site";

const VISITS = 10;
const SAMPLES = 10_000;
const ROUNDS = 50;

/** Notes when the first type is in the page, and how long it stays busy after each key. */
const STOPWATCH = `
  window.edits = [];
  let start;
  const isBusy = () => document.querySelector("main")?.ariaBusy !== "false";
  addEventListener("keydown", (event) => (start = event.timeStamp), true);
  addEventListener("keyup", () => (start = isBusy() ? start : undefined), true);
  new MutationObserver((changes) => {
    if (!window.firstTypes && document.querySelector(".inlay")) window.firstTypes = performance.now();
    if (start && !isBusy() && changes.some((it) => it.attributeName === "aria-busy" && it.oldValue === "true")) {
      edits.push(performance.now() - start);
      start = undefined;
    }
  }).observe(document, { subtree: true, childList: true, attributeOldValue: true, attributeFilter: ["aria-busy"] });`;

/** Notes how long a worker takes from an edit to its report. It listens after the worker itself. */
const WORKER_STOPWATCH = `
  self.edits = [];
  addEventListener("message", ({ data: { requests, lease }, timeStamp }) => {
    const kinds = requests?.map((request) => JSON.parse(request).kind).join();
    if (!lease && kinds === "edit,report") edits.push(performance.now() - timeStamp);
  });`;

function print(title: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1) ?? "";
  console.log(`${title} (${times.length}): median ${at(0.5)}, p95 ${at(0.95)}, worst ${at(1)} ms`);
}

async function firstTypes(site: Site): Promise<number> {
  const user = await Playground.fresh(site);
  await user.page.addInitScript(STOPWATCH);
  await user.visit();
  const time = await user.page.evaluate<number>("firstTypes");
  await user.close();
  return time;
}

/** A round pastes a sample, turns its last mark round, turns that back, and deletes another sample. */
async function edits(site: Site, seed: number): Promise<void> {
  const user = await Playground.fresh(site, { permissions: ["clipboard-write"] });
  await user.page.addInitScript(STOPWATCH);
  await user.addToWorkers(WORKER_STOPWATCH);
  await user.visit();
  const { keyboard } = user.page;
  const samples = structures(seed, SAMPLES + ROUNDS, 300);
  await user.openFile("corpus.abg", lines(...samples.slice(0, SAMPLES)));
  await user.sees("#summary:not(.working)", `${SAMPLES} of ${SAMPLES} samples`);
  await user.page.locator(".cm-content").focus();
  const draw = random(seed);
  const timed = async (edit: () => Promise<void>) => {
    const count = await user.page.evaluate<number>("edits.length");
    await edit();
    // Asking at once would take time from the page.
    await setTimeout(50);
    await user.page.waitForFunction(
      (before) => (window as unknown as { edits: number[] }).edits.length > before,
      count,
      { polling: 50 },
    );
  };
  for (const sample of samples.slice(SAMPLES)) {
    const [line, column] = [1 + draw(SAMPLES - 1), sample.lastIndexOf("<")];
    const select = async (place: string, keys: string[]) => {
      await keyboard.press("Control+Alt+g");
      await keyboard.insertText(place);
      for (const key of ["Enter", ...keys]) await keyboard.press(key);
      await setTimeout(50);
    };
    await select(`${line}`, []);
    await user.page.evaluate((text) => navigator.clipboard.writeText(text), `${sample}\n`);
    await timed(() => keyboard.press("Control+v"));
    for (const mark of [">", "<"]) {
      await select(`${line}:${column}`, ["Shift+ArrowRight"]);
      await timed(() => keyboard.press(mark));
    }
    await select(`${1 + draw(SAMPLES - 1)}`, []);
    await timed(() => keyboard.press("Control+Shift+K"));
  }
  await user.sees("#summary", `${SAMPLES} of ${SAMPLES} samples`);
  const inWorkers = user.page.workers().map((worker) => worker.evaluate<number[]>("edits"));
  console.log(`An edit of ${SAMPLES} samples, seed ${seed}`);
  print("  in the worker", (await Promise.all(inWorkers)).flat());
  print("  from the key to the results in the page", await user.page.evaluate<number[]>("edits"));
  await user.close();
}

const sizes = readdirSync("dist").map((name) => gzipSync(readFileSync(`dist/${name}`)).length);
console.log(`With gzip: ${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2)} MB`);
const site = await startSite();
try {
  const visits = [];
  while (visits.length < VISITS) visits.push(await firstTypes(site));
  print("From a first visit to the first types", visits);
  await edits(site, Number(process.argv[2] ?? Date.now() % 1000));
} finally {
  await site.stop();
}
