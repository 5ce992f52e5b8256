// Whether a line is being typed, by the rules that docs/server.md gives for any editor.
import type { ViewUpdate } from "@codemirror/view";

/** A silence this long is a pause. */
export const PAUSE = 700;
/** The most characters of a keystroke, which may bring a closing bracket. */
const STROKE = 3;

function isKey({ changes, startState, state }: ViewUpdate): boolean {
  let [removed, added] = [0, 0];
  changes.iterChangedRanges((oldFrom, oldTo, from, to) => {
    removed += oldTo - oldFrom;
    added += to - from;
  });
  const isWithinLine = startState.doc.lines === state.doc.lines;
  return isWithinLine && (removed === 0 || added === 0) && removed + added <= STROKE;
}

export class Typing {
  #lastKey: { line: number; time: number } | undefined;
  #isTyping = false;

  /** The number of the line that is being typed. */
  get line(): number | undefined {
    const last = this.#lastKey;
    return this.#isTyping && last && performance.now() < last.time + PAUSE ? last.line : undefined;
  }

  note(update: ViewUpdate): void {
    const line = update.state.doc.lineAt(update.state.selection.main.head).number;
    const last = this.#lastKey;
    if (update.docChanged && isKey(update)) {
      const time = performance.now();
      // One key in a finished line may be the whole edit. It takes a second to make typing.
      const isSecond = last?.line === line && time < last.time + PAUSE;
      this.#isTyping = isSecond || update.startState.doc.line(line).text.trim() === "";
      this.#lastKey = { line, time };
    } else if (update.docChanged || last?.line !== line) {
      this.#lastKey = undefined;
    }
  }
}
