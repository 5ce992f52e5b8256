import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { waitUntil, withEditor } from "./support/editor";
import { Workspace } from "./support/workspace";

const TREEBANK = `# text = The cat purrs
1\tThe\t_\tDET\t_\t_\t2\tdet\t_\t_
2\tcat\t_\tNOUN\t_\t_\t3\tnsubj\t_\t_
3\tpurrs\t_\tVERB\t_\t_\t0\troot\t_\t_

1\tbirds\t_\tNOUN\t_\t_\t9\tnsubj\t_\t_
2\tsing\t_\tVERB\t_\t_\t0\troot\t_\t_
`;

test("a treebank", async (t) => {
  const workspace = new Workspace(t);
  const file = workspace.write("small.conllu", TREEBANK);

  await withEditor({ file }, async (editor) => {
    const { page } = editor;

    await t.test("has warnings and hovers", async () => {
      await editor.warnings.waitFor({ state: "attached" });
      assert.match(await editor.hover(4, 4, "purrs"), /purrs : \w+\\s/);
    });

    await t.test("keeps its language, and gets no formatter", async () => {
      assert.match(await page.locator('[id="status.editor.mode"]').innerText(), /Plain Text/);
      await page.keyboard.press("Escape");
      await page.keyboard.press("Control+Shift+i");
      await page
        .getByText(/no formatter for/)
        .first()
        .waitFor();
      await page.keyboard.press("Escape");
    });

    await t.test("has the views, which follow the cursor", async () => {
      await editor.status.getByText("1 of 1 sample").click();
      await (await editor.view("lexicon")).getByText("purrs").waitFor();
      await editor.goTo(3, 1);
      await (await editor.view("derivation")).locator("svg text").getByText("cat").waitFor();
    });

    await t.test("is imported by a command", async () => {
      await editor.runCommand("abgram: Import as .abg");
      await page.locator(".quick-input-list").getByText("lower case").click();
      await page.keyboard.press("Enter");
      const input = page.locator(".quick-input-box input");
      await waitUntil("a name is offered", async () =>
        (await input.inputValue()).endsWith("small.abg"),
      );
      await page.keyboard.press("Enter");
      await page.locator(".tab.active", { hasText: "small.abg" }).waitFor();
      assert.match(readFileSync(workspace.path("small.abg"), "utf8"), /\(the > /);
      await page.locator(".notifications-toasts").getByText("changed or left out").waitFor();
    });

    await t.test("is read again when it is edited", async () => {
      await page.locator(".tab", { hasText: "small.conllu" }).click();
      await editor.goTo(6, 1);
      await page.keyboard.press("Shift+End");
      await page.keyboard.insertText("1\tbirds\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_");
      await editor.status.getByText("2 of 2 samples").waitFor();
      await editor.warnings.waitFor({ state: "detached" });
    });
  });
});
