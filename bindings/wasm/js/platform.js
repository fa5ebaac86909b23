// Workers, in the same form for browsers and for Node.

/**
 * @typedef {object} NodePort
 * @property {(message: unknown) => void} postMessage
 * @property {(event: string, listener: (value: never) => void) => void} on
 * @property {() => void} ref
 * @property {() => void} unref
 */

/**
 * @typedef {object} NodeThreads
 * @property {new (script: string, options: object) => NodePort & { terminate(): void }} Worker
 * @property {NodePort} parentPort
 */

/** @typedef {{ getBuiltinModule?(name: string): unknown }} Process */

// Asked for in this way, Node's modules are not in the way of a browser or a bundler.
const { process } = /** @type {{ process?: Process }} */ (globalThis);

/** @param {string} name */
export const nodeModule = (name) => process?.getBuiltinModule?.(`node:${name}`);

const threads = /** @type {NodeThreads | undefined} */ (nodeModule("worker_threads"));

/**
 * Whether workers can share a memory. A page must be isolated from other origins for that, and
 * WebKitGTK lacks the buffer even then.
 */
export const canShareMemory =
  threads !== undefined || (globalThis.crossOriginIsolated && "SharedArrayBuffer" in globalThis);

export const cores =
  /** @type {{ availableParallelism(): number } | undefined} */ (
    nodeModule("os")
  )?.availableParallelism() ??
  navigator.hardwareConcurrency ??
  1;

/** @type {string | undefined} */
let scriptAddress;

/**
 * Starts `worker.js` from its text. A file would have to be on the page's own origin.
 * @template Message
 * @param {(message: Message) => void} onMessage
 * @param {(why: string) => void} onError
 * @returns {{ post(message: unknown): void, terminate(): void, keepAlive(is: boolean): void }}
 */
export function startWorker(onMessage, onError) {
  if (threads) {
    // Flags of the caller's, such as `--input-type`, would keep a worker from starting.
    const worker = new threads.Worker(WORKER_SCRIPT, { eval: true, execArgv: [] });
    worker.on("message", onMessage);
    worker.on("error", (/** @type {Error} */ error) => onError(error.message));
    return {
      post: (message) => worker.postMessage(message),
      terminate: () => worker.terminate(),
      keepAlive: (is) => (is ? worker.ref() : worker.unref()),
    };
  }
  scriptAddress ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  const worker = new Worker(scriptAddress);
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onError(event.message ?? "The engine's worker could not be started.");
  };
  return {
    post: (message) => worker.postMessage(message),
    terminate: () => worker.terminate(),
    keepAlive() {},
  };
}

/**
 * Connects a worker to whoever started it, and gives the function that posts there.
 * @template Message
 * @param {(message: Message) => void} onMessage
 * @returns {(message: unknown) => void}
 */
export function connectToParent(onMessage) {
  if (threads) {
    threads.parentPort.on("message", onMessage);
    return (message) => threads.parentPort.postMessage(message);
  }
  addEventListener("message", ({ data }) => onMessage(data));
  return (message) => postMessage(message);
}
