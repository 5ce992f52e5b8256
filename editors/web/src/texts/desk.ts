// Which text is open. One that an address names is never changed: the first edit makes a copy of
// it, which is the user's own. An entry of the browser's history has an address or a copy's id.
import { built } from "../built";
import { afterPause } from "../ui/dom";
import { dismiss, notify } from "../ui/notices";
import { exampleAddress, type Named, textAt } from "./addresses";
import { BrokenLink } from "./link";
import { freshId, Store, type Work } from "./store";

const MS_BEFORE_STORING = 300;
/** In the history, in place of an id. With its address there, a bookmark would always open it. */
const FIRST_EXAMPLE = "first";

export interface Editor {
  show(text: Named, origin: string): void;
  text(): string;
}

function brokenLink(error: unknown): BrokenLink {
  if (error instanceof BrokenLink) return error;
  throw error;
}

export class Desk {
  readonly #store = new Store(() => {
    const message =
      "This browser is not keeping your texts: it may be full, or have storage turned off. " +
      "Save each one before you leave.";
    notify("storage", { message, isFault: true });
  });
  /** It has no `id` until it is edited. */
  #open: Omit<Work, "text" | "id"> & { id?: string } = {
    name: "",
    origin: "",
    changed: 0,
    writer: "",
    base: 0,
  };
  #isEdited = false;
  #navigations = 0;

  constructor(readonly editor: Editor) {}

  get name(): string {
    return this.#open.name;
  }

  get isOwn(): boolean {
    return this.#open.id !== undefined;
  }

  async start(): Promise<void> {
    await this.#store.recover();
    await this.#follow();
    addEventListener("popstate", () => void this.#follow());
    document.addEventListener("visibilitychange", () => void this.#keep());
    addEventListener("beforeunload", (event) => {
      void this.#keep();
      if (!this.#store.rescue()) event.preventDefault();
    });
  }

  async ownTexts(): Promise<Work[]> {
    await this.#keep();
    return this.#store.all();
  }

  edited(name = this.name): void {
    if (this.#open.id === undefined) {
      this.#open.id = freshId();
      this.#remember("replaceState", this.#open.id);
    }
    this.#open.name = name;
    this.#open.changed = Math.max(Date.now(), this.#open.changed + 1);
    this.#isEdited = true;
    this.#keepSoon();
  }

  async openAddress(address: string): Promise<void> {
    history.pushState(null, "", address);
    await this.#follow();
  }

  async openOwn(id: string): Promise<void> {
    this.#remember("pushState", id);
    await this.#follow();
  }

  async add({ name, text }: Named, origin = ""): Promise<void> {
    const work = { id: freshId(), name, text, origin, changed: Date.now(), writer: "", base: 0 };
    await this.#store.put(work);
    await this.openOwn(work.id);
  }

  async delete(): Promise<void> {
    const { id, name, origin } = this.#open;
    if (id === undefined) return;
    const text = this.editor.text();
    this.#isEdited = false;
    await this.#store.delete(id);
    await this.#follow();
    const offer = { label: "Undo", run: () => this.add({ name, text }, origin) };
    notify("text", { message: `“${name}” is deleted from this browser.`, offer });
  }

  #remember(method: "pushState" | "replaceState", id: string): void {
    history[method](id, "", location.pathname + location.search);
  }

  readonly #keepSoon = afterPause(MS_BEFORE_STORING, () => this.#keep());

  async #keep(): Promise<void> {
    const open = this.#open;
    if (!this.#isEdited || open.id === undefined) return;
    this.#isEdited = false;
    const { id } = await this.#store.put({ ...open, id: open.id, text: this.editor.text() });
    if (id === open.id) return;
    open.id = id;
    if (open === this.#open) this.#remember("replaceState", id);
    const message = `“${open.name}” was also changed in another tab. Both versions are under Texts.`;
    notify("storage", { message });
  }

  /** Opens what the present entry of the history names. */
  async #follow(): Promise<void> {
    const navigation = ++this.#navigations;
    const address = location.hash;
    const own = await this.ownTexts();
    const named = address ? await textAt(address).catch(brokenLink) : undefined;
    if (navigation !== this.#navigations) return;
    dismiss("text");
    if (named instanceof BrokenLink) {
      // What is open stays so.
      if (this.name === "") this.#showOwn(own);
      else if (this.#open.id === undefined) history.replaceState(null, "", this.#open.origin);
      else this.#remember("replaceState", this.#open.id);
      notify("text", { message: `${named.message} Nothing was lost.`, isFault: true });
      return;
    }
    if (named === undefined) {
      this.#showOwn(own);
      return;
    }
    this.#show(named, { origin: address, changed: 0 });
    const earlier = own.find(({ origin }) => origin === address);
    if (earlier) {
      const offer = { label: "Open my version", run: () => this.openOwn(earlier.id) };
      notify("text", { message: "You have worked on this text before.", offer });
    } else if (own.length > 0 && address.includes("text=")) {
      notify("text", { message: "This text comes from a link. Your own are kept under Texts." });
    }
  }

  /** Shows the text that the history names, or else the latest, or else the first example. */
  #showOwn(own: Work[]): void {
    const named = own.find(({ id }) => id === history.state);
    const work = history.state === FIRST_EXAMPLE ? undefined : (named ?? own[0]);
    const [first] = built.examples;
    this.#show(work ?? first, work ?? { origin: exampleAddress(first.name), changed: 0 });
    this.#remember("replaceState", work?.id ?? FIRST_EXAMPLE);
  }

  #show(text: Named, { id, origin, changed }: { id?: string; origin: string; changed: number }) {
    // Keys may have been typed while the text was fetched.
    void this.#keep();
    this.#open = { id, name: text.name, origin, changed, writer: freshId(), base: changed };
    this.editor.show(text, origin);
  }
}
