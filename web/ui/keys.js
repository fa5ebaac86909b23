// Keys that work anywhere on the page: shortcuts, and moves that are typed.

import { act } from "./dom.js";

/** @typedef {Record<string, import("./buttons.js").Action>} Keys By `KeyboardEvent.key`, with letters in lower case. */

/** The letter of a square whose number is still to come. */
let typedColumn = "";

/**
 * Whether keys are meant for a field.
 * @param {EventTarget | null} target
 */
export function isTyping(target) {
  const fields = "textarea, select, input:not([type=checkbox], [type=file])";
  return target instanceof Element && target.closest(fields) !== null;
}

/** @param {() => Keys} keys Gives those that apply at the moment. */
export function listenToKeys(keys) {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || isTyping(event.target)) return;
    if (document.querySelector("dialog[open]")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // Some keyboards need Shift for a digit.
    if (key === "Shift") return;
    const action = typedSquare(key) ?? keys()[key];
    if (!action) return;
    event.preventDefault();
    act(action);
  });
}

/**
 * A letter and then a digit press that square. 0 stands for row 10.
 * @param {string} key
 */
function typedSquare(key) {
  const column = typedColumn;
  typedColumn = /^[a-j]$/.test(key) ? key : "";
  if (!column || !/^\d$/.test(key)) return undefined;
  const square = document.querySelector(`[data-square="${column}${Number(key) || 10}"]`);
  return square instanceof HTMLElement ? () => square.click() : undefined;
}
