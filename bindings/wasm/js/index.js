// The npm package. Its types are generated from these comments.

/** @import { Commands, Setup } from "../../../api/types.d.ts" */
/** @import { Runtime } from "./runtime.js" */
/** @import { Name, RunOptions } from "../../../web/host/types.d.ts" */

import { Unreachable } from "../../../web/host/errors.js";
import { Lane } from "../../../web/host/lane.js";
import { load, once } from "./load.js";
import { cores } from "./platform.js";
import { runtimes } from "./runtime.js";

export { Refused, Unreachable } from "../../../web/host/errors.js";

const runtime = runtimes(once(() => load(new URL("./engine.bin", import.meta.url))));

/** An engine with its book, base of games and exercise. It runs its commands in order. */
export class Engine {
  /** @type {Runtime | undefined} */
  #runtime;
  #lane;

  /**
   * The engine starts with its first command, which is refused if the setup is wrong.
   * @param {Setup} setup
   */
  constructor(setup = {}) {
    const whole = { ...setup, threads: setup.threads ?? cores };
    this.#lane = new Lane((listener) => {
      this.#runtime = runtime();
      return this.#runtime.open(whole, listener);
    });
  }

  /**
   * Runs a command.
   * @template {Name} N
   * @param {N} name
   * @param {Commands[N]["fields"]} fields
   * @param {RunOptions} options
   * @returns {Promise<Commands[N]["reply"]>} Rejects with `Refused` or `Unreachable`.
   */
  run(name, fields, options = {}) {
    const reply = /** @type {Promise<Commands[N]["reply"]>} */ (
      this.#lane.run(name, fields, options)
    );
    return this.#runtime?.keepAliveFor(reply) ?? reply;
  }

  /** Frees its threads and its table, and rejects the commands that are not done. */
  close() {
    this.#lane.close(new Unreachable("The engine was closed."));
  }
}
