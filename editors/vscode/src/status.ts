import * as vscode from "vscode";
import type { Server } from "./server";
import { showsCorpus, type Subject } from "./subject";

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
    const isBusy = !status || status.searching || status.pending === true;
    const icon = down ? "error" : isBusy ? "loading~spin" : "list-tree";
    item.text = `$(${icon}) ${down ? "abgram is not running" : (status?.summary ?? "abgram")}`;
    item.tooltip = down ? "Start abgram" : "abgram: show the lexicon and the derivation";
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
