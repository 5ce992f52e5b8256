// Takes the pictures in docs/images/: real VS Code, and real Neovim in its terminal.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { type Editor, withEditor } from "./support/editor";
import { repository, serverBinary, tool } from "./support/environment";
import { Workspace } from "./support/workspace";

const CORPUS = `%goal s
Ada : np
cat : n

Ada < sleeps
(the > cat) < sleeps
(the > dog) < sleeps
Ada < (feeds > (the > dog))
(every > cat) > sleeps
(the > (old > dog)) < sleeps
Ada > (feeds > (the > cat))
? every old cat feeds Ada
* sleeps Ada
`;

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.hover.above": false,
  "editor.minimap.enabled": false,
  "terminal.integrated.enableKittyKeyboardProtocol": false,
  "window.commandCenter": false,
  "window.title": "english.abg",
};

const NEOVIM_SETUP = `
vim.opt.runtimepath:append(${JSON.stringify(path.join(repository, "editors/nvim"))})
vim.lsp.config('abgram', { cmd = { ${JSON.stringify(serverBinary())}, 'lsp' } })
vim.lsp.enable('abgram')
vim.lsp.inlay_hint.enable()
vim.diagnostic.config({ virtual_text = { severity = 'WARN' } })
vim.o.number, vim.o.termguicolors = true, true
`;

async function save(subject: Page | Locator, name: string): Promise<void> {
  // Lets hints, hovers and views finish drawing.
  await sleep(3000);
  const file = path.join(repository, "docs/images", `${name}.png`);
  await subject.screenshot({ path: file });
  execFileSync("pngquant", ["--force", "--nofs", "--output", file, file]);
}

async function showNeovim(editor: Editor, workspace: Workspace): Promise<Locator> {
  const { page } = editor;
  await editor.runCommand("View: Close Primary Side Bar");
  await editor.runCommand("Terminal: Create New Terminal in Editor Area");
  const screen = page.locator(".editor-instance .xterm-screen");
  await screen.click();
  const setup = workspace.write("init.lua", NEOVIM_SETUP);
  const steps = [
    `${tool("nvim")}/bin/nvim -n -u ${setup} english.abg\n`,
    ":AbgramLexicon\n:wincmd p\n:AbgramDerivation\n:echo\n12G",
  ];
  for (const keys of steps) {
    await sleep(5000);
    await page.keyboard.type(keys, { delay: 30 });
  }
  return screen;
}

test("screenshots", async (t) => {
  const workspace = new Workspace(t);
  const file = workspace.write("english.abg", CORPUS);
  const viewport = { width: 1100, height: 660 };

  await withEditor({ file, settings: SETTINGS, viewport }, async (editor) => {
    const { page } = editor;
    await editor.status.getByText("rigid").click();
    await editor.view("lexicon");

    await editor.hover(10, 10, "force");
    await save(page, "vscode-light");

    await editor.setTheme("Dark Modern");
    await editor.openQuickFixes(11, 5);
    await save(page, "vscode-dark");
    await page.keyboard.press("Escape");

    await save(await showNeovim(editor, workspace), "neovim");
  });
});
