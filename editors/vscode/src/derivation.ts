import * as vscode from "vscode";
import type { DerivationContent } from "./messages";
import type { PageSource } from "./page";
import { type Derivation, derivationRequest } from "./protocol";
import type { Server } from "./server";
import type { Subject } from "./subject";

const FORMATS = [
  { label: "Text", field: "text" },
  { label: "LaTeX", field: "latex" },
  { label: "SVG", field: "svg" },
] as const;

export class DerivationSource implements PageSource<Derivation> {
  readonly script = "derivation";
  readonly triggers: vscode.Event<unknown>[];

  constructor(
    private readonly server: Server,
    private readonly subject: Subject,
  ) {
    this.triggers = [
      server.onDidChange,
      subject.onDidChange,
      vscode.window.onDidChangeTextEditorSelection,
    ];
  }

  async content(): Promise<DerivationContent> {
    const { editor } = this.subject;
    if (!editor) return { note: "Open an .abg file to see its derivations." };
    const { client } = this.server;
    if (!client) return { note: this.server.absence };
    const answer = await client.sendRequest(
      derivationRequest,
      client.code2ProtocolConverter.asTextDocumentPositionParams(
        editor.document,
        editor.selection.active,
      ),
    );
    return answer ? { answer } : { note: "Put the cursor on a sample or a check." };
  }

  /** Asks for a format, and puts the derivation under the cursor on the clipboard. */
  async copy(): Promise<void> {
    const content = await this.content();
    if ("note" in content || content.answer.text === null) {
      const why = "note" in content ? content.note : "This line has no derivation.";
      void vscode.window.showInformationMessage(why);
      return;
    }
    const format = await vscode.window.showQuickPick(FORMATS, { title: "Copy the derivation as" });
    const picture = format && content.answer[format.field];
    if (picture) await vscode.env.clipboard.writeText(picture);
  }
}
