import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { endlessSearch, lines, structures } from "./support/corpora";
import { linkTo, type Playground } from "./support/playground";
import { story } from "./support/suite";

const PETS = lines("(the > dog) < walks", "(the > cat) < sleeps", "(the > cat) < walks");

test("the site is under 2 MB compressed", () => {
  const sizes = readdirSync("dist").map((name) => gzipSync(readFileSync(`dist/${name}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 2_000_000, `${total} bytes`);
});

story("the first example has colours, hints, hovers and its three views", async (user) => {
  await user.visit();
  await user.sees(".token-functor", "walks");
  await user.sees(".inlay", "⌊np\\t⌋");
  await user.sees("#lexicon .type", "(np\\t)/np");
  await user.sees("#derivation svg", "sees");
  await user.token("sees").hover();
  await user.sees(".hover", "Takes np on its right, then np on its left");
  await user.page.getByRole("tab", { name: "RG step by step" }).click();
  await user.sees("#steps h2", "4. Apply the unifier");
});

story("an exercise counts the checks that hold", async (user) => {
  await user.visit();
  await user.sees("#score:not(.met)", "2 of 3 checks hold");
  await user.token("Ada").hover();
  const hover = await user.sees(".hover", "has no type");
  assert.equal(await hover.getByText("unknown word").count(), 1);
  await user.typeAtEnd("Ada < sleeps");
  await user.sees("#score.met", "3 of 3 checks hold");
});

story("a warning has its fix in the hover", async (user) => {
  // The letters before it take two code units each, and four bytes.
  await user.visit(linkTo(`# 𝔞𝔟 é\n${PETS}(the < cat) < walks\n`));
  await user.sees("#problems", /line 5.*the wrong way round/);
  await user.page.locator(".underline.warning").first().hover();
  await user.page.getByRole("button", { name: "Flip the mark" }).click();
  await user.sees("#summary", "4 of 4 samples");
  assert.equal(await user.page.locator(".underline").count(), 0);
  assert.equal(await user.text(), `# 𝔞𝔟 é\n${PETS}(the > cat) < walks\n`);
});

story("Explain, and a click on a problem, open a hover from outside the text", async (user) => {
  await user.visit(linkTo(`${PETS}(the < cat) < walks\n`));
  const explain = user.page.getByRole("button", { name: "Explain" });
  await explain.click();
  await user.sees(".hover", "the dog : x1");
  await user.typeAtEnd("");
  await explain.click();
  await user.sees(".hover", "Put the cursor on a word");
  await user.page.getByRole("button", { name: "line 4" }).click();
  await user.sees(".hover .fixes", "Flip the mark");
});

story("the types in the text can be hidden", async (user) => {
  await user.visit();
  const hint = await user.sees(".inlay", "np");
  await user.page.getByRole("checkbox", { name: "Types in the text" }).uncheck();
  assert.equal(await hint.isVisible(), false);
});

story("a type stands beside its word in a line that runs from right to left", async (user) => {
  await user.visit(linkTo("דן < ישן\n"));
  const hint = await (await user.sees(".inlay", "x1\\t")).boundingBox();
  const word = await user.token("ישן").boundingBox();
  assert.ok(hint && word && hint.x < word.x, JSON.stringify({ hint, word }));
});

story("a new text takes the next key", async (user) => {
  await user.visit();
  await user.choose("Texts", "New text");
  await user.shows("untitled.abg");
  await user.page.keyboard.type("Ada < sings");
  await user.sees("#lexicon", "sings");
});

story("all can be done by keyboard", async (user) => {
  const { keyboard } = user.page;
  const tabTo = async (selector: string) => {
    for (let presses = 0; (await user.page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 40, `Tab never reaches ${selector}`);
      await keyboard.press("Tab");
    }
  };
  await user.visit(linkTo(`${PETS}? the dog slepes\n`));
  await tabTo(".cm-content");
  await keyboard.press("F8");
  await user.sees(".hover", "unknown word");
  await keyboard.press("Control+.");
  await user.sees(".menu :focus", "Change “slepes” to “sleeps”");
  await keyboard.press("Enter");
  await user.sees("#score.met", "1 of 1 check holds");

  await keyboard.press("Control+Home");
  await keyboard.press("End");
  await keyboard.press("Control+i");
  await user.sees(".hover", "walks :");
  await keyboard.press("F2");
  await user.page.locator(".cm-dialog input:focus").waitFor();
  await keyboard.type("runs\n");
  await user.sees("#lexicon", "runs");

  await keyboard.press("Control+End");
  await keyboard.type("? the cat sl");
  await user.settle();
  await user.sees(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)", "sleeps");
  // CodeMirror ignores keys for a moment after it opens the list.
  await user.page.waitForTimeout(100);
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await user.sees("#score.met", "2 of 2 checks hold");

  await tabTo("#lexicon-tab");
  await keyboard.press("ArrowRight");
  await user.sees("#steps h2", "1. Label the structures");
  await tabTo("#texts");
  await keyboard.press("Enter");
  await user.sees(".menu :focus", "New text");
  await keyboard.press("End");
  await keyboard.press("Enter");
  await user.shows("sentences.abg");
});

story("the other lines hold still while one is typed", async (user) => {
  await user.page.clock.install();
  await user.visit(linkTo(PETS));
  await user.page.clock.pauseAt(Date.now() + 600_000);
  await user.typeAtEnd("the < cat");
  await user.page.locator(".cm-line").last().locator(".token-word", { hasText: "cat" }).waitFor();
  assert.equal(await user.page.locator(".underline").count(), 0);
  await user.page.clock.resume();
  await user.sees("#problems", "line 4");
});

async function interruptSearch(user: Playground): Promise<void> {
  await user.page.goto(user.site.url + linkTo(endlessSearch()));
  await user.sees("#summary.working", "learning from 200 samples");
  await user.page.locator(".token-word").first().hover();
  await user.sees(".hover", /search/);
  await user.page.locator(".cm-content").focus();
  await user.page.keyboard.press("Control+a");
  await user.page.keyboard.insertText(lines("John walks", "Mary walks", "Mary sleeps"));
  // This takes a search too, which waits for the first to end.
  await user.sees("#summary", "3 of 3 samples");
}

story("a search leaves the page alive, and stops at the next edit", async (user) => {
  // With these timers off, no worker is ended for being slow to stop.
  await user.page.addInitScript(`
    const set = setTimeout;
    setTimeout = (action, delay, ...rest) => (delay < 1000 ? set(action, delay, ...rest) : 0);`);
  await interruptSearch(user);
  assert.equal(user.page.workers().length, 2);
});

story("work that will not stop holds up no later search", async (user) => {
  await user.addToWorkers("isCancelled = () => false");
  await interruptSearch(user);
});

story("a large text is reviewed in a pause, and has colours wherever it is read", async (user) => {
  await user.visit(linkTo(lines(...structures(1, 6_000, 100))));
  await user.sees("#summary:not(.working)", "6000 of 6000 samples");
  await user.typeAtEnd("name0 < zebra");
  await user.sees(".token-functor", "zebra");
  await user.sees("#summary:not(.working)", "6001 of 6001 samples");
  await user.page.keyboard.press("Control+Home");
  await user.page.locator(".cm-line:first-child .inlay").first().waitFor();
});

story("each step of the tutorial opens on its own lines", async (user) => {
  await user.visit();
  await user.choose("Texts", "4. Mend a slip");
  await user.sees("#problems", "the wrong way round");
  await user.sees(".cm-content", "Mary : np");
  await user.page.getByRole("button", { name: "Add this to the text" }).click();
  await user.sees("#problems", "unknown word slepes");
  await user.page.getByRole("link", { name: "Next step" }).click();
  await user.sees("#problems", "seems to be used in two ways");
  assert.equal(await user.page.locator("#problems li").count(), 1);
});

story("brackets are read as deep as the limits, and refused past them", async (user) => {
  const nested = (depth: number, open: string) => `${open.repeat(depth)}b${")".repeat(depth)}`;
  const within = [
    nested(500, "(a > "),
    `c : ${nested(500, "(b/")}`,
    `d : b {${nested(199, "f(")}}`,
  ];
  await user.visit(linkTo(lines(...within, nested(501, "(a > "))));
  await user.sees("#summary", "1 of 1 sample");
  await user.sees("#problems", /^line 4brackets are nested deeper than the limit of 500$/);
});

story("faults are listed before notes, with their quotations as code", async (user) => {
  const collapse = lines(
    "John < walks",
    "(the > dog) < (sleeps < (in > (the > park)))",
    "(the > (cat < (in > (the > park)))) < sleeps",
  );
  await user.visit(linkTo(`${PETS}${collapse}a < b)\n`));
  await user.sees("#problems li:first-child code", /^\)$/);
  await user.sees("#problems li:last-child", "collapse");
});

story("a text opens on its first sample if only types come before it", async (user) => {
  const types = Array.from({ length: 300 }, (_, index) => `mark${index} : t\\t`);
  await user.visit(linkTo(lines(...types) + PETS));
  await user.sees(".cm-activeLine", "dog");
  await user.sees("#derivation svg", "walks");
});

story("past the cap, the problems in sight are underlined", async (user) => {
  const unreadable = Array.from({ length: 900 }, (_, index) => `a < b < c${index}`);
  await user.visit(linkTo(lines(...unreadable)));
  await user.sees("#problems", "and 850 more");
  await user.typeAtEnd("");
  await user.page.locator(".cm-line:has(.underline)", { hasText: "c899" }).waitFor();
});

story(
  "a phone shows every part without scrolling sideways",
  async (user) => {
    await user.visit();
    await user.token("sees").tap();
    await user.page.getByRole("button", { name: "Explain" }).tap();
    await user.sees(".hover", "Takes np on its right");
    await user.page.getByRole("heading", { name: "abgram" }).tap();
    await user.page.getByRole("tab", { name: "Derivation" }).tap();
    await user.sees("#derivation svg", "Mary");
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true },
);
