import type { Entry, Lexicon, Location, Selection } from "./protocol";
import { element, mount, note, type View } from "./view";

export interface LexiconHost {
  /** Asks for the lexicon with this selection, now and after each edit. */
  select(selection: Selection): void;
  jump(location: Location): void;
}

/** So that one large group does not push the others out of sight. */
const WORDS_AT_FIRST = 16;

const number = (count: number) => count.toLocaleString("en");

/** Calls `host.select` at once. The last selection that it was given restores the view. */
export function mountLexicon(
  root: HTMLElement,
  host: LexiconHost,
  restored?: Selection,
): View<Lexicon> {
  const search = element("input", "search");
  search.placeholder = search.ariaLabel = "Search words and types";
  search.spellcheck = false;
  search.value = restored?.query ?? "";

  const collapsedTypes = new Set<string>();
  const fullyListedTypes = new Set(restored?.typesInFull);

  function sendSelection(): void {
    host.select({ query: search.value.trim(), typesInFull: [...fullyListedTypes] });
  }

  function word({ word, count, location }: Entry): HTMLElement {
    // Keeps a right-to-left word from carrying its count along.
    const button = element("button", "word", element("bdi", "", word));
    if (count > 1) button.append(element("span", "count", number(count)));
    button.title = `Go to line ${location.range.start.line + 1}`;
    button.addEventListener("click", () => {
      host.jump(location);
    });
    return button;
  }

  function wordList(type: string, entries: Entry[]): HTMLElement {
    const listed = fullyListedTypes.has(type) ? entries : entries.slice(0, WORDS_AT_FIRST);
    const list = element("div", "words", ...listed.map(word));
    const unlisted = (entries[0]?.typeTotal ?? 0) - listed.length;
    if (unlisted > 0) {
      const more = element("button", "word note", `${number(unlisted)} more…`);
      more.addEventListener("click", () => {
        fullyListedTypes.add(type);
        const rest = entries.slice(listed.length).map(word);
        more.replaceWith(...rest);
        rest[0]?.focus();
        // For those past the limit.
        sendSelection();
      });
      list.append(more);
    }
    return list;
  }

  function group(type: string, entries: Entry[]): HTMLElement {
    const heading = element("summary", "type", type);
    const details = element("details", "", heading, wordList(type, entries));
    details.open = !collapsedTypes.has(type);
    details.addEventListener("toggle", () => {
      if (details.open) collapsedTypes.delete(type);
      else collapsedTypes.add(type);
    });
    return details;
  }

  function render({ summary, searching, total, entries }: Lexicon): Node[] {
    const notes = [summary];
    if (searching) {
      notes.push(
        total === 0 ? "A search is running." : "A search is running. This is the last result.",
      );
    } else if (total === 0) {
      notes.push(search.value ? "No entry matches." : "There are no words yet.");
    }
    if (entries.length < total) {
      notes.push(
        `${number(entries.length)} of ${number(total)} entries, commonest first. Search for the rest.`,
      );
    }
    const groups = [...Map.groupBy(entries, ({ type }) => type)];
    return [...notes.map(note), ...groups.map(([type, entries]) => group(type, entries))];
  }

  search.addEventListener("input", () => {
    root.scrollTo(0, 0);
    sendSelection();
  });
  const view = mount(root, search, render);
  sendSelection();
  return view;
}
