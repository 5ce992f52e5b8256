import * as vscode from "vscode";
import type { Status } from "../../views/protocol";
import type { Server } from "./server";
import { isTreebank, showsCorpus, type Subject } from "./subject";

/** In what way the results are not final. */
function caveatOf(
  { searching, pending }: Status,
  document: vscode.TextDocument,
): { label: string; explanation: string } | undefined {
  if (searching) {
    const cause = isTreebank(document) ? "The treebank is being read" : "A search is running";
    const explanation = `${cause}. Until that ends, types and warnings rest on the last result.`;
    return { label: "provisional", explanation };
  }
  if (!pending) return undefined;
  const explanation = "Slow checks, notes or weights will follow when you pause.";
  return { label: "more pending", explanation };
}

function createItem(id: string, name: string, priority: number): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Left, priority);
  item.name = name;
  return item;
}

/**
 * The status bar items with the learner's verdict on the active file, and with its caveat.
 * They are apart because VS Code cuts a long item short.
 */
export function showStatus(server: Server, subject: Subject): vscode.Disposable {
  const item = createItem("abgram.status", "abgram", 0);
  const progress = createItem("abgram.progress", "abgram progress", -1);

  const update = () => {
    const editor = vscode.window.activeTextEditor;
    if (!showsCorpus(editor)) {
      item.hide();
      progress.hide();
      return;
    }
    const down = server.state === "stopped";
    const status = server.statusOf(editor.document);
    const icon = down ? "error" : status ? "list-tree" : "loading~spin";
    item.text = `$(${icon}) ${down ? "abgram is not running" : (status?.summary ?? "abgram")}`;
    item.tooltip = down ? "Start abgram" : "abgram: show the lexicon and the derivation";
    item.command = down ? "abgram.restartServer" : "abgram.showLexicon";
    item.backgroundColor = down
      ? new vscode.ThemeColor("statusBarItem.errorBackground")
      : undefined;
    item.show();

    const caveat = status && caveatOf(status, editor.document);
    if (caveat) {
      progress.text = `$(loading~spin) ${caveat.label}`;
      progress.tooltip = caveat.explanation;
      progress.show();
    } else {
      progress.hide();
    }
  };
  update();
  return vscode.Disposable.from(
    item,
    progress,
    server.onDidChange(update),
    subject.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}
