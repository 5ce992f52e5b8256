import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Derivation } from "../../views/protocol";
import { Readings } from "../../views/readings";
import type { PageMessage } from "./messages";
import { PageSource } from "./page";
import { derivationRequest } from "./protocol";

const FORMATS = [
  { label: "Text", field: "text" },
  { label: "LaTeX", field: "latex" },
  { label: "SVG", field: "svg" },
] as const;

export class DerivationSource extends PageSource<Derivation> {
  readonly script = "derivation";
  protected readonly noAnswer = "Put the cursor on a sample or a check.";
  protected readonly pause = 0;
  private readonly turned = new vscode.EventEmitter<void>();
  protected readonly ownTrigger = vscode.window.onDidChangeTextEditorSelection;
  private readonly readings = new Readings();

  override get triggers(): vscode.Event<unknown>[] {
    return [...super.triggers, this.turned.event];
  }

  protected ask(client: LanguageClient, editor: vscode.TextEditor): Promise<Derivation | null> {
    const { document, selection } = editor;
    const at = client.code2ProtocolConverter.asTextDocumentPositionParams(
      document,
      selection.active,
    );
    return this.readings.ask(at.textDocument.uri, at.position.line, (reading) =>
      client.sendRequest(derivationRequest, { ...at, reading }),
    );
  }

  override async onMessage(message: PageMessage): Promise<void> {
    if (message.kind === "turn") await this.turn(message.by);
  }

  /** Goes to a later or an earlier reading, and from the last to the first. */
  async turn(by: number): Promise<void> {
    // The cursor may have moved while no view was open.
    await this.content();
    this.readings.turn(by);
    this.turned.fire();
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
