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

/** Where the cursor is when a text opens, and what is scrolled to. */
interface Opening {
  anchor: number;
  top: number;
}

const LINES_IN_SIGHT = 20;
const LINES_SEARCHED = 5_000;

/** A check or a sample, which has a derivation to show. */
export function firstPlace(text: Text): Opening {
  const start = (lines: number) => text.sliceString(0, text.line(Math.min(text.lines, lines)).to);
  const inSight = start(LINES_IN_SIGHT);
  // An imported treebank may begin with hundreds of types for punctuation.
  const sample = /^[^#%\n].* [<>] /m.exec(start(LINES_SEARCHED))?.index ?? 0;
  if (sample > inSight.length && !/^[#?]/m.test(inSight)) return { anchor: sample, top: sample };
  return { anchor: (/^\?/m.exec(inSight) ?? /^[^#%\s]/m.exec(inSight))?.index ?? 0, top: 0 };
}

/** What a step of the tutorial is about. */
export function lastLine(text: Text): Opening {
  const { from } = text.line(Math.max(1, text.lines - 1));
  return { anchor: from, top: from };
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
