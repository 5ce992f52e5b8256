import { existsSync } from "node:fs";
import os from "node:os";
import * as vscode from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  HoverRequest,
  LanguageClient,
  State,
  TextDocumentSyncKind,
  type StaticFeature,
} from "vscode-languageclient/node";
import type { Status } from "../../views/protocol";
import { objectionTo } from "./handshake";
import { statusNotification } from "./protocol";
import { findServer } from "./server-path";
import { servesTreebanks, showInOwnTab, TREEBANKS } from "./subject";

export const PATH_SETTING = "abgram.server.path";

const statusFeature: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { ...(capabilities.experimental as object), abgramStatus: true };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

/** A treebank gets its own registrations: the client's selector would also bring formatting, colours and the rest. */
function serveTreebanks(client: LanguageClient): void {
  const documentSelector = [TREEBANKS];
  const registration = { id: "treebanks", registerOptions: { documentSelector } };
  client.getFeature(DidOpenTextDocumentNotification.method).register(registration);
  client.getFeature(DidChangeTextDocumentNotification.method).register({
    ...registration,
    registerOptions: { documentSelector, syncKind: TextDocumentSyncKind.Incremental },
  });
  client.getFeature(DidCloseTextDocumentNotification.method).register(registration);
  client.getFeature(HoverRequest.method).register(registration);
}

/** Adds the treebanks each time that the client has started, after a crash too. */
function treebankFeature(client: LanguageClient): StaticFeature {
  return {
    fillClientCapabilities() {},
    initialize() {
      if (servesTreebanks()) serveTreebanks(client);
    },
    getState: () => ({ kind: "static" }),
    clear() {},
  };
}

/** Owns the one `abgram lsp` process of this window. */
export class Server {
  state: "starting" | "running" | "stopped" = "starting";

  /** Whether it has been asked to start. */
  isWanted = false;

  private readonly changed = new vscode.EventEmitter<void>();
  /** The state has changed, or the server has learned from an edit. */
  readonly onDidChange = this.changed.event;
  private readonly statuses = new WeakMap<vscode.TextDocument, Status>();
  private current: LanguageClient | undefined;
  private lastChange = Promise.resolve();
  /** Lets a later change end the wait for a program that does not answer. */
  private lastStart = new AbortController();

  constructor(
    private readonly log: vscode.LogOutputChannel,
    private readonly bundleFolder: string,
  ) {}

  /** The client, while it can take requests. */
  get client(): LanguageClient | undefined {
    return this.state === "running" ? this.current : undefined;
  }

  /** Why there is no client. */
  get absence(): string {
    return this.state === "starting" ? "abgram is starting…" : "abgram is not running.";
  }

  statusOf(document: vscode.TextDocument): Status | undefined {
    return this.client && this.statuses.get(document);
  }

  /** The program that the server is. If there is none, the user is told why. */
  program(): Promise<string | undefined> {
    return this.findProgram(new AbortController().signal);
  }

  /** Starts the server, first stopping the one that is running. */
  restart(): Promise<void> {
    this.isWanted = true;
    this.lastStart.abort();
    this.lastStart = new AbortController();
    const { signal } = this.lastStart;
    return this.inTurn(async () => {
      this.enter("starting");
      await this.stopClient();
      const command = await this.findProgram(signal);
      if (command !== undefined) await this.startClient(command);
    });
  }

  stop(): Promise<void> {
    this.lastStart.abort();
    return this.inTurn(() => this.stopClient());
  }

  /** Overlapping restarts would leave two servers running. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change).catch((error: unknown) => {
      this.log.error(String(error));
      this.enter("stopped");
    });
    return this.lastChange;
  }

  private enter(state: Server["state"]): void {
    this.state = state;
    this.changed.fire();
  }

  private keepStatus(status: Status): void {
    const document = vscode.workspace.textDocuments.find(
      ({ uri }) => uri.toString() === status.uri,
    );
    if (document) this.statuses.set(document, status);
    this.changed.fire();
  }

  /** The program to run. If there is none that answers as abgram, the user is told why. */
  private async findProgram(signal: AbortSignal): Promise<string | undefined> {
    const setting = (
      vscode.workspace.getConfiguration().get<string | null>(PATH_SETTING) ?? ""
    ).trim();
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    const trustedFolder = vscode.workspace.isTrusted ? folder : undefined;
    const command = await findServer(setting, {
      home: os.homedir(),
      bundleFolder: this.bundleFolder,
      env: process.env,
      trustedFolder,
    });
    let problem = setting
      ? `Cannot run "${setting}".`
      : "abgram is not installed, or is not on PATH.";
    if (command !== null) {
      const cwd = trustedFolder && existsSync(trustedFolder) ? trustedFolder : undefined;
      const objection = await objectionTo(command, cwd, signal);
      if (objection === undefined) return command;
      problem = `"${setting || command}" does not work as abgram: ${objection}.`;
    }
    if (!signal.aborted) {
      this.log.error(problem);
      this.enter("stopped");
      void reportWrongPath(problem);
    }
    return undefined;
  }

  private async startClient(command: string): Promise<void> {
    this.log.info(`Starting ${command} lsp`);
    const client: LanguageClient = new LanguageClient(
      "abgram",
      "abgram",
      { command, args: ["lsp"] },
      {
        documentSelector: [
          { language: "abgram", scheme: "file" },
          { language: "abgram", scheme: "untitled" },
        ],
        middleware: {
          // For a large file the server gives tokens by range only. VS Code asks for those only
          // while it has no answer about the whole, and it counts null as one.
          async provideDocumentSemanticTokens(document, token, next) {
            const tokens = await next(document, token);
            if (!tokens) throw new vscode.CancellationError();
            return tokens;
          },
          // VS Code would put hints that an edit has overtaken at their old places in the new text.
          async provideInlayHints(document, range, token, next) {
            for (;;) {
              const { version } = document;
              const hints = await next(document, range, token);
              if (document.version === version || token.isCancellationRequested) return hints;
            }
          },
          window: {
            async showDocument({ uri }) {
              await showInOwnTab(client.protocol2CodeConverter.asUri(uri));
              return { success: true };
            },
          },
        },
        outputChannel: this.log,
      },
    );
    this.current = client;
    client.registerFeature(statusFeature);
    client.registerFeature(treebankFeature(client));
    client.onNotification(statusNotification, (status) => {
      this.keepStatus(status);
    });
    client.onDidChangeState(({ newState }) => {
      if (client !== this.current) return;
      if (newState === State.Starting) this.enter("starting");
      else this.enter(newState === State.Running ? "running" : "stopped");
    });
    // The client itself tells the user if this fails.
    await client.start();
  }

  private async stopClient(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    try {
      await client?.dispose();
    } catch (error) {
      // A crashed or stuck server must not prevent the next one from starting.
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    }
  }
}

async function reportWrongPath(problem: string): Promise<void> {
  const message = `${problem} Set ${PATH_SETTING} to the path of the abgram program.`;
  const choice = await vscode.window.showErrorMessage(message, "Open Settings", "Try Again");
  if (choice === "Open Settings") {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("abgram.restartServer");
  }
}
