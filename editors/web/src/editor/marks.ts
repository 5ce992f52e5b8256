// The colours of tokens, and the types that are shown in the text.
import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Marks, Span } from "../engine/protocol";
import { element } from "../ui/dom";

class Hint extends WidgetType {
  constructor(readonly label: string) {
    super();
  }

  override eq(other: Hint): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    const hint = element("bdi", this.label.startsWith("=") ? "inlay apart" : "inlay", this.label);
    hint.ariaHidden = "true";
    return hint;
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

function colour(tokens: Marks["tokens"], span: Span): StateEffect<unknown> {
  const colours = tokens.map(([{ from, to }, kind]) =>
    Decoration.mark({ class: `token-${kind}` }).range(from, to),
  );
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

export function showHints({ hints }: Marks): StateEffect<unknown> {
  const widgets = hints.map(([offset, label]) =>
    Decoration.widget({ widget: new Hint(label), side: 1 }).range(offset),
  );
  return setHints.of(Decoration.set(widgets, true));
}
