import { after, before, test } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import { Playground } from "./playground";
import { type Site, startSite } from "./site";

let site: Site;
before(async () => (site = await startSite()));
after(() => site.stop());

/** A test in a browser that has never seen the site. */
export function story(
  name: string,
  run: (playground: Playground) => Promise<void>,
  options?: BrowserContextOptions,
): void {
  test(name, async () => {
    const playground = await Playground.fresh(site, options);
    try {
      await run(playground);
    } finally {
      await playground.close();
    }
  });
}
