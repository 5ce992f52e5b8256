import * as vscode from "vscode";
import type { LanguageClient, Range } from "vscode-languageclient/node";
import type { Derivation } from "../../views/protocol";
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
  private readonly turned = new vscode.EventEmitter<void>();
  protected readonly ownTrigger = vscode.window.onDidChangeTextEditorSelection;
  /** The statement that was last drawn, and which of its readings. */
  private shown: { uri: vscode.Uri; range: Range; reading: number } | undefined;

  override get triggers(): vscode.Event<unknown>[] {
    return [...super.triggers, this.turned.event];
  }

  protected async ask(
    client: LanguageClient,
    editor: vscode.TextEditor,
  ): Promise<Derivation | null> {
    const { document, selection } = editor;
    const { line } = selection.active;
    const { shown } = this;
    const isSame =
      shown?.uri === document.uri && shown.range.start.line <= line && line <= shown.range.end.line;
    const answer = await client.sendRequest(derivationRequest, {
      ...client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active),
      reading: isSame ? shown.reading : 0,
    });
    // A turn while the answer was awaited is newer than it.
    if (this.shown === shown) {
      this.shown = answer
        ? { uri: document.uri, range: answer.range, reading: answer.reading }
        : undefined;
    }
    return answer;
  }

  override async onMessage(message: PageMessage): Promise<void> {
    if (message.kind === "turn") await this.turn(message.by);
  }

  /** Goes to a later or an earlier reading, and from the last to the first. */
  async turn(by: number): Promise<void> {
    const content = await this.content();
    if ("note" in content || !this.shown || content.answer.readings < 2) return;
    const { readings } = content.answer;
    this.shown = { ...this.shown, reading: (this.shown.reading + by + readings) % readings };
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
