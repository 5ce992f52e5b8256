import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { PageMessage } from "./messages";
import { PageSource } from "./page";
import { type Entry, type Lexicon, lexiconRequest } from "./protocol";

export class LexiconSource extends PageSource<Lexicon> {
  readonly script = "lexicon";
  protected readonly ownTrigger = vscode.workspace.onDidChangeConfiguration;
  protected readonly noAnswer = "This document has no lexicon.";
  private query = "";

  protected ask(client: LanguageClient, editor: vscode.TextEditor): Promise<Lexicon | null> {
    return client.sendRequest(lexiconRequest, {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(editor.document),
      query: this.query,
      limit: vscode.workspace.getConfiguration("abgram").get<number>("lexicon.limit"),
    });
  }

  override async onMessage(message: PageMessage): Promise<void> {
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
