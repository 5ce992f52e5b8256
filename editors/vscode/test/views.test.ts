import assert from "node:assert/strict";
import { test } from "node:test";
import { waitUntil, withEditor } from "./support/editor";
import { Workspace } from "./support/workspace";

const CORPUS = `%use "names.abg"
John < walks
"<b>" < (sees > *)
$ < (sees > "<img src=x>")
? walks John
`;

test("the side view", async (t) => {
  const workspace = new Workspace(t);
  const nouns = Array.from({ length: 20 }, (_, index) => `noun${index}`);
  workspace.write("names.abg", `John, Zoe : np\n${nouns.join(", ")} : n\n`);
  const file = workspace.write("corpus.abg", CORPUS);

  await withEditor({ file }, async (editor) => {
    const { page } = editor;

    await editor.status.getByText("rigid").click();
    const lexicon = await editor.view("lexicon");
    const derivation = await editor.view("derivation");
    const words = lexicon.locator(".word bdi");
    const picture = derivation.locator("svg text");
    const wordsOf = (type: string) =>
      lexicon.locator("details", { has: lexicon.getByText(type, { exact: true }) }).locator("bdi");

    await t.test("the lexicon is grouped by type", async () => {
      assert.deepEqual(await wordsOf("np").allTextContents(), ["John", "Zoe"]);
      assert.deepEqual(await wordsOf("np\\t").allTextContents(), ["walks"]);
    });

    await t.test("a long group is listed in full on request", async () => {
      await lexicon.getByText("4 more…").click();
      assert.deepEqual((await wordsOf("n").allTextContents()).sort(), nouns.sort());
    });

    await t.test("the derivation follows the cursor", async () => {
      await editor.goTo(2, 1);
      await picture.getByText("walks").waitFor();
      await editor.goTo(5, 3);
      await derivation.locator(".reason").waitFor();
    });

    await t.test("words stay text", async () => {
      const listed = await words.allTextContents();
      for (const [line, ...awkward] of [
        [3, "<b>", "*"],
        [4, "$", "<img src=x>"],
      ] as const) {
        await editor.goTo(line, 1);
        for (const word of awkward) {
          assert.ok(
            listed.some((text) => text.includes(word)),
            word,
          );
          await picture.getByText(word).waitFor();
        }
        for (const view of [lexicon, derivation])
          assert.equal(await view.locator("b, img").count(), 0);
      }
    });

    await t.test("the picture takes the theme's colour", async () => {
      const redOfInk = async () => {
        const fill = await picture.last().evaluate((text) => getComputedStyle(text).fill);
        return Number(/\d+/.exec(fill));
      };
      await editor.setTheme("Dark Modern");
      await waitUntil("the ink is light", async () => (await redOfInk()) > 160);
      await editor.setTheme("Light Modern");
      await waitUntil("the ink is dark", async () => (await redOfInk()) < 96);
    });

    await t.test("the derivation can be copied", async () => {
      await editor.runCommand("abgram: Copy Derivation As");
      await page.getByText("Copy the derivation as").waitFor();
      await editor.pick("LaTeX", "LaTeX");
      await waitUntil("the clipboard holds LaTeX", async () =>
        (await page.evaluate(() => navigator.clipboard.readText())).includes("\\begin"),
      );
    });

    await t.test("a snippet adds a sample, and the lexicon follows", async () => {
      await editor.goTo(6, 1);
      await editor.runCommand("Snippets: Insert Snippet");
      await page.getByPlaceholder("Select a snippet").waitFor();
      await editor.pick("ba", "An argument and the functor");
      await page.keyboard.insertText("Mary");
      await page.keyboard.press("Escape");
      await words.getByText("Mary").waitFor();
    });

    await t.test("a search narrows the lexicon, and a click goes to the word", async () => {
      await lexicon.getByPlaceholder("Word").fill("Zo");
      await waitUntil("one word is left", async () => (await words.count()) === 1);
      await words.click();
      await page.locator(".tab.active", { hasText: "names.abg" }).waitFor();
      await page.locator(".statusbar", { hasText: "Ln 1, Col 10 (3 selected)" }).waitFor();
    });

    await t.test("the derivation opens beside the text", async () => {
      await page.locator(".tab", { hasText: "corpus.abg" }).click();
      await editor.goTo(2, 1);
      await editor.runCommand("abgram: Open Derivation to the Side");
      await waitUntil(
        "there is a second page",
        async () => (await editor.view("derivation")) !== derivation,
      );
      await (await editor.view("derivation")).locator("svg text").getByText("walks").waitFor();
    });
  });
});

test("a long and ambiguous sentence", async (t) => {
  const sentence = `Ada sees${" the owl near".repeat(12)} the barn`;
  const file = new Workspace(t).write(
    "long.abg",
    "Ada : np\nsees : (np\\t)/np\nthe : np/n\nowl, barn : n\nnear : (n\\n)/np, ((np\\t)\\(np\\t))/np\n" +
      `? Ada sees the owl near the barn\n? ${sentence}\n`,
  );

  await withEditor({ file }, async (editor) => {
    await editor.status.getByText("words").click();
    const view = await editor.view("derivation");
    const boxOf = async (selector: string) => {
      const box = await view.locator(selector).boundingBox();
      assert.ok(box, selector);
      return box;
    };

    await t.test("the readings can be stepped through", async () => {
      await editor.goTo(6, 1);
      await view.getByText("Reading 1 of 2").waitFor();
      const first = await view.locator("svg").textContent();
      await view.getByTitle("Next reading").click();
      await view.getByText("Reading 2 of 2").waitFor();
      assert.notEqual(await view.locator("svg").textContent(), first);
      await editor.runCommand("abgram: Next Reading");
      await view.getByText("Reading 1 of 2").waitFor();
    });

    await t.test("the cursor's word is in view", async () => {
      await editor.goTo(7, sentence.length);
      await view.locator('.current[data-word="39"]').waitFor();
      const [word, figure] = [await boxOf(".current"), await boxOf("figure")];
      assert.ok(figure.x <= word.x && word.x + word.width <= figure.x + figure.width);
    });

    await t.test("the picture can be fitted and zoomed", async () => {
      const { width } = await boxOf("figure");
      assert.ok((await boxOf("svg")).width > 2 * width);
      await view.getByTitle("Fit the width").click();
      assert.ok((await boxOf("svg")).width <= width + 1);
      await view.getByTitle("Zoom in").click();
      assert.ok((await boxOf("svg")).width > 1.2 * width);
    });
  });
});

test("a file in a preview tab", async (t) => {
  const workspace = new Workspace(t);
  const nouns = Array.from({ length: 123 }, (_, index) => `noun${index}`);
  workspace.write("words.abg", `${nouns.join(", ")} : n\n`);
  workspace.write("checks.abg", '%use "words.abg"\n? noun0 noun1\n');
  const file = workspace.write("notes.txt", "notes");

  await withEditor({ file, settings: { "abgram.lexicon.limit": 17 } }, async (editor) => {
    const { page } = editor;
    const checks = page.locator(".tab", { hasText: "checks.abg" });
    await page.locator(".explorer-item", { hasText: "checks.abg" }).click();
    await checks.locator(".italic").waitFor();
    await editor.status.getByText("123 words").click();
    const lexicon = await editor.view("lexicon");
    const words = lexicon.locator(".word bdi");

    await t.test("the words past the limit are counted, and listed on request", async () => {
      await lexicon.getByText("107 more…").click();
      await waitUntil("all are listed", async () => (await words.count()) === nouns.length);
    });

    await t.test("a click on a word leaves the checks open and running", async () => {
      await words.first().click();
      await page.locator(".tab.active", { hasText: "words.abg" }).waitFor();
      assert.equal(await checks.count(), 1);
      await page.locator('.statusbar-item[id="status.problems"]', { hasText: "1" }).waitFor();
    });

    await t.test("so does writing the learned grammar", async () => {
      await checks.click();
      await checks.locator(".italic").waitFor();
      await editor.goTo(2, 1);
      await editor.runCommand("Source Action...");
      await page.locator(".action-widget", { hasText: "Write the learned grammar" }).waitFor();
      await page.keyboard.press("Enter");
      await page.locator(".tab.active", { hasText: "checks.grammar.abg" }).waitFor();
      assert.equal(await checks.count(), 1);
    });

    await t.test("so does a link in a hover", async () => {
      await editor.runCommand("View: Close Editor");
      await page.locator(".tab", { hasText: "words.abg" }).click({ button: "middle" });
      await checks.click();
      await checks.locator(".italic").waitFor();
      await editor.hover(2, 4, "words.abg:1");
      await page.locator(".monaco-hover:visible a", { hasText: "words.abg:1" }).click();
      await page.locator(".tab.active", { hasText: "words.abg" }).waitFor();
      assert.equal(await checks.count(), 1);
    });
  });
});
