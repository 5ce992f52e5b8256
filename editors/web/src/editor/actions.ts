// Fixes and other changes at the cursor.
import { type EditorView, showDialog } from "@codemirror/view";
import type { Engine } from "../engine/engine";
import { Refusal } from "../engine/thread";
import { sentence } from "../ui/dom";
import { type Entry, type Item, Menu } from "../ui/menu";
import { notify } from "../ui/notices";
import { closeHover } from "./hover";
import { apply } from "./navigation";

export class Actions {
  readonly #menu = new Menu("Actions");

  /** `further` is on the menu wherever the cursor is. */
  constructor(
    readonly engine: Engine,
    readonly further: Item[],
  ) {}

  async open(view: EditorView): Promise<void> {
    closeHover(view);
    const frame = view.scrollDOM.getBoundingClientRect();
    const cursor = view.coordsAtPos(view.state.selection.main.head);
    const isInSight = cursor && frame.top <= cursor.top && cursor.bottom <= frame.bottom;
    const anchor = isInSight ? cursor : { left: frame.left, top: frame.top, bottom: frame.top };
    await this.#menu.open(anchor, (signal) => this.#entries(view, signal));
  }

  async rename(view: EditorView): Promise<void> {
    const text = view.state.doc;
    const at = view.state.selection.main.from;
    const span = await this.engine.ask({ kind: "renamed", at });
    if (span === null) notify("text", { message: "Put the cursor on a word or a name to rename." });
    if (!span) return;
    const old = text.sliceString(span.from, span.to);
    const input = { type: "text", value: old, spellcheck: "false", autocapitalize: "off" };
    const label = `Rename “${old}” to`;
    const dialog = showDialog(view, { label, input, submitLabel: "Rename", focus: true });
    const name = (await dialog.result)?.querySelector("input")?.value;
    if (name === undefined || name === old || view.state.doc !== text) return;
    try {
      apply(view, text, (await this.engine.ask({ kind: "rename", at, name })) ?? []);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify("text", { message: `Nothing was renamed. ${sentence(error.message)}`, isFault: true });
    }
  }

  async #format(view: EditorView): Promise<void> {
    const text = view.state.doc;
    apply(view, text, (await this.engine.ask({ kind: "format" })) ?? []);
  }

  async #entries(view: EditorView, signal: AbortSignal): Promise<Entry[]> {
    const text = view.state.doc;
    const { from, to } = view.state.selection.main;
    const [renamed, actions = []] = await Promise.all([
      this.engine.ask({ kind: "renamed", at: from }),
      this.engine.ask({ kind: "actions", span: { from, to }, refactorings: true }, signal),
    ]);
    const [fixes, others]: [Item[], Item[]] = [[], []];
    for (const action of actions) {
      const run = () => {
        apply(view, text, action.changes);
      };
      (action.fixes === null ? others : fixes).push({ label: action.title, run });
    }
    if (renamed) {
      const label = `Rename “${text.sliceString(renamed.from, renamed.to)}”…`;
      others.push({ label, detail: "F2", run: () => this.rename(view) });
    }
    return [
      ...(fixes.length > 0 ? ["Fixes", ...fixes] : []),
      ...(others.length > 0 ? ["At the cursor", ...others] : []),
      "The whole text",
      { label: "Tidy the layout", run: () => this.#format(view) },
      ...this.further,
    ];
  }
}
