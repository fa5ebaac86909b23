// The layout of every screen that has a board, and the players above it.

import { h } from "./dom.js";
import { capital, SIDES } from "./words.js";

/**
 * @import { Side } from "api"
 * @import { Diagram } from "./board.js"
 * @import { Child } from "./dom.js"
 */

/**
 * On a wide screen the side and the controls stand beside the board. On a narrow one the controls
 * come straight after it, so nothing that changes in height can move them.
 * @param {{ top?: Child, board: Child, controls?: Child, side: Child }} parts
 */
export function stage({ top, board, controls, side }) {
  return h(
    ".stage",
    null,
    h(".stage-top", null, top),
    h(".stage-board", null, board),
    h(".stage-controls", null, controls),
    h(".stage-side", null, side),
  );
}

/**
 * A small disc, to stand in a text.
 * @param {Side} side
 */
export function chip(side) {
  return h("i.chip", { class: side, role: "img", "aria-label": capital(side) });
}

/**
 * Both players, with their discs and whose turn it is.
 * @param {object} options
 * @param {Diagram} options.board
 * @param {(side: Side) => string | undefined} [options.name] The default is the colour.
 * @param {(side: Side) => Child} [options.detail] Such as a clock.
 * @param {boolean} [options.isOver]
 */
export function playersView({ board, name, detail, isOver = board.moves.length === 0 }) {
  const squares = board.board.slice(0, board.size ** 2);
  const players = SIDES.map((side) => {
    const discs = squares.split(side === "black" ? "X" : "O").length - 1;
    const [hasTurn, text] = [!isOver && side === board.side, name?.(side) || capital(side)];
    const inHand = board.discs_left?.[side];
    return h(
      `.player.${side}`,
      { class: hasTurn && "has-turn" },
      h("b.count", { role: "img", "aria-label": `${capital(side)}: ${discs}` }, discs),
      h(
        ".who",
        null,
        h("bdi.name.clipped", { title: text }, text),
        inHand !== undefined && h("small", null, `${inHand} left`),
      ),
      hasTurn && h("span.unseen", null, "to move"),
      detail?.(side),
    );
  });
  return h(".players", null, players);
}
