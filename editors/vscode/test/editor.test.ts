import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil, withEditor } from "./support/editor";
import { serverBinary } from "./support/environment";
import { Workspace } from "./support/workspace";

const CORPUS = "John < walks\nMary < walks\nJohn > walks\n";
const TYPE_OF_WALKS = /x1\\t/;
const abgram = serverBinary();

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("a corpus in VS Code, with the program that comes in the package", async (t) => {
  const workspace = new Workspace(t);
  const file = workspace.write("é corpus.abg", CORPUS);

  await withEditor({ file }, async (editor) => {
    const { keyboard } = editor.page;

    await t.test("the odd sample gets a warning", async () => {
      await editor.warnings.first().waitFor({ state: "attached" });
      assert.match(await editor.hover(3, 2, "not-learnable"), /John|walks/);
    });

    await t.test("a hover shows the learned type", async () => {
      assert.match(await editor.hover(1, 10, /^(?!.*not-learnable).*x1/s), TYPE_OF_WALKS);
    });

    await t.test("marks are coloured apart from words", async () => {
      const tokens = editor.page.locator(".editor-instance .view-line span span");
      const colourOf = (text: string) =>
        tokens.filter({ hasText: text }).first().getAttribute("class");
      await waitUntil(
        "the colours differ",
        async () => (await colourOf("<")) !== (await colourOf("Mary")),
      );
    });

    await t.test("the warning goes when its fix is applied", async () => {
      await editor.quickFix(3, 6, /flip/i);
      await editor.warnings.first().waitFor({ state: "detached" });
      assert.match(await editor.hover(3, 10, TYPE_OF_WALKS), /^(?!.*not-learnable)/s);
    });

    await t.test("Enter inside brackets indents, so the statement continues", async () => {
      // A busy window can lose a key, so the lines may have to be typed again.
      await waitUntil("the saved statement is indented", async () => {
        await editor.goTo(4, 1);
        for (const key of ["Control+Shift+End", "Delete"]) await keyboard.press(key);
        await keyboard.type("(\nJohn\n", { delay: 100 });
        await keyboard.press("End");
        await keyboard.type(" < walks", { delay: 20 });
        await keyboard.press("Control+s");
        await sleep(1000);
        return /walks\n\(\n( +)John\n\1\) < walks$/.test(readFileSync(file, "utf8"));
      });
    });

    await t.test("an untitled document is served", async () => {
      await editor.runCommand("File: New Untitled Text File");
      await editor.page.locator(".tab.active", { hasText: "Untitled" }).waitFor();
      await editor.runCommand("Change Language Mode");
      await editor.pick("abgram", "abgram");
      await keyboard.insertText(CORPUS);
      await editor.warnings.first().waitFor({ state: "attached" });
      assert.match(await editor.hover(1, 10, /x1/), TYPE_OF_WALKS);
    });

    await t.test("the log tells of the start", async () => {
      await editor.runCommand("abgram: Show Log");
      await editor.page.locator(".panel .view-lines", { hasText: "Starting" }).waitFor();
    });
  });
});

test("the server's life", async (t) => {
  const workspace = new Workspace(t);
  const file = workspace.write("corpus.abg", `${CORPUS}%use "lexicon.abg"\n`);
  workspace.write("lexicon.abg", "");
  const pidFile = workspace.write("pids", "");
  const pids = () => readFileSync(pidFile, "utf8").split("\n").filter(Boolean).map(Number);

  await withEditor({ file, serverPath: "/missing/abgram" }, async (editor) => {
    await t.test("a missing program is named, with the setting to change", async () => {
      const toast = editor.page.locator(".notification-toast", { hasText: "/missing/abgram" });
      assert.match(await toast.innerText(), /abgram\.server\.path/);
      await editor.status.getByText("abgram is not running").waitFor();
    });

    await t.test("mending the setting starts the server", async () => {
      workspace.writeScript("recorder", `echo $$ >>"${pidFile}"\nexec "${abgram}" "$@"`);
      workspace.write(".vscode/settings.json", '{ "abgram.server.path": "./recorder" }');
      await editor.warnings.first().waitFor({ state: "attached" });
      await editor.status.getByText("rigid").waitFor();
      assert.equal(pids().length, 1);
    });

    await t.test("a used file that changes on disk is learned from", async () => {
      await waitUntil("its word is counted", async () => {
        // Written each time, since VS Code may not be watching the folder yet.
        workspace.write("lexicon.abg", "Zoe : np\n");
        await sleep(2000);
        return (await editor.status.innerText()).includes("4 words");
      });
    });

    await t.test("the restart command replaces the process", async () => {
      await editor.runCommand("abgram: Restart Server");
      await waitUntil(
        "only a second server runs",
        () => pids().map(isRunning).join() === "false,true",
      );
      await editor.warnings.first().waitFor({ state: "attached" });
      assert.match(await editor.hover(1, 10, /x1/), TYPE_OF_WALKS);
    });
  });
});

test("an untrusted workspace is served, but cannot choose the program", async (t) => {
  const workspace = new Workspace(t);
  const file = workspace.write("corpus.abg", CORPUS);
  const marker = workspace.path("was-run");
  const program = workspace.writeScript("program", `touch "${marker}"`);
  workspace.write(".vscode/settings.json", JSON.stringify({ "abgram.server.path": program }));

  await withEditor({ file, serverPath: abgram, trusted: false }, async (editor) => {
    await editor.page.locator(".statusbar", { hasText: "Restricted Mode" }).waitFor();
    await editor.warnings.first().waitFor({ state: "attached" });
    assert.equal(existsSync(marker), false);
  });
});
