// Keeps the whole site for use offline. A new version takes over once the old one's tabs are closed.

import { cacheName } from "./caches.js";

/** With these a page may share memory among its workers. Few static hosts send them. */
const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
const name = cacheName(root, SITE.version);
const addresses = SITE.files.map((file) => root + file);

worker.addEventListener("install", (event) => event.waitUntil(Promise.all(addresses.map(keep))));
worker.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (addresses.includes(address)) event.respondWith(answer(address));
});

/** @param {string} address */
async function keep(address) {
  // A module's address follows its content, and the page or an earlier version may have it already.
  const known = address.endsWith(".bin") ? await caches.match(address) : undefined;
  const response = known ?? (await fetch(address, { cache: "no-cache" }));
  if (!response.ok) throw new Error(`${address}: error ${response.status}`);
  await (await caches.open(name)).put(address, response);
}

async function dropOthers() {
  const names = (await caches.keys()).filter((it) => it.startsWith(cacheName(root, "")));
  await Promise.all(names.filter((it) => it !== name).map((it) => caches.delete(it)));
}

/** @param {string} address */
async function answer(address) {
  const found = (await caches.match(address, { cacheName: name })) ?? (await fetch(address));
  const headers = { ...Object.fromEntries(found.headers), ...ISOLATION };
  return new Response(found.body, { status: found.status, headers });
}
