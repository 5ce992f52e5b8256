import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Content } from "../../views/view";
import type { ExtensionMessage, PageMessage } from "./messages";
import type { Server } from "./server";
import { isTreebank, type Subject } from "./subject";

const EDITED = "Out of date: catching up…";

/** What a page asks the server about the subject. */
export abstract class PageSource<Answer> {
  /** The script in webview/ that draws the page. */
  abstract readonly script: string;
  /** Besides the server and the subject, what may change the answer. */
  protected abstract readonly ownTrigger: vscode.Event<unknown>;
  protected abstract readonly noAnswer: string;
  /** The milliseconds without an edit that it waits for, so that a large answer does not slow the typing. */
  protected abstract readonly pause: number;

  constructor(
    protected readonly server: Server,
    readonly subject: Subject,
  ) {}

  protected abstract ask(client: LanguageClient, editor: vscode.TextEditor): Promise<Answer | null>;

  onMessage?(message: PageMessage): Promise<void>;

  get triggers(): vscode.Event<unknown>[] {
    return [this.server.onDidChange, this.subject.onDidChange, this.ownTrigger];
  }

  /** Why even an answer that has just come is not yet that for the present text. */
  get staleness(): string | null {
    const document = this.subject.editor?.document;
    const status = document && this.server.statusOf(document);
    if (!status) return null;
    if (status.searching && !isTreebank(document)) return "Provisional: a search is running.";
    return status.searching || status.version !== document.version ? EDITED : null;
  }

  async untilPause(): Promise<void> {
    const remaining = () => this.subject.lastEdit + this.pause - performance.now();
    while (remaining() > 0) await sleep(remaining());
  }

  async content(): Promise<Content<Answer>> {
    const { editor } = this.subject;
    if (!editor) return { note: "Open an .abg or .conllu file." };
    const { client } = this.server;
    if (!client) return { note: this.server.absence };
    const answer = await this.ask(client, editor);
    return answer === null ? { note: this.noAnswer } : { answer };
  }
}

/** Keeps a webview's page up to date, for as long as it exists. */
export function showPage<Answer>(
  host: vscode.WebviewView | vscode.WebviewPanel,
  source: PageSource<Answer>,
  extension: vscode.Uri,
): void {
  const { webview } = host;
  const folder = vscode.Uri.joinPath(extension, "dist", "webview");
  const address = (file: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, file)).toString();

  let disposed = false;
  const send = async (message: ExtensionMessage<Answer>) => {
    if (!disposed) await webview.postMessage(message);
  };
  const refresh = oneAtATime(async () => {
    await source.untilPause();
    if (disposed || !host.visible) return;
    await send({ stale: source.staleness ?? "Loading…" });
    const content = await source.content().catch((error: unknown) => ({ note: String(error) }));
    await send({ content });
    await send({ stale: source.staleness });
  });

  const visibility: vscode.Event<unknown> =
    "onDidChangeVisibility" in host ? host.onDidChangeVisibility : host.onDidChangeViewState;
  const listeners = vscode.Disposable.from(
    ...[visibility, ...source.triggers].map((event) => event(refresh)),
    source.subject.onDidEdit(() => send({ stale: source.staleness })),
    webview.onDidReceiveMessage(async (message: PageMessage) => {
      await source.onMessage?.(message);
      refresh();
    }),
  );
  host.onDidDispose(() => {
    disposed = true;
    listeners.dispose();
  });

  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  const policy = `default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}`;
  webview.html = `<!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${address("style.css")}">
      </head>
      <body><script src="${address(`${source.script}.js`)}"></script></body>
    </html>`;
}

/** However many calls come while the job runs, it runs once more. */
function oneAtATime(job: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let queued = false;
  return () => {
    if (queued) return;
    queued = true;
    last = last
      .then(() => {
        queued = false;
        return job();
      })
      .catch(console.error);
  };
}
