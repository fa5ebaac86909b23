// Sentences that explain a move. Each lights the squares that it speaks of.

import { h } from "./dom.js";

/**
 * @import { Facts, Move } from "api"
 * @typedef {Pick<Facts, "text" | "squares">} Reasons
 */

/** The sentence that is under the pointer, has the focus or was tapped. @type {string | undefined} */
let pointedAt;

/**
 * The squares to light on the board.
 * @param {(Reasons | null | undefined)[]} shown The reasons that are on show.
 * @returns {Move[]}
 */
export function litSquares(...shown) {
  for (const reasons of shown) {
    const squares = reasons?.squares[reasons.text.indexOf(pointedAt ?? "")];
    if (squares) return squares;
  }
  pointedAt = undefined;
  return [];
}

/** @param {Reasons | null | undefined} reasons */
export function reasonsView(reasons) {
  const items = reasons?.text.map((text, index) => {
    if (!reasons.squares[index]?.length) return h("li", null, text);
    const point = () => {
      pointedAt = text;
    };
    const leave = () => {
      if (pointedAt === text) pointedAt = undefined;
    };
    const events = { onclick: point, onmouseenter: point, onfocus: point };
    const props = {
      ...events,
      onmouseleave: leave,
      onblur: leave,
      class: pointedAt === text && "lit",
    };
    return h("li", null, h("button", props, text));
  });
  return items?.length ? h("ul.reasons", null, items) : undefined;
}
