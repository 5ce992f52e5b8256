// The user's own texts, in this browser.
import { createStore, del, update, values } from "idb-keyval";
import type { Named } from "./addresses";

export interface Work extends Named {
  id: string;
  /** The address of the text that it began as, if any. */
  origin: string;
  /** When it was last edited. */
  changed: number;
  /** The opening of it that made this version, and the `changed` of the version that was opened. */
  writer: string;
  base: number;
}

/** In `localStorage`, before the id of a text that a page had no time to store. */
const RESCUED = "abgram-rescued:";

/** Not `randomUUID`, which a page has only over HTTPS. */
export const freshId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Store {
  readonly #database = createStore("abgram", "texts");
  /** The versions that are not in the database yet. If that fails, they stay here. */
  readonly #unstored = new Map<string, Work>();
  #isBroken = false;

  constructor(readonly onFailure: () => void) {}

  /** Takes in what earlier pages left as they closed. */
  async recover(): Promise<void> {
    try {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(RESCUED))) {
        await this.put(JSON.parse(localStorage.getItem(key) ?? "") as Work);
        if (!this.#isBroken) localStorage.removeItem(key);
      }
    } catch {
      this.#fail();
    }
  }

  /** For a page that closes, and so cannot wait for the database. Says whether all is safe. */
  rescue(): boolean {
    try {
      for (const [id, work] of this.#unstored) {
        localStorage.setItem(RESCUED + id, JSON.stringify(work));
      }
      return true;
    } catch {
      return false;
    }
  }

  /** If another tab has changed the text meanwhile, this version gets an id of its own. */
  async put(work: Work): Promise<Work> {
    this.#unstored.set(work.id, work);
    let copy: Work | undefined;
    const next = (stored?: Work) => {
      if (!stored || stored.changed === work.base) return work;
      if (stored.writer === work.writer) return stored.changed > work.changed ? stored : work;
      if (stored.text !== work.text) copy = { ...work, id: work.writer };
      return stored;
    };
    try {
      await update(work.id, next, this.#database);
      if (this.#unstored.get(work.id) === work) this.#unstored.delete(work.id);
      this.#isBroken = false;
    } catch {
      this.#fail();
    }
    return copy ? this.put(copy) : work;
  }

  /** The latest first. */
  async all(): Promise<Work[]> {
    const stored = (await this.#attempt(() => values<Work>(this.#database))) ?? [];
    const all = [...this.#unstored.values(), ...stored.filter(({ id }) => !this.#unstored.has(id))];
    return all.sort((a, b) => b.changed - a.changed);
  }

  async delete(id: string): Promise<void> {
    this.#unstored.delete(id);
    await this.#attempt(() => del(id, this.#database));
  }

  async #attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch {
      this.#fail();
      return undefined;
    }
  }

  #fail(): void {
    if (!this.#isBroken) this.onFailure();
    this.#isBroken = true;
  }
}
