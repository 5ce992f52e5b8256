// Links, reloads, files and crashes: nothing of the user's is ever lost.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { endlessSearch, lines, TREEBANK } from "./support/corpora";
import { linkTo, Playground } from "./support/playground";
import { story } from "./support/suite";

const EXERCISE = lines("John < walks", "? Mary walks");

story("a shared link opens the same text in another browser", async (user) => {
  await user.visit();
  await user.typeAtEnd("猫 < שלום");
  await user.page.getByRole("button", { name: "Share" }).click();
  const link = await user.page.getByRole("textbox", { name: "Link" }).inputValue();
  await user.page.keyboard.press("Escape");
  const other = await Playground.fresh(user.site);
  await other.visit(new URL(link).hash);
  await other.shows("welcome.abg");
  assert.match(await other.text(), /猫 < שלום$/);
  assert.equal(await other.text(), await user.text());
  await other.close();
});

story("the last key survives a reload, and a new visit", async (user) => {
  await user.visit(linkTo(EXERCISE));
  await user.typeAtEnd("Mary < walks");
  await user.reload();
  await user.sees("#score.met", "1 of 1");
  await user.visit();
  assert.equal(await user.text(), `${EXERCISE}Mary < walks`);
});

story("a link overwrites no work, not even that on the same link", async (user) => {
  await user.visit(linkTo(EXERCISE));
  await user.typeAtEnd("Mary < walks");
  await user.page.goto(user.site.url + linkTo("a < b\n", "other"));
  await user.shows("other.abg");
  await user.typeAtEnd("c < b");
  await user.visit(linkTo(EXERCISE));
  assert.equal(await user.text(), EXERCISE);
  await user.page.getByRole("button", { name: "Open my version" }).click();
  await user.sees("#score.met", "1 of 1");
  await user.choose("Texts", /^other.abg/);
  await user.shows("other.abg");
  assert.equal(await user.text(), "a < b\nc < b");
});

story("two tabs on one text keep both versions", async (user) => {
  await user.visit();
  await user.openFile("mine.abg", "a < b\n");
  await user.shows("mine.abg");
  const second = await Playground.tab(user.site, user.page.context());
  await second.visit();
  await second.typeAtEnd("second < b");
  await second.sees("#lexicon", "second");
  await user.typeAtEnd("first < b");
  await user.sees(".notice", "also changed in another tab");
  await user.reload();
  await second.reload();
  assert.equal(await user.text(), "a < b\nfirst < b");
  assert.equal(await second.text(), "a < b\nsecond < b");
});

story("a text that is deleted can be brought back", async (user) => {
  await user.visit();
  await user.openFile("mine.abg", "a < b\n");
  await user.shows("mine.abg");
  await user.choose("Texts", "Delete “mine.abg”");
  await user.shows("welcome.abg");
  await user.page.getByRole("button", { name: "Undo" }).click();
  await user.shows("mine.abg");
  assert.equal(await user.text(), "a < b\n");
});

story("a broken link says so, and shows the user's own text", async (user) => {
  await user.visit(linkTo(EXERCISE));
  await user.typeAtEnd("Mary < walks");
  const broken = [
    [linkTo(EXERCISE).slice(0, -3), "cut short"],
    ["#text=%%%", "damaged"],
    ["#name=exercise", "holds no text"],
    [linkTo("\n".repeat(33 << 20)), "the limit of 32 MiB"],
  ] as const;
  for (const [address, message] of broken) {
    await user.visit(address);
    await user.sees(".notice.fault", message);
    await user.sees("#score.met", "1 of 1");
  }
});

story("markup in a link stays text", async (user) => {
  const markup = "<img src=x class=planted onerror=alert(1)>";
  const word = `"${markup}"`;
  await user.visit(linkTo(lines(`? ${word} walks`, `${word} < walks`, `? ${word}`), markup));
  await user.sees("#lexicon", markup);
  await user.sees("#derivation svg", markup);
  await user.sees("#problems", markup);
  await user.token(word, 1).hover();
  await user.sees(".hover", markup);
  await user.page.getByRole("tab", { name: "RG step by step" }).click();
  await user.sees("#steps table", markup);
  assert.equal(await user.page.locator(".planted").count(), 0);
});

story("a worker that crashes says so, and starts again at the next edit", async (user) => {
  await user.visit(linkTo(EXERCISE));
  await user.crashWorker();
  await user.sees(".notice.fault", /abgram stopped.*on purpose.*Your text is safe/);
  await user.typeAtEnd("\nMary < walks");
  await user.sees("#score.met", "1 of 1");
  assert.equal(await user.page.locator(".notice").count(), 0);
});

story("so does one that fails inside a search", async (user) => {
  await user.addToWorkers(`isCancelled = () => { throw new Error("on purpose"); }`);
  await user.page.goto(user.site.url + linkTo(endlessSearch()));
  await user.sees(".notice.fault", "on purpose");
  await user.page.unrouteAll();
  await user.page.getByRole("button", { name: "Try again" }).click();
  await user.sees("#summary.working", "learning from 200 samples");
  assert.equal(await user.text(), endlessSearch());
});

story("a module that does not arrive can be asked for again", async (user) => {
  await user.page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await user.visit();
  await user.sees(".notice.fault", "could not be loaded");
  await user.page.getByRole("button", { name: "Try again" }).click();
  await user.sees("#score", "2 of 3");
});

story("a browser that stores nothing says so, and the texts stay open", async (user) => {
  await user.page.addInitScript(`IDBFactory.prototype.open = () => { throw new Error("off"); }`);
  await user.visit(linkTo(EXERCISE));
  await user.typeAtEnd("Mary < walks");
  await user.sees(".notice.fault", "not keeping your texts");
  await user.choose("Texts", /^kanazawa.abg/);
  await user.shows("kanazawa.abg");
  await user.choose("Texts", /^exercise.abg/);
  await user.shows("exercise.abg");
  assert.equal(await user.text(), `${EXERCISE}Mary < walks`);
});

story("files open as people save them, or are refused with the cause", async (user) => {
  await user.visit();
  const text = "José < walks\n";
  const files = {
    windows: Buffer.from(`\uFEFF${text.replace("\n", "\r\n")}`),
    wide: Buffer.from(`\uFEFF${text}`, "utf16le"),
  };
  for (const [name, bytes] of Object.entries(files)) {
    await user.openFile(`${name}.txt`, bytes);
    await user.shows(`${name}.abg`);
    assert.equal(await user.text(), text);
  }
  await user.openFile("latin.abg", Buffer.from(text, "latin1"));
  await user.sees(".notice.fault", "line 1 is not valid UTF-8");
  await user.openFile("bank.conllu.gz", gzipSync(TREEBANK));
  await user.sees(".notice", "2 imported");
  await user.sees("#lexicon", "chase");
});

story("a dropped file is opened, and not put into the text", async (user) => {
  await user.visit();
  const dataTransfer = await user.page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "bank.conllu"));
    return dropped;
  }, TREEBANK);
  await user.page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await user.shows("bank.abg");
  await user.sees("#summary", "2 of 2 samples");
  await user.page.goBack();
  await user.sees("#score", "2 of 3");
});

story("pictures and handouts are saved", async (user) => {
  await user.visit();
  const starts = [
    [/^Picture/, "welcome.png", /^.PNG/],
    [/^Drawing/, "welcome.svg", /^<svg.*sees/s],
    [/^LaTeX/, "welcome.derivation.tex", /sees/],
    [/^The text with/, "welcome.html", /^<!DOCTYPE html>.*<svg/s],
    [/^Lexicon as a table/, "welcome.tsv", /walks\t/],
  ] as const;
  for (const [item, name, pattern] of starts) {
    const file = await user.saved(item);
    assert.equal(file.name, name);
    assert.match(file.bytes.toString("latin1"), pattern);
  }
  await user.page.locator(".token-comment").first().click();
  await user.choose("Save", /^Picture/);
  await user.sees(".notice.fault", "not on a line that has a derivation");
});
