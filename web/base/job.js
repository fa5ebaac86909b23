// A long command on the base, with its progress and a way to stop it.

import { button } from "../ui/buttons.js";
import { h, redraw } from "../ui/dom.js";

/** @import { RunOptions } from "../host/types.d.ts" */

export class Job {
  /** @type {{ step: string, done?: number, total?: number } | undefined} */
  #progress;
  #abandon = new AbortController();
  #stop = new AbortController();

  get isRunning() {
    return this.#progress !== undefined;
  }

  /** Whether the person cut the last run short. */
  get wasStopped() {
    return this.#stop.signal.aborted;
  }

  /**
   * Abandons any run before.
   * @template R
   * @param {(options: RunOptions) => Promise<R>} work
   */
  async run(work) {
    this.abandon();
    [this.#abandon, this.#stop] = [new AbortController(), new AbortController()];
    const { signal } = this.#abandon;
    this.#progress = { step: "Reading the games" };
    redraw();
    /** @param {import("api").Event} event */
    const onEvent = (event) => {
      if (event.event === "working") this.#progress = event;
      redraw();
    };
    try {
      return await work({ signal, stop: this.#stop.signal, onEvent });
    } finally {
      if (!signal.aborted) this.#progress = undefined;
      redraw();
    }
  }

  abandon() {
    this.#abandon.abort();
    this.#progress = undefined;
  }

  view() {
    if (!this.#progress) return undefined;
    const { step, done, total } = this.#progress;
    const bar = { key: step, "aria-label": step, ...(total && { max: total, value: done }) };
    return h(
      ".job",
      null,
      h(".grow", null, h("p", { role: "status" }, `${step}…`), h("progress", bar)),
      button("Stop", () => this.#stop.abort()),
    );
  }
}
