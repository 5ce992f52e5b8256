// Usage: npm run screenshots FOLDER. Pictures each state of the page, for a person to look at.
// `playground.png`, reduced to 256 colours, is the one in docs/images.
import path from "node:path";
import type { BrowserContextOptions } from "playwright-core";
import { endlessSearch, lines, TREEBANK } from "./support/corpora";
import { linkTo, Playground } from "./support/playground";
import { startSite } from "./support/site";

const folder = process.argv[2];
if (!folder) throw new Error("usage: npm run screenshots FOLDER");
const site = await startSite();

const EXERCISE = lines(
  "# Add samples until every check holds.",
  "John < walks",
  "? Mary sleeps",
  "? Mary sees John",
  "* sees John",
);

type Shoot = (name: string) => Promise<unknown>;

async function tour(
  options: BrowserContextOptions,
  run: (user: Playground, shoot: Shoot) => Promise<void>,
): Promise<void> {
  const user = await Playground.fresh(site, options);
  await run(user, (name) => user.page.screenshot({ path: path.join(folder ?? "", `${name}.png`) }));
  await user.close();
}

async function everyState(user: Playground, shoot: Shoot): Promise<void> {
  const { page } = user;
  await user.visit();
  await user.sees("#lexicon", "walks");
  await shoot("first");
  await page.getByRole("button", { name: "Texts" }).click();
  await user.sees(".menu", "Examples");
  await shoot("texts");
  await page.getByRole("menuitem", { name: "5. A word" }).click();
  await user.shows("tutorial-5.abg");
  await page.getByRole("button", { name: "Explain" }).click();
  await user.sees(".fixes", "sense");
  await shoot("warning");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Actions" }).click();
  await user.sees(".menu", "Fixes");
  await shoot("actions");

  await user.visit("#example=fragment.abg");
  await user.typeAtEnd("? every dog sees a cat\n? the d");
  await user.sees(".cm-tooltip-autocomplete", "dog");
  await shoot("completion");

  await user.visit("#example=kanazawa.abg");
  await page.getByRole("tab", { name: "RG step by step" }).click();
  await user.sees("#steps h2", "Label");
  await shoot("steps");
  await page.getByRole("button", { name: "Share" }).click();
  await user.sees("dialog", "Copy");
  await shoot("share");

  await user.visit("#text=eJw");
  await shoot("broken-link");
  await page.getByRole("button", { name: "Save" }).click();
  await shoot("save");
  await page.keyboard.press("Escape");
  await user.openFile("bank.conllu", TREEBANK);
  await user.shows("bank.abg");
  await user.sees("#lexicon", "chase");
  await shoot("treebank");
  await page.goto(site.url + linkTo(endlessSearch()));
  await user.sees("#summary", "learning");
  await shoot("search");

  await user.visit(linkTo(EXERCISE));
  await user.typeAtEnd("Mary < (sees > John)\n");
  await user.sees("#lexicon", "sees");
  await shoot("exercise");
  await user.crashWorker();
  await shoot("crash");
}

const LOOKS: Record<string, BrowserContextOptions> = {
  light: {},
  dark: { colorScheme: "dark" },
  phone: { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true },
};

try {
  for (const [look, options] of Object.entries(LOOKS)) {
    await tour(options, (user, shoot) => everyState(user, (name) => shoot(`${look}-${name}`)));
  }
  const forReadme = { viewport: { width: 1100, height: 760 } };
  await tour(forReadme, async (user, shoot) => {
    await user.visit();
    await user.token("Ada").hover();
    await user.sees(".fixes", /./);
    await shoot("playground");
  });
} finally {
  await site.stop();
}
