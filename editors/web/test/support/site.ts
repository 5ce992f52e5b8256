// dist/ on a plain web server, and Chromium to visit it with.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";
import which from "which";

const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Like an old host, it knows no type for WebAssembly. */
const TYPES: Record<string, string | undefined> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const FOLDER = "/class/";

export interface Site {
  url: string;
  browser: Browser;
  stop(): Promise<void>;
}

export async function startSite(): Promise<Site> {
  const server = createServer(({ url = "" }, response) => {
    const name = url.startsWith(FOLDER) ? path.basename(url.slice(FOLDER.length)) : "missing";
    const file = path.join("dist", name || "index.html");
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    readFile(file).then(
      (bytes) => response.writeHead(200, { "content-type": type }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const executablePath = await which(process.env.CHROMIUM ?? "chromium");
  const browser = await chromium.launch({ executablePath, args: OFFLINE_FLAGS });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    browser,
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
