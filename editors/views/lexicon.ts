import type { Entry, Lexicon, Location, Selection, Use } from "./protocol";
import { button, element, mount, note, type View } from "./view";

export interface LexiconHost {
  /** Asks for the lexicon with this selection, now and after each edit. */
  select(selection: Selection): void;
  jump(location: Location): void;
}

/** So that one large group does not push the others out of sight. */
const WORDS_AT_FIRST = 16;
const USES_AT_FIRST = 10;
const MORE_USES = 100;

const number = (count: number) => count.toLocaleString("en");
const lineOf = (location: Location) => location.range.start.line + 1;
/** Keeps a right-to-left word from carrying its neighbours along. */
const isolated = (text: string, className = "") => element("bdi", className, text);

/** Calls `host.select` at once. The last selection that it was given restores the view. */
export function mountLexicon(
  root: HTMLElement,
  host: LexiconHost,
  restored: Selection = {},
): View<Lexicon> {
  let selection = restored;
  const collapsedTypes = new Set<string>();

  function select(change: Selection): void {
    selection = { ...selection, ...change };
    host.select(selection);
  }

  function searchBox(field: "word" | "type", name: string): HTMLElement {
    const box = element("input", "search");
    box.placeholder = name;
    box.ariaLabel = `Search by ${field}`;
    box.spellcheck = false;
    box.autocapitalize = "off";
    box.value = selection[field] ?? "";
    box.addEventListener("input", () => {
      root.scrollTo(0, 0);
      select({ [field]: box.value.trim(), typesInFull: [], usesOf: undefined });
    });
    return box;
  }

  function link(key: string, location: Location, ...children: (Node | string)[]): HTMLElement {
    const created = button(key, "use", children, () => {
      host.jump(location);
    });
    created.title = `Go to line ${lineOf(location)}`;
    return created;
  }

  function use({ location, before, word, after }: Use, index: number): HTMLElement {
    const text = element("bdi", "", `${before} `, element("mark", "", word), ` ${after}`);
    return link(`use ${index}`, location, element("span", "line", String(lineOf(location))), text);
  }

  function useList({ word, type, count, location }: Entry, uses: Use[]): HTMLElement {
    const list = element("div", "uses", ...uses.map(use));
    if (JSON.stringify(location) !== JSON.stringify(uses[0]?.location)) {
      const line = element("span", "line", String(lineOf(location)));
      list.prepend(link("origin", location, line, isolated(`${word} : ${type}`, "code")));
    }
    if (uses.length < count) {
      // The first of the new uses takes its place, and so its focus.
      const label = `${number(count - uses.length)} more uses…`;
      list.append(
        button(`use ${uses.length}`, "word note", [label], () => {
          select({ usesOf: { word, type, limit: uses.length + MORE_USES } });
        }),
      );
    }
    return list;
  }

  /** The entry's button, and after it its uses if they are open. */
  function listed(entry: Entry): HTMLElement[] {
    const { word, type, count, location, uses, exact } = entry;
    const label = [exact ? isolated(type, "code") : isolated(word)];
    if (count > (exact ? 0 : 1)) label.push(element("span", "count", number(count)));
    const created = button(keyOf(entry), "word", label, () => {
      if (count === 0) host.jump(location);
      else select({ usesOf: uses ? undefined : { word, type, limit: USES_AT_FIRST } });
    });
    created.title = count === 0 ? `Go to line ${lineOf(location)}` : "List its uses";
    if (count > 0) created.ariaExpanded = String(uses !== undefined);
    return uses ? [created, useList(entry, uses)] : [created];
  }

  function typesOf(word: string, entries: Entry[]): HTMLElement {
    const heading = element("h3", "", isolated(word));
    const types = entries.length === 1 ? "1 type" : `${number(entries.length)} types`;
    heading.append(element("span", "count", types));
    return element(
      "section",
      "exact",
      heading,
      element("div", "words", ...entries.flatMap(listed)),
    );
  }

  function wordsOf(type: string, entries: Entry[], total: number): HTMLElement {
    const typesInFull = selection.typesInFull ?? [];
    const shown = typesInFull.includes(type) ? entries : entries.slice(0, WORDS_AT_FIRST);
    const list = element("div", "words", ...shown.flatMap(listed));
    if (shown.length < total) {
      const next = entries[shown.length];
      list.append(
        button(
          next ? keyOf(next) : type,
          "word note",
          [`${number(total - shown.length)} more…`],
          () => {
            select({ typesInFull: [...typesInFull, type] });
            // The server may have sent them all, and then has nothing new to say.
            view.redraw();
          },
        ),
      );
    }
    const details = element("details", "", element("summary", "type", type), list);
    details.open = !collapsedTypes.has(type);
    details.addEventListener("toggle", () => {
      if (details.open) collapsedTypes.delete(type);
      else collapsedTypes.add(type);
    });
    return details;
  }

  function render({ summary, searching, total, entries }: Lexicon): Node[] {
    const nodes: Node[] = [note(summary)];
    if (total === 0 && !searching) {
      const isSearch = Boolean(selection.word) || Boolean(selection.type);
      nodes.push(note(isSearch ? "No entry matches." : "There are no words yet."));
    }
    const exact = entries.filter((entry) => entry.exact);
    const others = entries.filter((entry) => !entry.exact);
    for (const [word, types] of Map.groupBy(exact, ({ word }) => word)) {
      nodes.push(typesOf(word, types));
    }
    if (exact.length > 0 && others.length > 0)
      nodes.push(element("h3", "note", "Within other words"));
    if (entries.length < total) {
      const share = `${number(others.length)} of ${number(total - exact.length)}`;
      nodes.push(note(`${share} entries, commonest first. Search for the rest.`));
    }
    for (const [type, words] of Map.groupBy(others, ({ type }) => type)) {
      const above = exact.filter((entry) => entry.type === type).length;
      nodes.push(wordsOf(type, words, (words[0]?.typeTotal ?? 0) - above));
    }
    return nodes;
  }

  const boxes = element("div", "searches", searchBox("word", "Word"), searchBox("type", "Type"));
  const view = mount(root, boxes, render);
  host.select(selection);
  return view;
}

function keyOf({ word, type }: Entry): string {
  return `${word} : ${type}`;
}
