// The time that the side to move has used. What it has left comes with the game.

import { h } from "../ui/dom.js";

/** From here on a clock turns red and shows tenths. */
const LOW_SECONDS = 10;

export class Stopwatch {
  #banked = 0;
  /** @type {number | undefined} */
  #since;

  get seconds() {
    return (
      this.#banked + (this.#since === undefined ? 0 : (performance.now() - this.#since) / 1000)
    );
  }

  get isRunning() {
    return this.#since !== undefined;
  }

  /**
   * @param {number} seconds
   * @param {boolean} runs
   */
  set(seconds, runs) {
    [this.#banked, this.#since] = [seconds, runs ? performance.now() : undefined];
  }
}

/** @param {number} seconds */
export function clockView(seconds) {
  const [left, isLow] = [Math.max(seconds, 0), seconds < LOW_SECONDS];
  const whole = Math.ceil(left);
  const text = isLow
    ? left.toFixed(1)
    : `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
  return h("span.clock", { class: isLow && "bad", role: "timer" }, text);
}
