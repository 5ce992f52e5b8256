// One tooltip, with the diagnostics at a place, their fixes, and what is known of the place.
import {
  activateHover,
  closeHoverTooltips,
  type EditorView,
  hasHoverTooltips,
  hoverTooltip,
  type Tooltip,
} from "@codemirror/view";
import type { Engine } from "../engine/engine";
import type { Block, Diagnostic, Remark } from "../engine/protocol";
import { button, element, prose } from "../ui/dom";
import { diagnosticsIn } from "./diagnostics";
import { apply, goTo, lineAt } from "./navigation";

/** The longest delay that a timer takes. */
const NEVER = 2 ** 31 - 1;

function links(view: EditorView, remarks: Remark[]): HTMLElement {
  const items = remarks.map(({ from, message }) => {
    const link = button("link", [`line ${lineAt(view.state.doc, from).number}`], () => {
      goTo(view, from);
    });
    return element("li", "", link, ": ", ...prose(message));
  });
  return element("ul", "", ...items);
}

function drawBlock(view: EditorView, block: Block): HTMLElement {
  if ("code" in block) return element("pre", "code", block.code);
  if ("picture" in block) return element("pre", "picture", block.picture);
  if ("links" in block) return links(view, block.links);
  return element("p", "", ...prose(block.paragraph));
}

function drawDiagnostic(view: EditorView, diagnostic: Diagnostic, fixes: Node): HTMLElement {
  const { severity, message, related } = diagnostic;
  const text = element("p", "", ...prose(message));
  return element("div", `diagnostic ${severity}`, text, fixes, links(view, related));
}

function draw(engine: Engine, view: EditorView, found: Diagnostic[], blocks: Block[]) {
  const closing = new AbortController();
  const text = view.state.doc;
  const drawn = found.map((diagnostic) => {
    const fixes = element("div", "fixes");
    const span = { from: diagnostic.from, to: diagnostic.from };
    const asked = engine.ask({ kind: "actions", span, refactorings: false }, closing.signal);
    void asked.then((actions = []) => {
      for (const { title, changes } of actions.filter((it) => it.fixes === diagnostic.code)) {
        fixes.append(
          button("", [title], () => {
            apply(view, text, changes);
          }),
        );
      }
    });
    return drawDiagnostic(view, diagnostic, fixes);
  });
  const dom = element("div", "hover", ...drawn, ...blocks.map((block) => drawBlock(view, block)));
  dom.role = "status";
  const destroy = () => {
    closing.abort();
  };
  return { dom, destroy };
}

export function hover(engine: Engine) {
  async function source(view: EditorView, position: number, side: number): Promise<Tooltip | null> {
    const line = view.state.doc.lineAt(position);
    const at = side < 0 && position > line.from ? position - 1 : position;
    const answer = await engine.ask({ kind: "hover", at });
    if (answer === undefined) return null;
    const found = diagnosticsIn(view.state, { from: at, to: at });
    const blocks = answer?.blocks ?? [];
    const span = blocks.length > 0 ? answer : found[0];
    if (!span) return null;
    return { pos: span.from, end: span.to, create: () => draw(engine, view, found, blocks) };
  }
  // A tap leaves a pointer resting on the text, but is only meant to move the cursor.
  const hoverTime = matchMedia("(hover: none)").matches ? NEVER : 300;
  return hoverTooltip(source, { hideOnChange: true, hoverTime });
}

/** The hover of the cursor's place. At the end of a word, that is the word's. */
export function explain(view: EditorView): boolean {
  const { from } = view.state.selection.main;
  const isAtEnd = /^[\s)]?$/.test(view.state.sliceDoc(from, from + 1));
  activateHover(view, from, isAtEnd ? -1 : 1, {
    until: ({ docChanged, selection }) => docChanged || selection !== undefined,
  });
  return true;
}

export function closeHover(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}

export function explainNextProblem(view: EditorView): boolean {
  const { doc, selection } = view.state;
  const all = diagnosticsIn(view.state, { from: 0, to: doc.length });
  const problems = all.filter(({ severity }) => severity !== "hint");
  const next = problems.find(({ from }) => from > selection.main.from) ?? problems[0];
  if (!next) return false;
  goTo(view, next.from);
  return explain(view);
}
