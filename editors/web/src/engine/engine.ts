// The library, on two workers. The front one answers questions, and the back one does slow work.
// What it learns cannot be sent across, so the two change places when it is done.
import { type ChangeSet, Text } from "@codemirror/state";
import type { Answer, Kind, Request } from "./protocol";
import { Replica, type Source } from "./replica";
import { Failure } from "./thread";

/** Some work goes long between looks at its lease. Its worker is then ended. */
const MS_TO_STOP = 1_000;

/** Gives `true` a while after the signal is aborted. */
function overdue(signal: AbortSignal): Promise<true> {
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => setTimeout(resolve, MS_TO_STOP, true));
  });
}

export class Engine {
  #source: Source = { name: "", text: Text.empty };
  #front: Replica | undefined;
  #back: Replica | undefined;
  /** It is aborted when the text changes or a worker fails. Nothing is then asked of that version. */
  #version = new AbortController();
  #lastWork: Promise<unknown> = Promise.resolve();
  readonly #onFailure: (message: string) => void;

  constructor(onFailure: (message: string) => void) {
    this.#onFailure = onFailure;
  }

  /** Whether a worker has failed on the present text. */
  get hasStopped(): boolean {
    return this.#version.signal.aborted;
  }

  open(source: Source): void {
    this.#front?.forget();
    this.#back?.forget();
    this.#advance(source);
  }

  edit(changes: ChangeSet, text: Text): void {
    this.#front?.miss(changes);
    this.#back?.miss(changes);
    this.#advance({ ...this.#source, text });
  }

  /**
   * The answer, unless the text has changed since or the worker has failed. A slow question should
   * come with a signal: only then does it stop, at that or at the next edit. It may throw a `Refusal`.
   */
  async ask<K extends Kind>(
    request: { kind: K } & Request<K>,
    signal?: AbortSignal,
  ): Promise<Answer<K> | undefined> {
    if (this.hasStopped) return undefined;
    const version = this.#version.signal;
    const wanted = signal && AbortSignal.any([signal, version]);
    this.#front ??= new Replica();
    const answer = await this.#put(this.#front, [request as Request], wanted);
    return (wanted ?? version).aborted ? undefined : (answer as Answer<K> | undefined);
  }

  /** Says whether the work was done before the next edit. If so, answers come from its result. */
  work(...kinds: ("learn" | "review")[]): Promise<boolean> {
    const { signal } = this.#version;
    const isWanted = () => !signal.aborted;
    // The report fills the caches, which the first question would otherwise wait for.
    const report: Request = { kind: "report", visible: { from: 0, to: 0 } };
    const requests: Request[] = [...kinds.map((kind) => ({ kind })), report, { kind: "prepare" }];
    const work = this.#lastWork.then(async () => {
      if (!isWanted()) return false;
      const back = (this.#back ??= new Replica());
      const done = this.#put(back, requests, signal).then(() => false);
      if (await Promise.race([done, overdue(signal)])) {
        back.end();
        this.#back = undefined;
      }
      if (!isWanted()) return false;
      [this.#front, this.#back] = [this.#back, this.#front];
      return true;
    });
    this.#lastWork = work;
    return work;
  }

  #advance(source: Source): void {
    this.#source = source;
    this.#version.abort();
    this.#version = new AbortController();
  }

  async #put(replica: Replica, requests: Request[], signal?: AbortSignal): Promise<unknown> {
    try {
      return await replica.ask(this.#source, requests, signal);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (this.#front === replica) this.#front = undefined;
      if (this.#back === replica) this.#back = undefined;
      this.#version.abort();
      this.#onFailure(error.message);
      return undefined;
    }
  }
}
