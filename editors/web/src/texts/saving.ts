// Files for the user to keep: the text, the grammar, pictures and handouts.
import type { Derivation } from "../../../views/protocol";
import type { Engine } from "../engine/engine";
import type { Product } from "../engine/protocol";
import { Refusal } from "../engine/thread";
import { element } from "../ui/dom";
import type { Entry, Item } from "../ui/menu";
import { notify } from "../ui/notices";
import type { Named } from "./addresses";

/** The most pixels along a side of a PNG, which is otherwise drawn at twice its size. */
const PNG_SIDE = 16_000;
/** How long a download has to begin. */
const MS_FOR_DOWNLOAD = 60_000;

async function png(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(2, PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  const context = canvas.getContext("2d");
  if (!context) throw new Refusal("this browser cannot draw so large a picture");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export class Saving {
  constructor(
    readonly engine: Engine,
    readonly open: () => Named,
    readonly derivation: () => Promise<Derivation | null>,
  ) {}

  readonly text = this.#item("Text", ".abg", () => this.open().text);
  readonly grammar = this.#product("Grammar", ".grammar.abg", "grammar");

  menu(): Entry[] {
    return [
      this.text,
      "What was learned",
      this.grammar,
      this.#product("Lexicon as a table", ".tsv", "table"),
      this.#product("Lexicon for NLTK", ".ccg", "nltk"),
      "The derivation at the cursor",
      this.#item("Picture", ".png", async () => png(await this.#picture("svg"))),
      this.#item("Drawing", ".svg", () => this.#picture("svg")),
      this.#item("LaTeX", ".derivation.tex", () => this.#picture("latex")),
      "Handouts",
      this.#product("The text with its derivations", ".html", "handoutHtml"),
      this.#product("The same in LaTeX", ".tex", "handoutLatex"),
      this.#product("RG step by step", ".steps.html", "stepsHtml"),
      this.#product("The same in LaTeX", ".steps.tex", "stepsLatex"),
    ];
  }

  async #picture(format: "svg" | "latex"): Promise<string> {
    const picture = (await this.derivation())?.[format];
    if (!picture) throw new Refusal("the cursor is not on a line that has a derivation");
    return picture;
  }

  #product(label: string, ending: string, product: Product): Item {
    return this.#item(label, ending, async () => {
      const written = await this.engine.ask({ kind: "write", product });
      if (!written) throw new Refusal("the text has changed, or abgram has stopped");
      const notes = written.notes.map(({ text }) => text);
      if (notes.length > 0) notify("text", { message: ["Saved. But:", ...notes].join("\n") });
      return written.text;
    });
  }

  #item(label: string, ending: string, make: () => BlobPart | Promise<BlobPart>): Item {
    const run = async () => {
      try {
        const name = this.open().name.replace(/\.abg$/, ending);
        // With a type for text, some browsers would add `.txt` to the name.
        const file = new Blob([await make()], { type: "application/octet-stream" });
        const link = element("a", "");
        link.download = name;
        link.href = URL.createObjectURL(file);
        link.click();
        setTimeout(() => {
          URL.revokeObjectURL(link.href);
        }, MS_FOR_DOWNLOAD);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        notify("text", { message: `Nothing was saved: ${error.message}.`, isFault: true });
      }
    };
    return { label, detail: ending.slice(ending.lastIndexOf(".")), run };
  }
}
