import { instantiate, newSmallMemory } from "../../bindings/wasm/js/instance.js";

/** This much takes a few milliseconds to unpack. */
const PIECE_BYTES = 1 << 18;

/**
 * A stream that unpacks Brotli.
 * @param {WebAssembly.Module} module `bindings/wasm/src/unpack.rs`
 * @returns {TransformStream<Uint8Array, Uint8Array>}
 */
export function brotliStream(module) {
  /** @type {ReturnType<typeof instantiate>} */
  let instance;
  return new TransformStream({
    start(output) {
      const onMessage = (/** @type {number} */ _, /** @type {Uint8Array} */ bytes) =>
        output.enqueue(bytes);
      instance = instantiate(module, newSmallMemory(), { onMessage });
      instance.call("_start");
    },
    async transform(bytes) {
      for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
        instance.callWith("unpack", 0, bytes.subarray(start, start + PIECE_BYTES));
        await nextTask();
      }
    },
    flush: () => instance.callWith("unpack", 0, ""),
  });
}

/** Lets the page draw and answer. A timer would take a second in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}
