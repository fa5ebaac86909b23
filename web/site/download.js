// Gets the modules, and then has the service worker keep the site.

import { compile, once } from "../../bindings/wasm/js/load.js";
import { Unreachable } from "../host/errors.js";
import { brotliStream } from "./brotli.js";
import { cacheName } from "./caches.js";

const ROOT = new URL("..", import.meta.url);
const ENGINE = new URL(MODULES.engine, ROOT);

/** @param {URL} address */
const loadDeflated = async (address) => compile(await fetch(address));

export const loadRules = once(() =>
  loadDeflated(new URL("rules.bin", import.meta.url)).catch(explain),
);

export const loadEngine = once(async () => {
  // The board comes first on a slow line.
  await loadRules();
  return downloadEngine().catch(explain);
});

async function downloadEngine() {
  const [response, unpacker] = await Promise.all([
    fetch(ENGINE),
    loadDeflated(new URL(MODULES.unpack, ROOT)),
  ]);
  const copy = response.clone();
  const module = await compile(response, brotliStream(unpacker));
  // Only what has compiled is kept. That needs HTTPS and storage, and the rest works without.
  keepOffline(copy).catch(() => {});
  return module;
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function explain(cause) {
  const why =
    cause instanceof WebAssembly.CompileError
      ? "This browser cannot run the engine. A newer one will."
      : "The engine could not be downloaded. Check the connection.";
  throw new Unreachable(why, { cause });
}

/** @param {Response} engine Left for the service worker, so that it is not downloaded twice. */
async function keepOffline(engine) {
  if (await caches.match(ENGINE)) engine.body?.cancel();
  else await (await caches.open(cacheName(ROOT, "download"))).put(ENGINE, engine);
  await navigator.serviceWorker.register(new URL("service-worker.js", ROOT));
}
