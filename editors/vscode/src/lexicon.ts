import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Lexicon, Location, Selection } from "../../views/protocol";
import type { PageMessage } from "./messages";
import { PageSource } from "./page";
import { lexiconRequest } from "./protocol";
import { showInOwnTab } from "./subject";

export class LexiconSource extends PageSource<Lexicon> {
  readonly script = "lexicon";
  protected readonly ownTrigger = vscode.workspace.onDidChangeConfiguration;
  protected readonly noAnswer = "This document has no lexicon.";
  protected readonly pause = 350;
  private selection: Selection = {};

  protected ask(client: LanguageClient, editor: vscode.TextEditor): Promise<Lexicon | null> {
    return client.sendRequest(lexiconRequest, {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(editor.document),
      ...this.selection,
      limit: vscode.workspace.getConfiguration("abgram").get<number>("lexicon.limit"),
    });
  }

  override async onMessage(message: PageMessage): Promise<void> {
    if (message.kind === "search") this.selection = message.selection;
    if (message.kind === "jump") await this.jump(message.location);
  }

  private async jump({ uri, range }: Location): Promise<void> {
    const converter = this.server.client?.protocol2CodeConverter;
    if (!converter) return;
    await showInOwnTab(converter.asUri(uri), {
      selection: converter.asRange(range),
      viewColumn: this.subject.editor?.viewColumn,
    });
  }
}
