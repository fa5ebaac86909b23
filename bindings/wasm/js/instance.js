// One thread's instance of a module, with the little of WASI that Rust's library asks for.

/** The sizes in `.cargo/config.toml`, in pages of 64 KiB. */
const INITIAL_PAGES = 768;
const MOST_PAGES = 32768;

/**
 * @typedef {object} Host What the module calls.
 * @property {(session: number, message: Uint8Array) => void} onMessage
 * @property {(argument: number) => number} [spawn] Starts a thread, and gives its number.
 * @property {() => boolean} [isStopped] Takes the place of another thread that would raise a stop.
 */

/**
 * A browser makes such a memory even where it would not let two workers share it.
 * @param {number} pages The most that it may grow to. Phones refuse to reserve much.
 */
export function newMemory(pages = MOST_PAGES) {
  return new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: pages, shared: true });
}

/** @param {Uint8Array} message */
export const decode = (message) => new TextDecoder().decode(message);

export function newSmallMemory() {
  return newMemory(2 * INITIAL_PAGES);
}

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Memory} memory
 * @param {Host} host
 */
export function instantiate(module, memory, { onMessage, spawn, isStopped = () => false }) {
  /** @type {Uint8Array} */
  let incoming = new Uint8Array();
  let complaint = "";

  /** @type {(address: number, length: number) => Uint8Array} */
  const bytes = (address, length) => {
    // Until it tries to grow the memory itself, a thread may not see that another has.
    if (address + length > memory.buffer.byteLength) memory.grow(0);
    return new Uint8Array(memory.buffer, address, length);
  };
  /** @type {(address: number, length: number) => DataView} */
  const view = (address, length) => new DataView(bytes(address, length).buffer, address, length);

  /** @type {Record<string, Record<string, (...values: [number, number, number, number]) => unknown>>} */
  const functions = {
    host: {
      read_message: (into, length) => bytes(into, length).set(incoming),
      write_message: (session, from, length) => onMessage(session, bytes(from, length).slice()),
      has_threads: () => spawn !== undefined,
      is_stopped: isStopped,
    },
    wasi: { "thread-spawn": (argument) => spawn?.(argument) ?? -1 },
    // Each of these succeeds by returning nothing, which is read as 0.
    wasi_snapshot_preview1: {
      // Threads compare times, and after a sleep each worker's `performance` has its own.
      clock_time_get: (_clock, _precision, into) =>
        view(into, 8).setBigUint64(0, BigInt(Date.now()) * 1_000_000n, true),
      random_get: (into, length) =>
        bytes(into, length).set(crypto.getRandomValues(new Uint8Array(length))),
      environ_sizes_get(count, size) {
        for (const into of [count, size]) view(into, 4).setUint32(0, 0);
      },
      environ_get() {},
      sched_yield() {},
      // Only a panic writes, and it is told in the error that follows.
      fd_write(_file, pieces, _count, written) {
        const length = view(pieces, 8).getUint32(4, true);
        complaint += decode(bytes(view(pieces, 8).getUint32(0, true), length).slice());
        view(written, 4).setUint32(0, length, true);
      },
      proc_exit(code) {
        throw new Error(`exit code ${code}`);
      },
    },
  };
  const { exports } = new WebAssembly.Instance(module, { ...functions, env: { memory } });

  /**
   * @param {string} name
   * @param {number[]} values
   */
  function call(name, ...values) {
    try {
      /** @type {(...values: number[]) => void} */ (exports[name])(...values);
    } catch (cause) {
      throw new Error(`The engine has failed: ${complaint.trim() || cause}`, { cause });
    }
  }

  return {
    call,
    /** @type {(name: string, session: number, message: string | Uint8Array) => void} */
    callWith(name, session, message) {
      incoming = typeof message === "string" ? new TextEncoder().encode(message) : message;
      call(name, session, incoming.length);
      incoming = new Uint8Array();
    },
  };
}
