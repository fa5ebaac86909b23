// A worker is either a runtime's first, which takes the orders for its sessions, or runs its threads.

import { decode, instantiate, newMemory } from "./instance.js";
import { connectToParent } from "./platform.js";

/**
 * @typedef {object} Shared What the threads of a runtime have in common.
 * @property {WebAssembly.Module} module
 * @property {WebAssembly.Memory} memory
 * @property {Int32Array} started How many threads there have been.
 */

/** @typedef {{ do: "thread", shared: Shared, number: number, argument: number }} Thread */

/**
 * @typedef {{ do: "start", module: WebAssembly.Module, pages?: number, hasThreads: boolean }
 *   | { do: "open", session: number, setup: string }
 *   | { do: "run", session: number, command: string, permit?: string }
 *   | { do: "stop" | "close", session: number }
 *   | Thread} Order
 */

/** @typedef {{ session: number, json: string } | Thread | "idle"} Report */

/** The time between looks at the permit, each of which takes about half a millisecond. */
const POLL_MS = 20;

/** @type {ReturnType<typeof instantiate>} */
let instance;
let permit = "";
let nextPoll = 0;

/** @type {(report: Report) => void} */
const post = connectToParent(obey);

/** @type {(session: number, message: Uint8Array) => void} */
const onMessage = (session, message) => post({ session, json: decode(message) });

/** @param {Order} order */
function obey(order) {
  switch (order.do) {
    case "start":
      instance = first(order.module, newMemory(order.pages), order.hasThreads);
      return instance.call("_start");
    case "open":
      return instance.callWith("open_session", order.session, order.setup);
    case "run":
      [permit, nextPoll] = [order.permit ?? "", performance.now() + POLL_MS];
      return instance.callWith("run_command", order.session, order.command);
    case "stop":
      return instance.call("stop_command", order.session);
    case "close":
      return instance.call("close_session", order.session);
    case "thread":
      withThreads(order.shared).call("wasi_thread_start", order.number, order.argument);
      return post("idle");
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Memory} memory
 * @param {boolean} hasThreads
 */
function first(module, memory, hasThreads) {
  return hasThreads
    ? withThreads({ module, memory, started: new Int32Array(new SharedArrayBuffer(4)) })
    : instantiate(module, memory, { onMessage, isStopped });
}

/** @param {Shared} shared */
function withThreads(shared) {
  /** @param {number} argument */
  const spawn = (argument) => {
    const number = Atomics.add(shared.started, 0, 1) + 1;
    // A busy worker cannot start another.
    post({ do: "thread", shared, number, argument });
    return number;
  };
  return instantiate(shared.module, shared.memory, { onMessage, spawn });
}

/**
 * A busy worker hears no message. But it can ask for an address in the page's memory, which the page
 * revokes to stop the command.
 */
function isStopped() {
  if (performance.now() < nextPoll) return false;
  const request = new XMLHttpRequest();
  try {
    request.open("GET", permit, false);
    request.send();
  } catch {
    return true;
  }
  nextPoll = performance.now() + POLL_MS;
  return request.status !== 200;
}
