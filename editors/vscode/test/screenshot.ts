// Opens any file in real VS Code with the extension, and saves a picture of the window.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { withEditor } from "./support/editor";
import { fromCallersFolder, serverBinary } from "./support/environment";

const USAGE = "Usage: screenshot FILE OUT.png [--hover LINE:COLUMN] [--problems] [--wait SECONDS]";

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      hover: { type: "string" },
      problems: { type: "boolean" },
      wait: { type: "string", default: "8" },
    },
  });
  const [file, picture] = positionals.map(fromCallersFolder);
  if (!file || !picture) throw new Error(USAGE);

  await withEditor({ file, serverPath: serverBinary() }, async (editor) => {
    // A clean file gives no sign that it has been analysed.
    await sleep(Number(values.wait) * 1000);
    if (values.problems) await editor.runCommand("View: Toggle Problems");
    if (values.hover) {
      const [line = 1, column = 1] = values.hover.split(":").map(Number);
      console.log(await editor.hover(line, column));
    }
    // Lets the panel and the hover finish drawing.
    await sleep(1000);
    await editor.screenshot(picture);
  });
}

main().catch((error: unknown) => {
  console.error(String(error));
  process.exitCode = 1;
});
