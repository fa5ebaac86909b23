// The plainest static host: it serves the site under a sub-path, compresses nothing, lets nothing
// be cached and isolates nothing.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const SITE = process.env.OUTFLANK_SITE ?? join(import.meta.dirname, "../dist");
const PATH = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".md": "text/plain",
  ".svg": "image/svg+xml",
};

/** `sent` lists the files that were asked for. `change` may replace one. */
export async function startSite(change = (_name, bytes) => bytes, folder = SITE) {
  const sent = [];
  const server = createServer(async (request, response) => {
    const name =
      new URL(request.url, "http://localhost").pathname.replace(PATH, "") || "index.html";
    sent.push(name);
    try {
      const bytes = await change(name, await readFile(join(folder, name)));
      const type = TYPES[extname(name)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${PATH}`, sent, stop };
}

/** Loads the app and gives the page's `host` a global name. */
export async function openHost(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.evaluate(`(async () => {
    const isBundled = document.querySelector("link[rel=manifest]");
    const script = isBundled ? document.querySelector("script").src : "/host/index.js";
    window.host = (await import(script)).host;
  })()`);
}

/** Waits until the service worker has all of the site. */
export const isKept = (page) => page.evaluate("navigator.serviceWorker.ready.then(() => {})");
