import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { PageSource } from "./page";
import { type Derivation, derivationRequest } from "./protocol";

const FORMATS = [
  { label: "Text", field: "text" },
  { label: "LaTeX", field: "latex" },
  { label: "SVG", field: "svg" },
] as const;

export class DerivationSource extends PageSource<Derivation> {
  readonly script = "derivation";
  protected readonly ownTrigger = vscode.window.onDidChangeTextEditorSelection;
  protected readonly noAnswer = "Put the cursor on a sample or a check.";

  protected ask(client: LanguageClient, editor: vscode.TextEditor): Promise<Derivation | null> {
    return client.sendRequest(
      derivationRequest,
      client.code2ProtocolConverter.asTextDocumentPositionParams(
        editor.document,
        editor.selection.active,
      ),
    );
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
