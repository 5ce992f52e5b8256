import * as vscode from "vscode";
import { DerivationSource } from "./derivation";
import { importFile } from "./import";
import { LexiconSource } from "./lexicon";
import { type PageSource, showPage } from "./page";
import { PATH_SETTING, Server } from "./server";
import { showStatus } from "./status";
import { isServed, Subject, TREEBANKS_SETTING } from "./subject";

const PANEL = "abgram.derivationPanel";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("abgram", { log: true });
  const server = new Server(log, context.asAbsolutePath("dist/bin"));
  running = server;
  // A treebank has no language to be activated by, so any file activates the extension, and most start nothing.
  const startIfNeeded = () => {
    if (server.isWanted || !vscode.workspace.textDocuments.some(isServed)) return;
    void server.restart();
  };
  const follow = () => {
    if (server.isWanted) void server.restart();
    else startIfNeeded();
  };
  context.subscriptions.push(
    log,
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.commands.registerCommand("abgram.import", (file?: vscode.Uri) =>
      importFile(server, log, file),
    ),
    vscode.commands.registerCommand("abgram.restartServer", () => server.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(follow),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if ([PATH_SETTING, TREEBANKS_SETTING].some((name) => change.affectsConfiguration(name)))
        follow();
    }),
    vscode.commands.registerCommand("abgram.showLog", () => {
      log.show();
    }),
    registerViews(server, context),
  );
  startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function registerViews(server: Server, context: vscode.ExtensionContext): vscode.Disposable {
  const { extensionUri: extension, workspaceState } = context;
  const { commands, window } = vscode;
  const subject = new Subject();
  const derivation = new DerivationSource(server, subject);

  const registerView = <Answer>(id: string, source: PageSource<Answer>) =>
    window.registerWebviewViewProvider(id, {
      resolveWebviewView(view) {
        showPage(view, source, extension);
        const remember = () => workspaceState.update(`${id}.visible`, view.visible);
        view.onDidChangeVisibility(remember);
        view.onDidDispose(() => workspaceState.update(`${id}.visible`, false));
        void remember();
      },
    });

  // The views are offered only once there is a corpus. By then VS Code has restored the side bar without them.
  const wereVisible = ["abgram.lexicon", "abgram.derivation"].filter((id) =>
    workspaceState.get(`${id}.visible`),
  );
  const firstStart = server.onDidChange(async () => {
    firstStart.dispose();
    await commands.executeCommand("setContext", "abgram.active", true);
    for (const id of wereVisible)
      await commands.executeCommand(`${id}.focus`, { preserveFocus: true });
  });

  let widePanel: vscode.WebviewPanel | undefined;
  const adoptPanel = (panel: vscode.WebviewPanel) => {
    widePanel = panel;
    panel.onDidDispose(() => (widePanel = undefined));
    showPage(panel, derivation, extension);
  };
  const openDerivationBeside = () => {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    if (widePanel) widePanel.reveal(undefined, true);
    else adoptPanel(window.createWebviewPanel(PANEL, "Derivation", place));
  };

  return vscode.Disposable.from(
    subject,
    firstStart,
    showStatus(server, subject),
    registerView("abgram.lexicon", new LexiconSource(server, subject)),
    registerView("abgram.derivation", derivation),
    window.registerWebviewPanelSerializer(PANEL, {
      deserializeWebviewPanel(panel) {
        adoptPanel(panel);
        return Promise.resolve();
      },
    }),
    commands.registerCommand("abgram.showLexicon", () =>
      commands.executeCommand("abgram.lexicon.focus"),
    ),
    commands.registerCommand("abgram.showDerivation", () =>
      commands.executeCommand("abgram.derivation.focus", { preserveFocus: true }),
    ),
    commands.registerCommand("abgram.openDerivationBeside", openDerivationBeside),
    commands.registerCommand("abgram.copyDerivation", () => derivation.copy()),
    commands.registerCommand("abgram.nextReading", () => derivation.turn(1)),
    commands.registerCommand("abgram.previousReading", () => derivation.turn(-1)),
  );
}
