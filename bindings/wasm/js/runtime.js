/** @import { Setup } from "../../../api/types.d.ts" */
/** @import { Channel, Listener } from "../../../web/host/types.d.ts" */
/** @import { Order, Report } from "./worker.js" */

import { Unreachable } from "../../../web/host/errors.js";
import { canShareMemory, startWorker } from "./platform.js";

/** @typedef {ReturnType<typeof startWorker>} Worker */

/**
 * A function that gives the runtime for a new session. Where memory can be shared, that is always
 * the same one. Elsewhere it is a new one, unless the session `mayTakeTurns` with others like it.
 * @param {() => Promise<WebAssembly.Module>} load
 * @param {number} [pages] The most memory, in pages of 64 KiB.
 */
export function runtimes(load, pages) {
  /** @type {Runtime | undefined} */
  let common;
  return (mayTakeTurns = false) => {
    if (!canShareMemory && !mayTakeTurns) return new Runtime(load(), pages);
    if (!common || common.hasEnded) common = new Runtime(load(), pages);
    return common;
  };
}

/**
 * One memory with the engine in it. Where that can be shared, the sessions run side by side.
 * Elsewhere they take turns with one thread each, and the runtime ends with the last of them.
 */
export class Runtime {
  hasEnded = false;
  /** @type {Map<number, Listener>} */
  #listeners = new Map();
  #opened = 0;
  /** @type {Worker[]} */
  #workers = [];
  /** @type {Worker[]} Those whose thread has ended. */
  #idle = [];
  #awaited = 0;
  #first;

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {number} [pages]
   */
  constructor(module, pages) {
    /** @param {WebAssembly.Module} module */
    const start = (module) => {
      const worker = this.hasEnded ? undefined : this.#addWorker();
      worker?.post({ do: "start", module, pages, hasThreads: canShareMemory });
      return worker;
    };
    this.#first = module.then(start).catch((error) => this.#end(error.message));
  }

  /**
   * @param {Setup} setup
   * @param {Listener} listener
   * @returns {Channel}
   */
  open(setup, listener) {
    const session = ++this.#opened;
    this.#listeners.set(session, listener);
    const threads = canShareMemory ? setup.threads : 1;
    this.#post({ do: "open", session, setup: JSON.stringify({ ...setup, threads }) });
    let permit = "";
    const revoke = () => permit && URL.revokeObjectURL(permit);
    return {
      send: (command) => {
        revoke();
        if (!canShareMemory) permit = URL.createObjectURL(new Blob());
        this.#post({ do: "run", session, command, permit });
      },
      stop: () => (canShareMemory ? this.#post({ do: "stop", session }) : revoke()),
      close: () => {
        revoke();
        this.#listeners.delete(session);
        if (canShareMemory || this.#listeners.size > 0) this.#post({ do: "close", session });
        else this.#end("");
      },
    };
  }

  /**
   * Keeps Node from exiting until `work` is done. An idle runtime does not.
   * @template T
   * @param {Promise<T>} work
   */
  keepAliveFor(work) {
    /** @param {number} change */
    const count = (change) => {
      this.#awaited += change;
      for (const worker of this.#workers) worker.keepAlive(this.#awaited > 0);
    };
    count(1);
    return work.finally(() => count(-1));
  }

  #addWorker() {
    /** @param {Report} report */
    const receive = (report) => {
      if (this.hasEnded) return;
      if (report === "idle") this.#idle.push(worker);
      else if ("do" in report) (this.#idle.pop() ?? this.#addWorker()).post(report);
      else this.#listeners.get(report.session)?.onMessage(report.json);
    };
    /** @type {Worker} */
    const worker = startWorker(receive, (why) => this.#end(why));
    worker.keepAlive(this.#awaited > 0);
    this.#workers.push(worker);
    return worker;
  }

  /** @param {string} why */
  #end(why) {
    this.hasEnded = true;
    for (const worker of this.#workers.splice(0)) worker.terminate();
    const listeners = [...this.#listeners.values()];
    this.#listeners.clear();
    for (const { onLoss } of listeners) onLoss(new Unreachable(why));
  }

  /** @param {Order} order */
  async #post(order) {
    (await this.#first)?.post(order);
  }
}
