// Gets the two modules, and then has the service worker keep the site.

import { compile, once } from "../../bindings/wasm/js/load.js";
import { Unreachable } from "../host/errors.js";
import { cacheName } from "./caches.js";

const ROOT = new URL("..", import.meta.url);

export const loadRules = once(() =>
  fetch(new URL("rules.bin", import.meta.url))
    .then(compile)
    .catch(explain),
);

export const loadEngine = once(async () => {
  // The board comes first on a slow line.
  await loadRules();
  /** @param {Response} response */
  const use = async (response) => {
    const copy = response.clone();
    const module = await compile(response);
    // Only what has compiled is kept. That needs HTTPS and storage, and the rest works without.
    keepOffline(copy).catch(() => {});
    return module;
  };
  return fetch(new URL(ENGINE_FILE, ROOT)).then(use).catch(explain);
});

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
  const address = new URL(ENGINE_FILE, ROOT);
  if (await caches.match(address)) engine.body?.cancel();
  else await (await caches.open(cacheName(ROOT, "download"))).put(address, engine);
  await navigator.serviceWorker.register(new URL("service-worker.js", ROOT));
}
