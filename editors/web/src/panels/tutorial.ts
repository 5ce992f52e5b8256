// The words of a step of the tutorial, beside its text.
import type { EditorView } from "@codemirror/view";
import { built } from "../built";
import { goTo } from "../editor/navigation";
import { stepAddress } from "../texts/addresses";
import { button, element } from "../ui/dom";

function append(editor: EditorView, example: string): void {
  const { doc } = editor.state;
  const insert = doc.line(doc.lines).length > 0 ? `\n${example}` : example;
  editor.dispatch({ changes: { from: doc.length, insert } });
  goTo(editor, editor.state.doc.length - 1);
}

function link(index: number, label: string): HTMLElement[] {
  if (!built.steps[index]) return [];
  const anchor = element("a", "", label);
  anchor.href = stepAddress(index);
  return [anchor];
}

/** Says whether there is such a step. */
export function showStep(root: HTMLElement, editor: EditorView, index: number): boolean {
  const step = built.steps[index];
  if (!step) return false;
  // It is the project's own docs/tutorial.md.
  root.innerHTML = step.html;
  const [first, ...later] = root.querySelectorAll(".language-abgram");
  first?.parentElement?.after(element("p", "aside", "This is now at the end of the text."));
  for (const example of later) {
    const add = button("", ["Add this to the text"], () => {
      append(editor, example.textContent);
    });
    example.parentElement?.after(add);
  }
  root.prepend(element("h2", "", step.title));
  root.append(
    element("p", "aside", "Fixes and other choices are under Actions, below the text."),
    element("nav", "", ...link(index - 1, "‹ Back"), ...link(index + 1, "Next step ›")),
  );
  root.scrollTo(0, 0);
  return true;
}
