// The modules come packed and are unpacked here, since not every host compresses.

import { nodeModule } from "./platform.js";

/**
 * @param {Response} response
 * @param {ReadableWritablePair<Uint8Array, Uint8Array<ArrayBuffer>>} unpacker
 */
export function compile(response, unpacker = new DecompressionStream("deflate")) {
  if (!response.ok || !response.body) throw new Error(`${response.url}: error ${response.status}`);
  const bytes = response.body.pipeThrough(unpacker);
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

/** @param {URL} address */
export async function load(address) {
  if (address.protocol !== "file:") return compile(await fetch(address));
  const files = /** @type {{ readFileSync(address: URL): Uint8Array }} */ (nodeModule("fs"));
  const zlib = /** @type {{ inflateSync(bytes: Uint8Array): BufferSource }} */ (nodeModule("zlib"));
  return WebAssembly.compile(zlib.inflateSync(files.readFileSync(address)));
}

/**
 * A function that gives one module, and makes it only at the first call or after a failure.
 * @param {() => Promise<WebAssembly.Module>} make
 */
export function once(make) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let module;
  return () => {
    module ??= make().catch((error) => {
      module = undefined;
      throw error;
    });
    return module;
  };
}
