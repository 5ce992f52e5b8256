// A worker's copy of the text, which is brought up to date when it is asked something.
import { ChangeSet, type Text } from "@codemirror/state";
import type { Change, Request } from "./protocol";
import { Thread } from "./thread";

export interface Source {
  name: string;
  text: Text;
}

/** JSON would escape half a surrogate pair, which Rust refuses. Its replacement is as long. */
const wellFormed = (_key: string, value: unknown) =>
  typeof value === "string" ? value.toWellFormed() : value;

export class Replica {
  readonly #thread = new Thread();
  /** The edits since it was last asked, unless it lacks the whole text. */
  #missed: ChangeSet | undefined;

  miss(changes: ChangeSet): void {
    this.#missed = this.#missed?.compose(changes);
  }

  forget(): void {
    this.#missed = undefined;
  }

  end(): void {
    this.#thread.end();
  }

  /** The answer to the last request. With a signal, slow work stops soon after that is aborted. */
  async ask(source: Source, requests: Request[], signal?: AbortSignal): Promise<unknown> {
    const all = [...this.#catchUp(source), ...requests];
    const written = all.map((request) => JSON.stringify(request, wellFormed));
    if (!signal) return this.#thread.run({ requests: written });
    const lease = URL.createObjectURL(new Blob());
    const revoke = () => {
      URL.revokeObjectURL(lease);
    };
    signal.addEventListener("abort", revoke);
    try {
      return await this.#thread.run({ requests: written, lease });
    } finally {
      signal.removeEventListener("abort", revoke);
      revoke();
    }
  }

  #catchUp({ name, text }: Source): Request[] {
    const missed = this.#missed;
    this.#missed = ChangeSet.empty(text.length);
    if (!missed) return [{ kind: "open", name, text: text.toString() }];
    const changes: Change[] = [];
    missed.iterChanges((oldFrom, oldTo, from, _to, inserted) => {
      changes.push({ from, to: from + oldTo - oldFrom, insert: inserted.toString() });
    });
    return changes.length > 0 ? [{ kind: "edit", changes }] : [];
  }
}
