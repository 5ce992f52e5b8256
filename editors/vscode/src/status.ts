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

/** The status bar item with the learner's verdict on the active file. */
export function showStatus(server: Server, subject: Subject): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("abgram.status", vscode.StatusBarAlignment.Left);
  item.name = "abgram";

  const update = () => {
    const editor = vscode.window.activeTextEditor;
    if (!showsCorpus(editor)) {
      item.hide();
      return;
    }
    const down = server.state === "stopped";
    const status = server.statusOf(editor.document);
    const caveat = status && caveatOf(status, editor.document);
    const verdict = status && (caveat ? `${status.summary} (${caveat.label})` : status.summary);
    const icon = down ? "error" : !status || caveat ? "loading~spin" : "list-tree";
    item.text = `$(${icon}) ${down ? "abgram is not running" : (verdict ?? "abgram")}`;
    item.tooltip = down
      ? "Start abgram"
      : (caveat?.explanation ?? "abgram: show the lexicon and the derivation");
    item.command = down ? "abgram.restartServer" : "abgram.showLexicon";
    item.backgroundColor = down
      ? new vscode.ThemeColor("statusBarItem.errorBackground")
      : undefined;
    item.show();
  };
  update();
  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    subject.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}
