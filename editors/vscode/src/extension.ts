import * as vscode from "vscode";
import { PATH_SETTING, Server } from "./server";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("abgram", { log: true });
  const server = new Server(log);
  running = server;
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("abgram.restartServer", () => server.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(PATH_SETTING)) void server.restart();
    }),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
