// Keeps changes in order when keys come faster than the engine's replies.

import { act } from "../ui/dom.js";

/** Gives a function that runs each job after those that it was given before. */
export function serial() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @param {() => unknown} job */
  return (job) => {
    const done = last.then(() => act(job));
    last = done.catch(() => {});
    return done;
  };
}
