// Lets a view show the answer to a command, without keeping track of when to ask.

import { host } from "../host/index.js";
import { redraw } from "../ui/dom.js";

/**
 * Gives a function for a view to call at every draw. It asks again only when the question changes,
 * and abandons the question before. Meanwhile it gives the last answer, marked as stale.
 * @template Q, A
 * @param {(question: Q, signal: AbortSignal) => Promise<A>} ask
 */
export function query(ask) {
  /** @type {{ answer?: A, error?: string, isStale: boolean }} */
  let state = { isStale: true };
  /** @type {string | undefined} */
  let asked;
  let controller = new AbortController();

  /** @param {Q} question It is compared as JSON. */
  function read(question) {
    const text = JSON.stringify(question);
    if (text === asked) return state;
    controller.abort();
    [asked, controller] = [text, new AbortController()];
    state = { answer: state.answer, isStale: true };
    const { signal } = controller;
    /** @param {{ answer?: A, error?: string }} outcome */
    const settle = (outcome) => {
      if (!signal.aborted) state = { ...outcome, isStale: false };
      redraw();
    };
    ask(question, signal).then(
      (answer) => settle({ answer }),
      (error) => settle({ error: error.message }),
    );
    return state;
  }

  /** Abandons the question, and has the next draw ask again. */
  read.forget = () => {
    controller.abort();
    asked = undefined;
  };
  host.addEventListener("status", () => state.error && host.status === "ready" && read.forget());
  return read;
}
