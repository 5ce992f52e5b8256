// The steps of docs/tutorial.md, each with the text that a reader has by then.
import { readFileSync } from "node:fs";
import { Marked, type Token } from "marked";
import { initSync, Session } from "../generated/engine";
import type { Step } from "../src/built";
import type { Action, Request } from "../src/engine/protocol";

/** The other pages of the docs are not on the site. */
const markdown = new Marked({ renderer: { link: ({ text }) => text } });

/** Does what the tutorial says: types its examples, moves the cursor, and chooses what is in bold. */
class Reader {
  text = "";
  #cursor = 0;
  readonly #session = new Session();

  type(example: string): void {
    this.text += `${example}\n`;
    this.#cursor = this.text.lastIndexOf("\n", this.text.length - 2) + 1;
  }

  follow(paragraph: string): void {
    for (const [, word, title] of paragraph.matchAll(/(?:over|cursor on) `(.+?)`|\*\*(.+?)\*\*/g)) {
      if (word) this.#cursor = this.text.lastIndexOf(word);
      if (title) this.#choose(title);
    }
  }

  #ask(request: Request): unknown {
    return JSON.parse(this.#session.ask(JSON.stringify(request)));
  }

  #choose(title: string): void {
    this.#ask({ kind: "open", name: "tutorial.abg", text: this.text });
    this.#ask({ kind: "learn" });
    const span = { from: this.#cursor, to: this.#cursor };
    const actions = this.#ask({ kind: "actions", span, refactorings: true }) as Action[];
    const action = actions.find((offered) => offered.title.startsWith(title));
    if (!action) throw new Error(`the tutorial's action ${title} is not offered in:\n${this.text}`);
    for (const { from, to, insert } of action.changes.toReversed()) {
      this.text = this.text.slice(0, from) + insert + this.text.slice(to);
    }
  }
}

function follow(reader: Reader, section: string): Step {
  const [title = "", ...lines] = section.split("\n");
  const tokens: Token[] = markdown.lexer(lines.join("\n"));
  let text: string | undefined;
  for (const token of tokens) {
    if (token.type === "paragraph") reader.follow(token.raw);
    if (token.type === "code" && token.lang === "abgram") {
      reader.type(token.text as string);
      text ??= reader.text;
    }
  }
  return { title, html: markdown.parser(tokens), text: text ?? reader.text };
}

export function tutorialSteps(module: BufferSource): Step[] {
  Object.assign(globalThis, { isCancelled: () => false });
  initSync({ module });
  const reader = new Reader();
  const tutorial = readFileSync("../../docs/tutorial.md", "utf8").replaceAll("\r", "");
  const [, ...sections] = tutorial.split(/^## /m);
  return sections.map((section) => follow(reader, section));
}
