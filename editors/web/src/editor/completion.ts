import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Engine } from "../engine/engine";

export function completion(engine: Engine) {
  async function source(context: CompletionContext): Promise<CompletionResult | null> {
    const answer = await engine.ask({ kind: "complete", at: context.pos });
    if (!answer) return null;
    const typed = context.state.sliceDoc(answer.from, context.pos);
    const addsNothing = typed === "" || answer.options.every(({ label }) => label === typed);
    // The options are already chosen and ranked for what has been typed.
    return addsNothing && !context.explicit ? null : { ...answer, filter: false };
  }
  // New words are typed all the time here, so Enter must not turn one into an old one.
  return autocompletion({ override: [source], selectOnOpen: false, icons: false });
}
