import type { Derivation } from "./protocol";

/** Which reading to draw: the first, until the reader turns to another of the same statement. */
export class Readings {
  private shown: { document: string; derivation: Derivation; wanted: number } | undefined;

  /** Asks for the derivation at a line of a document, which any name may stand for. */
  async ask(
    document: string,
    line: number,
    request: (reading: number) => PromiseLike<Derivation | null>,
  ): Promise<Derivation | null> {
    const { shown } = this;
    const range = shown?.document === document ? shown.derivation.range : undefined;
    const isSame = range && range.start.line <= line && line <= range.end.line;
    const derivation = await request(shown && isSame ? shown.wanted : 0);
    // A turn while the answer was awaited is newer than it.
    if (this.shown === shown) {
      this.shown = derivation ? { document, derivation, wanted: derivation.reading } : undefined;
    }
    return derivation;
  }

  /** Makes the next `ask` give a later or an earlier reading, and after the last the first. */
  turn(by: number): void {
    if (!this.shown) return;
    const count = Math.max(1, this.shown.derivation.readings);
    this.shown = { ...this.shown, wanted: (this.shown.wanted + by + count) % count };
  }
}
