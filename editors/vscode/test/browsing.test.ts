import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { waitUntil, withEditor } from "./support/editor";
import { Workspace } from "./support/workspace";

const CORPUS = `%learn optimal
a : np/n, n
the : np/n
cat, np, "[", "(", [x, b[ : n
naps : np\\t
(the > [) < naps
(the > "(") < naps
(the > b[) < naps
(the > a) < naps
* a cat naps
${"(a > cat) < naps\n".repeat(12)}`;

/** Strings for which the smallest grammar is out of any search's reach. */
function endlessSearch(): string {
  let state = 1;
  const word = () => `w${(state = (state * 48271) % 2147483647) % 25}`;
  const strings = Array.from({ length: 120 }, () => Array.from({ length: 8 }, word).join(" "));
  return `%learn minimal\n%budget 1000000000000000\n${strings.join("\n")}\n`;
}

async function waitForTexts(elements: Locator, texts: string[]): Promise<void> {
  await waitUntil(`the texts are ${texts.join(", ")}`, async () => {
    return JSON.stringify(await elements.allTextContents()) === JSON.stringify(texts);
  });
}

test("browsing a corpus", async (t) => {
  const file = new Workspace(t).write("corpus.abg", CORPUS);

  await withEditor({ file }, async (editor) => {
    const { page } = editor;
    await editor.status.getByText("optimal").click();
    let lexicon = await editor.view("lexicon");
    let derivation = await editor.view("derivation");

    await t.test("a bracket that is a word leaves the others balanced", async () => {
      const line = (text: string) => page.locator(".view-line", { hasText: text }).last();
      await line("cat)").locator(".bracket-highlighting-0").first().waitFor();
      await waitForTexts(page.locator(".unexpected-closing-bracket, .bracket-highlighting-1"), []);
    });

    await t.test("types are searched apart from words", async () => {
      await lexicon.getByPlaceholder("Type").fill("np");
      await waitForTexts(lexicon.locator(".word bdi"), ["naps", "a", "the"]);
      await lexicon.getByPlaceholder("Type").fill("");
    });

    await t.test("the very word comes first, with its types by count", async () => {
      await lexicon.getByPlaceholder("Word").fill("a");
      await waitForTexts(lexicon.locator(".word bdi"), ["np/n", "n", "naps", "cat"]);
      await waitForTexts(lexicon.locator(".exact .word .count"), ["12", "1"]);
    });

    await t.test("a click lists an entry's uses, and each leads to its line", async () => {
      await lexicon.locator(".exact .word").first().click();
      await lexicon.getByText("2 more uses…").click();
      await waitForTexts(lexicon.locator(".use mark"), Array<string>(12).fill("a"));
      assert.equal(await lexicon.locator(":focus .line").textContent(), "21");
      await lexicon.locator(".use").last().click();
      await page.locator(".statusbar", { hasText: "Ln 22, Col 3 (1 selected)" }).waitFor();
    });

    await t.test("a starred line that is generated is shown to fail", async () => {
      await editor.goTo(10, 1);
      await derivation.locator(".failure", { hasText: "This line fails" }).waitFor();
      await derivation.locator("svg").waitFor();
    });

    await t.test("the views survive a reload, with their search and scale", async () => {
      await editor.runCommand("abgram: Open Derivation to the Side");
      await waitUntil("there are two", async () => (await editor.views("derivation")).length === 2);
      await (await editor.view("derivation")).getByTitle("Fit the width").click();
      await editor.reload();
      lexicon = await editor.view("lexicon");
      await lexicon.locator(".use mark").first().waitFor();
      assert.equal(await lexicon.getByPlaceholder("Word").inputValue(), "a");
      await waitUntil("there are two", async () => (await editor.views("derivation")).length === 2);
      await page.locator(".view-line", { hasText: "(the > a)" }).click();
      const pressed = [];
      for (derivation of await editor.views("derivation")) {
        await derivation.locator("svg text").getByText("the").waitFor();
        pressed.push(await derivation.getByTitle("Fit the width").getAttribute("aria-pressed"));
      }
      assert.deepEqual(pressed.sort(), ["false", "true"]);
    });

    await t.test(
      "the views and the status say that a search is running, until it is not",
      async () => {
        await page.keyboard.press("Control+a");
        await page.keyboard.insertText(endlessSearch());
        await editor.progress.getByText("provisional").waitFor();
        for (const view of [lexicon, derivation]) await view.getByText("Provisional").waitFor();
        await page.keyboard.press("Control+a");
        await page.keyboard.insertText("a < b");
        await editor.status.getByText(/2 words$/).waitFor();
        await editor.progress.waitFor({ state: "hidden" });
        for (const view of [lexicon, derivation]) await view.locator("main:not(.stale)").waitFor();
      },
    );

    await t.test("a square bracket can be typed as a word", async () => {
      await page.keyboard.press("Enter");
      await page.keyboard.type("([ > a) < b", { delay: 50 });
      await editor.status.getByText("2 of 2 samples, 3 words").waitFor();
      assert.equal(await page.locator(".view-line", { hasText: "]" }).count(), 0);
    });
  });
});
