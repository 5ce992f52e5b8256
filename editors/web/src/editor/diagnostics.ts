// Underlines, and the colour of a faulty line's number.
import { type EditorState, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutterLineClass,
} from "@codemirror/view";
import type { Diagnostic, Span } from "../engine/protocol";

export const showDiagnostics = StateEffect.define<Diagnostic[]>();

class FaultyLine extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

/** What is missing at a point is marked on the character beside it. */
function widened({ from, to }: Span, text: Text): Span {
  if (from < to) return { from, to };
  const line = text.lineAt(from);
  return from > line.from ? { from: from - 1, to } : { from, to: Math.min(to + 1, line.to) };
}

function mark(diagnostics: Diagnostic[], text: Text) {
  const underlines = diagnostics.flatMap((diagnostic) => {
    const { from, to } = widened(diagnostic, text);
    const style = `underline ${diagnostic.severity} code-${diagnostic.code}`;
    return from < to ? [Decoration.mark({ class: style, diagnostic }).range(from, to)] : [];
  });
  const lines = diagnostics
    .filter(({ severity }) => severity !== "hint")
    .map(({ from, severity }) => new FaultyLine(severity).range(text.lineAt(from).from));
  return { underlines: Decoration.set(underlines, true), lines: RangeSet.of(lines, true) };
}

export const diagnostics = StateField.define<{
  underlines: DecorationSet;
  lines: RangeSet<FaultyLine>;
}>({
  create: ({ doc }) => mark([], doc),
  update(old, { changes, effects, newDoc }) {
    const shown = effects.find((effect) => effect.is(showDiagnostics));
    if (shown) return mark(shown.value, newDoc);
    if (changes.empty) return old;
    return { underlines: old.underlines.map(changes), lines: old.lines.map(changes) };
  },
  provide: (field) => [
    EditorView.outerDecorations.from(field, ({ underlines }) => underlines),
    gutterLineClass.from(field, ({ lines }) => lines),
  ],
});

/** Those that touch the span, where they now are. */
export function diagnosticsIn(state: EditorState, span: Span): Diagnostic[] {
  const found: Diagnostic[] = [];
  state.field(diagnostics).underlines.between(span.from, span.to, (from, to, { spec }) => {
    found.push({ ...(spec as { diagnostic: Diagnostic }).diagnostic, from, to });
  });
  return found.sort((a, b) => a.from - b.from);
}
