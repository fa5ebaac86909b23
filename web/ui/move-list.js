// The moves of a game, to press.

import { h } from "./dom.js";
import { currentMove } from "./lines.js";
import { other } from "./words.js";

/**
 * @import { Grade, Mark, Move, Side } from "api"
 * @typedef {object} Judgement
 * @property {Grade | Mark} [grade]
 * @property {string} [remark] What singles out the move of a game, such as `decides`.
 */

/** @type {Record<string, string>} */
export const GRADE_SIGNS = {
  brilliant: "!!",
  interesting: "!?",
  dubious: "?!",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};

/**
 * Only the current move is a stop for the Tab key. The arrows reach the others.
 * @param {{ number: number, side: Side, move: Move, isCurrent: boolean, go: () => unknown, sign?: string } & Judgement} options
 */
export function moveButton({
  number,
  side,
  move,
  isCurrent,
  go,
  grade,
  remark,
  sign = GRADE_SIGNS[grade ?? ""],
}) {
  const words = [side, sign && grade, remark].filter(Boolean).join(", ");
  const classes = remark ? `${side} key-move` : side;
  const props = {
    class: classes,
    "data-grade": sign && grade,
    tabindex: isCurrent ? 0 : -1,
    title: words,
    onclick: go,
  };
  return h(
    "button.move",
    { ...props, ...currentMove(isCurrent) },
    h("small", null, number),
    ` ${move}`,
    sign,
  );
}

/**
 * @param {object} options
 * @param {Move[]} options.moves
 * @param {Side} options.lastSide Who made the last of them.
 * @param {number} options.at The number of the current move.
 * @param {(number: number) => unknown} options.go
 * @param {(number: number) => Judgement} [options.judge]
 */
export function moveListView({ moves, lastSide, at, go, judge }) {
  let count = 0;
  const items = moves.map((move, index) => {
    if (move === "pass") return h("span.pass", null, "pass");
    const side = (moves.length - index) % 2 ? lastSide : other(lastSide);
    const number = ++count;
    return moveButton({
      number,
      side,
      move,
      isCurrent: number === at,
      go: () => go(number),
      ...judge?.(number),
    });
  });
  return h(".moves", null, items);
}
