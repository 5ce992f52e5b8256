// The colours of tokens, and the types that are shown in the text.
import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Marks, Span } from "../engine/protocol";
import { element } from "../ui/dom";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

class Hint extends WidgetType {
  constructor(
    readonly label: string,
    readonly followsRightToLeft: boolean,
  ) {
    super();
  }

  override eq(other: Hint): boolean {
    return other.label === this.label && other.followsRightToLeft === this.followsRightToLeft;
  }

  toDOM(): HTMLElement {
    const hint = element("bdi", this.label.startsWith("=") ? "inlay apart" : "inlay", this.label);
    hint.ariaHidden = "true";
    // Without the mark, the type of a line's last word would stand beside its first.
    return this.followsRightToLeft ? element("span", "", hint, "\u200f") : hint;
  }

  /** So that a click on it moves the cursor. */
  override ignoreEvent(): boolean {
    return false;
  }
}

/** Replaces the colours within a span. */
const setColours = StateEffect.define<Span & { colours: Range<Decoration>[] }>();
const setHints = StateEffect.define<DecorationSet>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { changes, effects }) {
    let mapped = old.map(changes);
    for (const effect of effects) {
      if (!effect.is(setColours)) continue;
      const { from, to, colours } = effect.value;
      mapped = mapped.update({ add: colours, filter: () => false, filterFrom: from, filterTo: to });
    }
    return mapped;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const hints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { changes, effects, startState }) {
    let kept = old;
    // Those from an edit to the end of its line no longer have their places.
    changes.iterChangedRanges((from, to) => {
      const filterTo = startState.doc.lineAt(to).to;
      kept = kept.update({ filter: () => false, filterFrom: from, filterTo });
    });
    return effects.find((effect) => effect.is(setHints))?.value ?? kept.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const marks = [colours, hints];

/** CodeMirror compares the old marks with the new at each edit, which is quick if they are the same. */
const markOfKind = new Map<string, Decoration>();

function markOf(kind: string): Decoration {
  const mark = markOfKind.get(kind) ?? Decoration.mark({ class: `token-${kind}` });
  markOfKind.set(kind, mark);
  return mark;
}

function colour(tokens: Marks["tokens"], span: Span): StateEffect<unknown> {
  const colours = tokens.map(([{ from, to }, kind]) => markOf(kind).range(from, to));
  return setColours.of({ from: span.from, to: span.to, colours });
}

export function showColours({ tokens }: Marks): StateEffect<unknown> {
  return colour(tokens, { from: 0, to: Number.MAX_SAFE_INTEGER });
}

/** A line that does not parse has no tokens, and keeps the colours that it had. */
export function showColoursOfLine({ tokens }: Marks, line: Span): StateEffect<unknown>[] {
  const own = tokens.filter(([{ from }]) => line.from <= from && from < line.to);
  return own.length > 0 ? [colour(own, line)] : [];
}

export function showHints({ hints }: Marks, text: Text): StateEffect<unknown> {
  const widgets = hints.map(([offset, label]) => {
    const widget = new Hint(label, RIGHT_TO_LEFT.test(text.sliceString(offset - 1, offset)));
    return Decoration.widget({ widget, side: 1 }).range(offset);
  });
  return setHints.of(Decoration.set(widgets, true));
}
