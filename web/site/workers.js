// Sessions in the browser, for the static site.
//
// Where workers can share memory, all sessions use one copy of the engine, and a search has threads.
// The service worker sees to that from the second visit on. Until then each copy takes 60 MB, so
// only a search, which may never end, and the base have one to themselves.

/** @import { Setup } from "api" */
/** @import { Backend, Channel, LaneName, Listener } from "../host/types.d.ts" */

import { decode, instantiate, newSmallMemory } from "../../bindings/wasm/js/instance.js";
import { canShareMemory, cores } from "../../bindings/wasm/js/platform.js";
import { runtimes } from "../../bindings/wasm/js/runtime.js";
import { loadEngine, loadRules } from "./download.js";

/** 1 GiB, which is room for a large base of games, and which a phone will reserve. */
const MOST_PAGES = 16384;
const RETRY_MS = 5000;

/**
 * The tables take their memory at once. With these the tab stays under 300 MB.
 * @type {Record<Exclude<LaneName, "rules">, Setup>}
 */
const SETUPS = {
  quick: { threads: 1, hash_mb: 1 },
  search: { threads: Math.min(cores, 8), hash_mb: canShareMemory ? 32 : 16 },
  review: { threads: Math.min(cores, 4), hash_mb: canShareMemory ? 8 : 4 },
  base: { threads: Math.min(cores, 4), hash_mb: 8 },
  practice: { threads: 1, hash_mb: 2 },
};

const runtime = runtimes(loadEngine, MOST_PAGES);

/** @type {Backend} */
export const backend = {
  kind: "browser",
  reviewers: Math.min(cores, canShareMemory ? 4 : 1),

  start(onStatus) {
    loadEngine().then(
      () => onStatus("ready"),
      () => {
        onStatus("unreachable");
        setTimeout(() => backend.start(onStatus), RETRY_MS);
      },
    );
  },

  open(lane, listener, others) {
    if (lane === "rules") return rulesChannel(listener);
    const setup = others > 0 ? { ...SETUPS[lane], threads: 1 } : SETUPS[lane];
    return runtime(lane !== "search" && lane !== "base").open(setup, listener);
  },

  inputs: async () => [],
};

/**
 * The rules answer in microseconds, so they run on the page's own thread.
 * @param {Listener} listener
 * @returns {Channel}
 */
function rulesChannel({ onMessage, onLoss }) {
  const started = loadRules().then((module) => {
    const instance = instantiate(module, newSmallMemory(), {
      onMessage: (_, message) => onMessage(decode(message)),
    });
    instance.call("_start");
    return instance;
  });
  return {
    send: (command) => started.then((it) => it.callWith("run_command", 0, command)).catch(onLoss),
    stop() {},
    close() {},
  };
}
