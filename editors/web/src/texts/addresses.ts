// The texts that an address can name: an example, a step of the tutorial, or one that it holds.
import { built } from "../built";
import { BrokenLink, pack, unpack } from "./link";

export interface Named {
  name: string;
  text: string;
}

export const exampleAddress = (name: string) => `#example=${encodeURIComponent(name)}`;
export const stepAddress = (index: number) => `#tutorial=${index + 1}`;

/** The text comes last, so that a link that is cut short is always found to be. */
export async function textAddress({ name, text }: Named): Promise<string> {
  return `#${new URLSearchParams({ name, text: await pack(text) }).toString()}`;
}

const fields = (address: string) => new URLSearchParams(address.slice(1));

/** The index of the step that it names, or else -1. */
export const stepAt = (address: string) => Number(fields(address).get("tutorial")) - 1;

/** A name that is fit to be shown, and to be that of a saved file. */
export function fileName(given: string): string {
  const stem = given.replace(/\.abg\s*$/i, "").replace(/[\p{Cc}\p{Bidi_Control}/\\]/gu, "");
  return `${stem.trim().slice(0, 80) || "untitled"}.abg`;
}

export async function textAt(address: string): Promise<Named> {
  const given = fields(address);
  const packed = given.get("text");
  if (packed !== null) {
    return { name: fileName(given.get("name") ?? "shared"), text: await unpack(packed) };
  }
  const example = built.examples.find(({ name }) => name === given.get("example"));
  if (example) return example;
  const step = built.steps[stepAt(address)];
  if (step) return { name: `tutorial-${stepAt(address) + 1}.abg`, text: step.text };
  throw new BrokenLink("This link holds no text. It may have been cut short.");
}
