// Files that are chosen or dropped.
import type { Opened } from "../engine/protocol";
import { Thread } from "../engine/thread";
import { part, sentence } from "../ui/dom";
import { dismiss, notify } from "../ui/notices";
import { fileName } from "./addresses";
import type { Desk } from "./desk";
import { TEXT_BYTES } from "./link";

/** A treebank is several times as long as the text that it imports to. */
const FILE_BYTES = 4 * TEXT_BYTES;

function refuseOver(limit: number, size: number, what: string): void {
  if (size <= limit) return;
  throw new Error(
    `${what} is over the playground's limit of ${limit >> 20} MiB; the command line takes more`,
  );
}

/** On a worker of its own, whose memory is given back. */
async function read(file: File): Promise<Opened> {
  refuseOver(FILE_BYTES, file.size, "the file");
  const bytes = await file.arrayBuffer();
  const thread = new Thread();
  try {
    const opened = (await thread.run({ fileName: file.name, bytes })) as Opened;
    refuseOver(TEXT_BYTES, new Blob([opened.text]).size, "its text");
    return opened;
  } finally {
    thread.end();
  }
}

/** Each becomes a text of the user's own, and the last stays open. */
async function open(desk: Desk, files: File[]): Promise<void> {
  const said: string[] = [];
  let isFault = false;
  for (const file of files) {
    notify("file", { message: `Reading “${file.name}”…` });
    try {
      const { name, text, notes } = await read(file);
      await desk.add({ name: fileName(name), text });
      said.push(...notes.map((note) => `${note}.`));
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      said.push(`“${file.name}” was not opened. ${sentence(reason)}`);
      isFault = true;
    }
  }
  if (files.length > 1) said.push("Each file is a text of its own, under Texts.");
  dismiss("file");
  if (said.length > 0) notify("text", { message: said.join("\n"), isFault });
}

export function acceptFiles(desk: Desk): void {
  const chooser = part("input", "chooser");
  part("button", "open").addEventListener("click", () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    void open(desk, [...(chooser.files ?? [])]);
    // So that the same file can be chosen again.
    chooser.value = "";
  });
  // These come before the editor's own, which would put a file's bytes into the text.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void open(desk, [...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  }
}
