import * as vscode from "vscode";
import type { LexiconContent, PageMessage } from "./messages";
import type { PageSource } from "./page";
import { type Entry, type Lexicon, lexiconRequest } from "./protocol";
import type { Server } from "./server";
import type { Subject } from "./subject";

export class LexiconSource implements PageSource<Lexicon> {
  readonly script = "lexicon";
  readonly triggers: vscode.Event<unknown>[];
  private query = "";

  constructor(
    private readonly server: Server,
    private readonly subject: Subject,
  ) {
    this.triggers = [
      server.onDidChange,
      subject.onDidChange,
      vscode.workspace.onDidChangeConfiguration,
    ];
  }

  async content(): Promise<LexiconContent> {
    const { editor } = this.subject;
    if (!editor) return { note: "Open an .abg file to see its lexicon." };
    const { client } = this.server;
    if (!client) return { note: this.server.absence };
    const answer = await client.sendRequest(lexiconRequest, {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(editor.document),
      query: this.query,
      limit: vscode.workspace.getConfiguration("abgram").get<number>("lexicon.limit"),
    });
    return answer ? { answer } : { note: "This document has no lexicon." };
  }

  async onMessage(message: PageMessage): Promise<void> {
    if (message.kind === "search") this.query = message.query;
    if (message.kind === "jump") await this.jump(message.location);
  }

  private async jump({ uri, range }: Entry["location"]): Promise<void> {
    const converter = this.server.client?.protocol2CodeConverter;
    if (!converter) return;
    await vscode.window.showTextDocument(converter.asUri(uri), {
      selection: converter.asRange(range),
      viewColumn: this.subject.editor?.viewColumn,
    });
  }
}
