// The page's end of a worker.
import { built } from "../built";
import type { Job, Reply } from "./protocol";

/** The library's reason for giving no answer, in words for the user. */
export class Refusal extends Error {}

/** The worker is of no more use. */
export class Failure extends Error {}

const NOT_LOADED = "abgram could not be loaded. Check the connection.";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Not `compileStreaming`, which needs a host that knows the media type. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(built.moduleUrl);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Thread {
  readonly #worker = new Worker(built.workerUrl);
  readonly #waiting: { resolve(answer: unknown): void; reject(error: Error): void }[] = [];
  readonly #started: Promise<void>;
  #failure: Failure | undefined;

  constructor() {
    compiled ??= compile();
    this.#started = compiled.then(
      (module) => {
        this.#worker.postMessage(module);
      },
      () => {
        compiled = undefined;
        this.#fail(NOT_LOADED);
      },
    );
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if ("answer" in data) this.#waiting.shift()?.resolve(JSON.parse(data.answer));
      else if ("refusal" in data) this.#waiting.shift()?.reject(new Refusal(data.refusal));
      else this.#crash(data.crash);
    });
    this.#worker.addEventListener("error", (event) => {
      if (event instanceof ErrorEvent) this.#crash(event.message);
      else this.#fail(NOT_LOADED);
    });
  }

  /** Jobs are done in the order of the calls. */
  async run(job: Job): Promise<unknown> {
    await this.#started;
    if (this.#failure) throw this.#failure;
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage(job);
    });
  }

  end(): void {
    this.#worker.terminate();
  }

  #crash(cause: string): void {
    this.#fail(`abgram stopped, through a bug or for lack of memory (${cause}).`);
  }

  #fail(message: string): void {
    this.end();
    this.#failure = new Failure(message);
    for (const waiting of this.#waiting.splice(0)) waiting.reject(this.#failure);
  }
}
