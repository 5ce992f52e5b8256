// Moving the cursor, and changing the text for the user.
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Position } from "../../../views/protocol";
import type { Change } from "../engine/protocol";

/** A place in an answer may be past the end of a text that has been edited since. */
export const lineAt = (text: Text, offset: number) => text.lineAt(Math.min(offset, text.length));

export function offsetOf(text: Text, { line, character }: Position): number {
  const { from, to } = text.line(Math.min(line + 1, text.lines));
  return Math.min(from + character, to);
}

export function goTo(view: EditorView, offset: number): void {
  const anchor = Math.min(offset, view.state.doc.length);
  const effects = EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 80 });
  view.dispatch({ selection: { anchor }, effects });
  view.focus();
}

/** Makes changes to the text that they were worked out for, and to no other. */
export function apply(view: EditorView, text: Text, changes: Change[]): void {
  if (view.state.doc === text) view.dispatch({ changes, userEvent: "action" });
  view.focus();
}
