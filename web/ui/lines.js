// Lines of moves. A line has its passes in it, but only a move that places a disc has a number.

import { h } from "./dom.js";

/** @import { Move } from "api" */

/** @param {Move[]} line */
export function placed(line) {
  return line.filter((move) => move !== "pass");
}

/**
 * The start of a line that places so many discs, with the pass that follows if there is one.
 * @param {Move[]} line
 * @param {number} discs
 */
export function lineUpTo(line, discs) {
  let left = discs;
  const end = line.findIndex((move) => move !== "pass" && left-- <= 0);
  return end < 0 ? line : line.slice(0, end);
}

/**
 * One row of moves to press. Only the first is a stop for the Tab key.
 * @param {Move[]} line
 * @param {(discs: number) => unknown} follow Given how many discs of the line to place.
 * @param {number} [shown] The same for the move that is on the board.
 */
export function lineView(line, follow, shown) {
  const moves = line.map((move, index) => {
    if (move === "pass") return h("span.pass", null, "pass");
    const discs = placed(line.slice(0, index + 1)).length;
    const props = { tabindex: discs > 1 ? -1 : undefined, onclick: () => follow(discs) };
    return h("button", { ...props, ...currentMove(discs === shown) }, move);
  });
  return h(".line.scrolls", null, moves);
}

/** The move that was last scrolled to in each box. @type {WeakMap<Element, Element>} */
const revealed = new WeakMap();

/**
 * The props of a move in a list. The current one is scrolled into view within the `.scrolls` box
 * around it. The page itself stays still, which `scrollIntoView` would not leave it.
 * @param {boolean} isCurrent
 */
export function currentMove(isCurrent) {
  /** @param {HTMLElement} move */
  const drawn = (move) => {
    const box = move.closest(".scrolls");
    if (!box || revealed.get(box) === move) return;
    revealed.set(box, move);
    const [inner, outer] = [move.getBoundingClientRect(), box.getBoundingClientRect()];
    /** @type {(before: number, after: number) => number} */
    const shift = (before, after) => Math.min(before - 8, 0) || Math.max(after + 8, 0);
    box.scrollLeft += shift(inner.left - outer.left, inner.right - outer.right);
    box.scrollTop += shift(inner.top - outer.top, inner.bottom - outer.bottom);
  };
  return isCurrent ? { "aria-current": true, drawn } : {};
}
