import type { EditorView } from "@codemirror/view";
import { mountDerivation } from "../../../views/derivation";
import type { Derivation } from "../../../views/protocol";
import { Readings } from "../../../views/readings";
import type { Engine } from "../engine/engine";
import { refresher } from "./panel";

export class DerivationPanel {
  readonly #readings = new Readings();
  readonly refresh: () => void;
  readonly clear: () => void;

  constructor(
    root: HTMLElement,
    readonly engine: Engine,
    readonly editor: EditorView,
  ) {
    const view = mountDerivation(root, {
      turn: (by) => {
        this.#readings.turn(by);
        this.refresh();
      },
    });
    this.clear = () => {
      view.show({ note: "" });
    };
    this.refresh = refresher(root, async () => {
      const text = editor.state.doc;
      const answer = await this.ask();
      if (editor.state.doc !== text) return;
      const note = engine.hasStopped
        ? "abgram has stopped."
        : "Put the cursor on a sample or a check.";
      view.show(answer ? { answer } : { note });
    });
  }

  /** The derivation at the cursor. */
  ask(): Promise<Derivation | null> {
    const { doc, selection } = this.editor.state;
    const at = selection.main.head;
    return this.#readings.ask("text", doc.lineAt(at).number - 1, async (reading) => {
      return (await this.engine.ask({ kind: "derivation", at, reading })) ?? null;
    });
  }
}
