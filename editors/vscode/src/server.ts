import os from "node:os";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findServer } from "./server-path";

export const PATH_SETTING = "abgram.server.path";

/** Owns the one `abgram lsp` process of this window. */
export class Server {
  private client: LanguageClient | undefined;
  private watcher: vscode.FileSystemWatcher | undefined;
  private lastChange = Promise.resolve();

  constructor(private readonly log: vscode.LogOutputChannel) {}

  /** Starts the server, first stopping the one that is running. */
  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stopClient();
      await this.startClient();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopClient());
  }

  /** Overlapping restarts would leave two servers running. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change).catch((error: unknown) => {
      this.log.error(String(error));
    });
    return this.lastChange;
  }

  private async startClient(): Promise<void> {
    const setting = vscode.workspace.getConfiguration().get(PATH_SETTING, "").trim();
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    const command = await findServer(setting, {
      home: os.homedir(),
      env: process.env,
      trustedFolder: vscode.workspace.isTrusted ? folder : undefined,
    });
    if (command === null) {
      void reportMissingServer(setting);
      return;
    }

    this.log.info(`Starting ${command} lsp`);
    this.watcher = vscode.workspace.createFileSystemWatcher("**/*.abg");
    this.client = new LanguageClient(
      "abgram",
      "abgram",
      { command, args: ["lsp"] },
      {
        documentSelector: [
          { language: "abgram", scheme: "file" },
          { language: "abgram", scheme: "untitled" },
        ],
        synchronize: { fileEvents: this.watcher },
        outputChannel: this.log,
      },
    );
    // The client itself tells the user if this fails.
    await this.client.start();
  }

  private async stopClient(): Promise<void> {
    const { client, watcher } = this;
    this.client = this.watcher = undefined;
    watcher?.dispose();
    try {
      await client?.dispose();
    } catch (error) {
      // A crashed or stuck server must not prevent the next one from starting.
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    }
  }
}

async function reportMissingServer(setting: string): Promise<void> {
  const message = setting
    ? `Cannot run "${setting}". Set ${PATH_SETTING} to the path of the abgram program.`
    : `Cannot find the abgram program on PATH. Install it, or give its path in ${PATH_SETTING}.`;
  const choice = await vscode.window.showErrorMessage(message, "Open Settings", "Try Again");
  if (choice === "Open Settings") {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("abgram.restartServer");
  }
}
