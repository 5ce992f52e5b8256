import { execFile } from "node:child_process";
import path from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";
import { isTreebank, showInOwnTab } from "./subject";

const OPTIONS = [
  { label: "Put words in lower case", flag: "--lowercase" },
  { label: "Leave punctuation out", flag: "--no-punctuation" },
  { label: "Take lemmas as words", flag: "--words=lemma" },
  { label: "Give no phrase a category", flag: "--annotate=none" },
];

/** Runs `abgram import` on a file, and opens the result. A menu gives the file; otherwise it is asked for. */
export async function importFile(
  server: Server,
  log: vscode.LogOutputChannel,
  given?: vscode.Uri,
): Promise<void> {
  const { window } = vscode;
  const source = given ?? (await chooseSource());
  if (!source) return;
  const name = path.basename(source.fsPath);
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.fsPath === source.fsPath);
  if (open?.isDirty) {
    void window.showWarningMessage("Save the file first: what is imported is the file on disk.");
    return;
  }
  const options = await window.showQuickPick(OPTIONS, {
    title: `Import ${name}`,
    placeHolder: "Choose any options, or none, and press Enter",
    canPickMany: true,
  });
  if (!options) return;
  const stem = path.parse(name.replace(/\.gz$/i, "")).name;
  const target = await window.showSaveDialog({
    title: "Save the import as",
    defaultUri: vscode.Uri.joinPath(source, "..", `${stem}.abg`),
  });
  const program = target && (await server.program());
  if (!target || program === undefined) return;

  const flags = [...options.map(({ flag }) => flag), `--output=${target.fsPath}`];
  const stamp = () =>
    vscode.workspace.fs.stat(target).then(
      ({ mtime }) => mtime,
      () => undefined,
    );
  const before = await stamp();
  const { failed, notes } = await window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Importing" },
    () => run(program, ["import", ...flags, "--", source.fsPath]),
  );
  // An import that has lost a sentence fails, and still writes the others.
  const isWritten = !failed || (await stamp()) !== before;
  if (isWritten) await showInOwnTab(target);
  if (notes === "") return;
  log.info(notes);
  // The notes quote the file, which a notification would read as Markdown links.
  const choice = await (isWritten
    ? window.showInformationMessage("Some sentences were changed or left out.", "Show Details")
    : window.showErrorMessage("Nothing was imported.", "Show Details"));
  if (choice) log.show();
}

async function chooseSource(): Promise<vscode.Uri | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  if (document && isTreebank(document)) return document.uri;
  const chosen = await vscode.window.showOpenDialog({
    title: "Import a treebank, derivations, a lexicon or plain text",
    openLabel: "Import",
  });
  return chosen?.[0];
}

function run(program: string, args: string[]): Promise<{ failed: boolean; notes: string }> {
  return new Promise((resolve) => {
    execFile(program, args, (error, _, stderr) => {
      resolve({ failed: error !== null, notes: stderr.trim() || (error?.message ?? "") });
    });
  });
}
