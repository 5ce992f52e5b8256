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
import { button, element, prose, sentence } from "../ui/dom";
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

function frame(...children: Node[]): HTMLElement {
  const dom = element("div", "hover", ...children);
  dom.role = "status";
  return dom;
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
  const dom = frame(...drawn, ...blocks.map((block) => drawBlock(view, block)));
  const destroy = () => {
    closing.abort();
  };
  return { dom, destroy };
}

/** The hover of a failing check says why it fails, and so does its warning. */
function repeats(block: Block, found: Diagnostic[]): boolean {
  const said = found.map(({ message }) => sentence(message.join("")));
  return "paragraph" in block && said.includes(block.paragraph.join(""));
}

function advice(pos: number): Tooltip {
  const text = element("p", "", "Put the cursor on a word, a mark or a type to have it explained.");
  return { pos, create: () => ({ dom: frame(text) }) };
}

export class Hovers {
  /** CodeMirror drops a promised tooltip at any update, even of the focus. So `explain` gives none. */
  #ready: Tooltip | undefined;

  readonly extension = hoverTooltip(
    (view, at, side) => this.#ready ?? this.#ask(view, at, side).then((tooltip) => tooltip ?? null),
    {
      hideOnChange: true,
      // A tap leaves a pointer resting on the text, but is only meant to move the cursor.
      hoverTime: matchMedia("(hover: none)").matches ? NEVER : 300,
    },
  );

  constructor(readonly engine: Engine) {}

  /** The hover of the cursor's place. At the end of a word, that is the word's. */
  async explain(view: EditorView): Promise<void> {
    const { doc, selection } = view.state;
    const { from } = selection.main;
    const side = /^[\s)]?$/.test(doc.sliceString(from, from + 1)) ? -1 : 1;
    const tooltip = await this.#ask(view, from, side);
    if (tooltip === undefined || !view.state.selection.eq(selection)) return;
    this.#ready = tooltip ?? advice(from);
    activateHover(view, from, side);
    this.#ready = undefined;
  }

  async explainAt(view: EditorView, offset: number): Promise<void> {
    goTo(view, offset);
    await this.explain(view);
  }

  async explainNextProblem(view: EditorView): Promise<void> {
    const { doc, selection } = view.state;
    const all = diagnosticsIn(view.state, { from: 0, to: doc.length });
    const problems = all.filter(({ severity }) => severity !== "hint");
    const next = problems.find(({ from }) => from > selection.main.from) ?? problems[0];
    if (next) await this.explainAt(view, next.from);
  }

  /** As with the engine, `undefined` means that the text has changed or the worker has failed. */
  async #ask(view: EditorView, position: number, side: number) {
    const line = view.state.doc.lineAt(position);
    const at = side < 0 && position > line.from ? position - 1 : position;
    const answer = await this.engine.ask({ kind: "hover", at });
    if (answer === undefined) return undefined;
    const found = diagnosticsIn(view.state, { from: at, to: at });
    const blocks = (answer?.blocks ?? []).filter((block) => !repeats(block, found));
    const span = blocks.length > 0 ? answer : found[0];
    if (!span) return null;
    return { pos: span.from, end: span.to, create: () => draw(this.engine, view, found, blocks) };
  }
}

export function closeHover(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}
