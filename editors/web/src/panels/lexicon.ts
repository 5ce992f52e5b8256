import type { EditorView } from "@codemirror/view";
import { mountLexicon } from "../../../views/lexicon";
import type { Selection } from "../../../views/protocol";
import { goTo, offsetOf } from "../editor/navigation";
import type { Engine } from "../engine/engine";
import { refresher } from "./panel";

export function lexiconPanel(root: HTMLElement, engine: Engine, editor: EditorView) {
  let selection: Selection | undefined;
  const refresh = refresher(root, async () => {
    const answer = selection && (await engine.ask({ kind: "lexicon", selection }));
    if (!answer) return;
    view.show({ answer });
    view.setStale(answer.searching ? "A search is running." : null);
  });
  const view = mountLexicon(root, {
    select(wanted) {
      // The first selection comes before there is a text.
      const isFirst = selection === undefined;
      selection = wanted;
      if (!isFirst) refresh();
    },
    jump({ range }) {
      goTo(editor, offsetOf(editor.state.doc, range.start));
    },
  });
  const clear = () => {
    view.show({ note: "" });
  };
  return { ...view, refresh, clear };
}
