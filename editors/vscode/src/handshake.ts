import { type ChildProcess, spawn } from "node:child_process";
import {
  type InitializeResult,
  Message,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";

/** abgram's answer takes a few kilobytes and a few milliseconds. */
const MOST_BYTES = 100_000;
const PATIENCE_SECONDS = 10;
const RUBBISH = "it does not speak the Language Server Protocol";

const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { processId: null, rootUri: null, capabilities: {} },
};

/**
 * Tries a program as the server, and says why it is not abgram, if it is not. The language client
 * would show each protocol error to the user, and wait for ever for a silent program.
 */
export async function objectionTo(
  command: string,
  cwd: string | undefined,
  signal: AbortSignal,
): Promise<string | undefined> {
  let child: ChildProcess | undefined;
  let timer: NodeJS.Timeout | undefined;
  const objection = new Promise<string | undefined>((resolve, reject) => {
    // In a process group of its own, so that what a script has started ends with it.
    const detached = process.platform !== "win32";
    const program = spawn(command, ["lsp"], {
      cwd,
      signal,
      detached,
      stdio: ["pipe", "pipe", "ignore"],
    });
    child = program;
    timer = setTimeout(() => {
      resolve(`it gave no answer in ${PATIENCE_SECONDS} seconds`);
    }, PATIENCE_SECONDS * 1000);
    program.on("error", reject);
    program.on("close", (status, cause) => {
      resolve(`it ended with ${cause ?? `status ${String(status)}`}`);
    });

    let bytes = 0;
    program.stdout.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) resolve(RUBBISH);
    });
    const reader = new StreamMessageReader(program.stdout);
    reader.partialMessageTimeout = 0;
    reader.onError(() => {
      resolve(RUBBISH);
    });
    reader.listen((message) => {
      resolve(isFromAbgram(message) ? undefined : "it answers as another program");
    });
    // A program that has ended takes no input, and its end is the better reason.
    new StreamMessageWriter(program.stdin).write(INITIALIZE).catch(() => undefined);
  });
  try {
    return await objection;
  } catch (error) {
    return `it could not be started (${(error as NodeJS.ErrnoException).code ?? String(error)})`;
  } finally {
    clearTimeout(timer);
    if (child) end(child);
  }
}

function isFromAbgram(message: Message): boolean {
  if (!Message.isResponse(message)) return false;
  return (message.result as InitializeResult | null)?.serverInfo?.name === "abgram";
}

function end(child: ChildProcess): void {
  child.stdin?.destroy();
  child.stdout?.destroy();
  if (child.pid === undefined) return;
  try {
    process.kill(process.platform === "win32" ? child.pid : -child.pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
