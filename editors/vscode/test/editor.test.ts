import assert from "node:assert/strict";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil, withEditor } from "./support/editor";
import { serverBinary } from "./support/environment";
import { IMPOSTORS } from "./support/impostors";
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
  const file = workspace.write("corpus.abg", `${CORPUS}%use "lib/lexicon.abg"\n`);
  workspace.write("lib/lexicon.abg", "");
  const pidFile = workspace.write("pids", "");
  const pids = () => readFileSync(pidFile, "utf8").split("\n").filter(Boolean).map(Number);
  const usePath = (program: string) =>
    workspace.write(
      ".vscode/settings.json",
      JSON.stringify({ "abgram.server.path": program, "abgram.trace.server": "compact" }),
    );

  await withEditor({ file, serverPath: "/missing/abgram" }, async (editor) => {
    await t.test("a missing program is named, with the setting to change", async () => {
      const toast = editor.page.locator(".notification-toast", { hasText: "/missing/abgram" });
      assert.match(await toast.innerText(), /abgram\.server\.path/);
      await editor.status.getByText("abgram is not running").waitFor();
    });

    for (const name of ["exits", "garbles", "serves", "hangs"] as const) {
      await t.test(`a program that ${name} gets one message, which names the setting`, async () => {
        const toasts = editor.page.locator(".notification-toast");
        await editor.runCommand("Notifications: Clear All Notifications");
        workspace.writeScript(name, IMPOSTORS[name].script);
        await waitUntil("the program is named", async () => {
          // Written each time, since VS Code may not be watching the folder yet.
          usePath(`./${name}`);
          await sleep(1000);
          return (await toasts.filter({ hasText: `./${name}` }).count()) > 0;
        });
        await editor.status.getByText("abgram is not running").waitFor();
        const [message = "", ...others] = await toasts.allInnerTexts();
        assert.deepEqual(others, []);
        assert.match(message, IMPOSTORS[name].objection);
        assert.match(message, /abgram\.server\.path/);
      });
    }

    await t.test("mending the setting starts the server", async () => {
      workspace.writeScript("recorder", `echo $$ >>"${pidFile}"\nexec "${abgram}" "$@"`);
      usePath("./recorder");
      await editor.warnings.first().waitFor({ state: "attached" });
      await editor.status.getByText("rigid").waitFor();
      assert.equal(pids().filter(isRunning).length, 1);
    });

    await t.test("a used file that changes on disk is learned from", async () => {
      workspace.write("lib/lexicon.abg", "Zoe : np\n");
      await editor.status.getByText("4 words").waitFor();
    });

    await t.test("so is the renaming of its folder", async () => {
      const errors = editor.page.locator(".squiggly-error");
      renameSync(workspace.path("lib"), workspace.path("moved"));
      await errors.waitFor({ state: "attached" });
      renameSync(workspace.path("moved"), workspace.path("lib"));
      await errors.waitFor({ state: "detached" });
    });

    await t.test("renaming the folder in the Explorer corrects the path", async () => {
      const { page } = editor;
      await page.locator(".explorer-item", { hasText: "lib" }).click();
      await page.keyboard.press("F2");
      await page.locator(".explorer-item input").fill("words");
      await page.keyboard.press("Enter");
      await page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" }).click();
      await page.locator(".view-line", { hasText: "words/lexicon.abg" }).click();
      await page.locator(".explorer-item", { hasText: "words" }).waitFor();
      await editor.status.getByText("4 words").waitFor();
      await page.locator(".squiggly-error").waitFor({ state: "detached" });
    });

    await t.test("the restart command replaces the process, with a compact trace", async () => {
      await editor.runCommand("Developer: Set Log Level...");
      await editor.page.getByPlaceholder("Set Log Level").waitFor();
      await editor.pick("abgram", "abgram");
      await editor.page.getByPlaceholder("Select log level").waitFor();
      await editor.pick("Trace", "Trace");
      const [first] = pids().filter(isRunning);
      await editor.runCommand("abgram: Restart Server");
      await waitUntil("only another server runs", () => {
        const running = pids().filter(isRunning);
        return running.length === 1 && running[0] !== first;
      });
      await editor.status.getByText("4 words").waitFor();
      await editor.warnings.first().waitFor({ state: "attached" });
      assert.match(await editor.hover(1, 10, /x1/), TYPE_OF_WALKS);
      await editor.runCommand("abgram: Show Log");
      await editor.page.locator(".panel .view-lines", { hasText: "[trace]" }).waitFor();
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
