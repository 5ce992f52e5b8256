import * as vscode from "vscode";

export const TREEBANKS_SETTING = "abgram.treebanks.enabled";

/** Chosen by name, so that their language stays with whatever extension has it. */
export const TREEBANKS = { scheme: "file", pattern: "**/*.{conllu,conllup,conll}" };

export function isTreebank(document: vscode.TextDocument): boolean {
  return vscode.languages.match(TREEBANKS, document) > 0;
}

export function servesTreebanks(): boolean {
  return vscode.workspace.getConfiguration().get(TREEBANKS_SETTING, true);
}

export function isServed(document: vscode.TextDocument): boolean {
  return document.languageId === "abgram" || (isTreebank(document) && servesTreebanks());
}

export function showsCorpus(editor: vscode.TextEditor | undefined): editor is vscode.TextEditor {
  return editor !== undefined && isServed(editor.document);
}

/** A preview would take the place of the file that led here, whose checks would no longer be run. */
export async function showInOwnTab(
  uri: vscode.Uri,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  await vscode.window.showTextDocument(uri, { ...options, preview: false });
}

/** The editor that the views are about. It stays while the focus is on something else. */
export class Subject implements vscode.Disposable {
  editor: vscode.TextEditor | undefined;
  /** By `performance.now()`. */
  lastEdit = -Infinity;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly edited = new vscode.EventEmitter<void>();
  readonly onDidEdit = this.edited.event;
  private readonly listeners: vscode.Disposable[];

  constructor() {
    const update = () => {
      this.update();
    };
    this.listeners = [
      vscode.window.onDidChangeActiveTextEditor(update),
      vscode.window.onDidChangeVisibleTextEditors(update),
      // Also sent when a document's language is changed.
      vscode.workspace.onDidOpenTextDocument(update),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document !== this.editor?.document || contentChanges.length === 0) return;
        this.lastEdit = performance.now();
        this.edited.fire();
      }),
    ];
    update();
  }

  private update(): void {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const current = visibleTextEditors.find((editor) => editor === this.editor);
    const editor = [activeTextEditor, current, ...visibleTextEditors].find(showsCorpus);
    if (editor === this.editor) return;
    this.editor = editor;
    this.changed.fire();
  }

  dispose(): void {
    vscode.Disposable.from(this.changed, this.edited, ...this.listeners).dispose();
  }
}
