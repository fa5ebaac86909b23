/** @import { Channel, Listener, RunOptions } from "./types.d.ts" */

import { Refused } from "./errors.js";

/**
 * @typedef {object} Job
 * @property {string} json
 * @property {RunOptions} options
 * @property {(reply: unknown) => void} resolve
 * @property {(why: unknown) => void} reject
 */

/** @typedef {{ channel: Channel, job: Job | undefined }} Seat */

/** Commands in order of arrival, each given to the first of a few sessions that is free. */
export class Lane {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Seat[]} */
  #seats = [];
  #open;
  #options;

  /**
   * @param {(listener: Listener, others: number) => Channel} open Starts a session.
   * @param {object} options
   * @param {() => number} [options.width] The most sessions.
   * @param {boolean} [options.closesWhenIdle] Whether a session with nothing to do is given up.
   * @param {() => void} [options.onLoss] Is told when a session has gone with all that it held.
   */
  constructor(open, options = {}) {
    this.#open = open;
    this.#options = options;
  }

  /**
   * @param {string} command
   * @param {object} fields
   * @param {RunOptions} options
   * @returns {Promise<unknown>}
   */
  run(command, fields, options) {
    const { signal, stop } = options;
    const ended = new AbortController();
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { json: JSON.stringify({ ...fields, command }), options, resolve, reject };
      const abandon = () => {
        this.#waiting = this.#waiting.filter((other) => other !== job);
        this.#stop(job);
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", abandon, { signal: ended.signal });
      stop?.addEventListener("abort", () => this.#stop(job), { signal: ended.signal });
      this.#waiting.push(job);
      this.#startJobs();
    }).finally(() => ended.abort());
  }

  /** Starts a session now, so that the first command need not wait for that. */
  warmUp() {
    if (this.#seats.length === 0) this.#addSeat();
  }

  /**
   * Ends the sessions, and rejects what they had yet to do.
   * @param {Error} why
   */
  close(why) {
    for (const { channel, job } of this.#seats.splice(0)) {
      channel.close();
      job?.reject(why);
    }
    for (const job of this.#waiting.splice(0)) job.reject(why);
  }

  /** @param {Job} job */
  #stop(job) {
    this.#seats.find((seat) => seat.job === job)?.channel.stop();
  }

  #startJobs() {
    for (let job = this.#waiting[0]; job; job = this.#waiting[0]) {
      const free = this.#seats.find((seat) => !seat.job);
      if (!free && this.#seats.length >= (this.#options.width?.() ?? 1)) return;
      const seat = free ?? this.#addSeat();
      seat.job = this.#waiting.shift();
      seat.channel.send(job.json);
      if (job.options.stop?.aborted) seat.channel.stop();
    }
  }

  #addSeat() {
    /** @type {Listener} */
    const listener = {
      onMessage: (json) => this.#receive(seat, JSON.parse(json)),
      onLoss: (why) => {
        if (!this.#seats.includes(seat)) return;
        this.close(why);
        this.#options.onLoss?.();
      },
    };
    /** @type {Seat} */
    const seat = { channel: this.#open(listener, this.#seats.length), job: undefined };
    this.#seats.push(seat);
    return seat;
  }

  /**
   * @param {Seat} seat
   * @param {import("../../api/types.d.ts").Event | { reply: unknown } | { refused: string }} message
   */
  #receive(seat, message) {
    const { job } = seat;
    if (!job) return;
    if ("event" in message) {
      if (!job.options.signal?.aborted) job.options.onEvent?.(message);
      return;
    }
    seat.job = undefined;
    if ("reply" in message) job.resolve(message.reply);
    else job.reject(new Refused(message.refused));
    this.#startJobs();
    if (!seat.job && this.#options.closesWhenIdle) {
      this.#seats = this.#seats.filter((other) => other !== seat);
      seat.channel.close();
    }
  }
}
