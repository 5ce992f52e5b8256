// A worker with one session of the library.
import { initSync, readFile, Session } from "../../generated/engine";
import type { Job, Reply } from "./protocol";

/** Looking at a lease takes about a millisecond. */
const MS_BETWEEN_LOOKS = 25;

let session: Session;
let lease: string | undefined;
let nextLook = 0;

/**
 * A busy worker gets no messages, and a static host allows no shared memory. But a worker can see
 * at any time whether the page has revoked an address.
 */
function isCancelled(): boolean {
  if (lease === undefined || performance.now() < nextLook) return false;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lease, false);
    request.send();
  } catch {
    return true;
  }
  nextLook = performance.now() + MS_BETWEEN_LOOKS;
  return false;
}

function run(job: Job): Reply {
  try {
    if ("bytes" in job) return { answer: readFile(job.fileName, new Uint8Array(job.bytes)) };
    lease = job.lease;
    nextLook = performance.now() + MS_BETWEEN_LOOKS;
    let answer = "null";
    for (const request of job.requests) answer = session.ask(request);
    return { answer };
  } catch (error) {
    return typeof error === "string" ? { refusal: error } : { crash: String(error) };
  }
}

Object.assign(globalThis, { isCancelled });
addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    session = new Session();
  } else {
    postMessage(run(data));
  }
});
