// The page's one way to an engine, whether that is in the server or in the browser.

/** @import { Commands } from "../../api/types.d.ts" */
/** @import { LaneName, Name, RunOptions, Status } from "./types.d.ts" */

import { backend } from "./backend.js";
import { Lane } from "./lane.js";
import { laneOf } from "./lanes.js";

export { Refused, Unreachable } from "./errors.js";

/**
 * It fires `status` when that changes, and `reset` when the base of games or the exercise is lost.
 */
class Host extends EventTarget {
  kind = backend.kind;
  /** @type {Status} */
  status = "loading";

  /** @type {Record<LaneName, Lane>} */
  #lanes;

  constructor() {
    super();
    /** @type {(name: LaneName, options?: ConstructorParameters<typeof Lane>[1]) => Lane} */
    const lane = (name, options) => new Lane((...rest) => backend.open(name, ...rest), options);
    const onLoss = () => this.dispatchEvent(new Event("reset"));
    this.#lanes = {
      rules: lane("rules"),
      quick: lane("quick"),
      search: lane("search"),
      review: lane("review", { width: () => this.reviewers, closesWhenIdle: true }),
      base: lane("base", { onLoss }),
      practice: lane("practice", { onLoss }),
    };
    backend.start((status) => {
      if (status === this.status) return;
      this.status = status;
      if (status === "ready") this.#lanes.search.warmUp();
      this.dispatchEvent(new Event("status"));
    });
  }

  /** How many `review` commands run side by side. */
  get reviewers() {
    return backend.reviewers;
  }

  /**
   * Runs a command of the api. It waits only for earlier commands of its own lane.
   * @template {Name} N
   * @param {N} name
   * @param {Commands[N]["fields"]} fields
   * @param {RunOptions} options
   * @returns {Promise<Commands[N]["reply"]>} Rejects with `Refused` or `Unreachable`.
   */
  run(name, fields, options = {}) {
    const reply = this.#lanes[laneOf(name, fields)].run(name, fields, options);
    return /** @type {Promise<Commands[N]["reply"]>} */ (reply);
  }

  /** What the server was started with. Only the first page to ask gets it. */
  inputs() {
    return backend.inputs();
  }
}

export const host = new Host();
