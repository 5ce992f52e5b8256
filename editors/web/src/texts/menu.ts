// The menu of the user's own texts, the examples and the tutorial's steps.
import { built } from "../built";
import type { Entry } from "../ui/menu";
import { exampleAddress, stepAddress } from "./addresses";
import type { Desk } from "./desk";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function textsMenu(desk: Desk): Promise<Entry[]> {
  const own = (await desk.ownTexts()).map(({ id, name, changed }) => ({
    label: name,
    detail: when.format(changed),
    run: () => desk.openOwn(id),
  }));
  const steps = built.steps.map(({ title }, index) => ({
    label: title,
    run: () => desk.openAddress(stepAddress(index)),
  }));
  const examples = built.examples.map(({ name, about }) => ({
    label: name,
    detail: about,
    run: () => desk.openAddress(exampleAddress(name)),
  }));
  return [
    { label: "New text", run: () => desk.add({ name: "untitled.abg", text: "" }) },
    ...(desk.isOwn ? [{ label: `Delete “${desk.name}”`, run: () => desk.delete() }] : []),
    ...(own.length > 0 ? ["Your own, kept in this browser", ...own] : []),
    "Tutorial",
    ...steps,
    "Examples",
    ...examples,
  ];
}
