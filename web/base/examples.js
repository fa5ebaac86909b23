// Positions that a report speaks of: each on a small board, and one press from Analyse.

import { setCurrent } from "../app/current.js";
import { navigate } from "../app/router.js";
import { boardView } from "../ui/board.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { placed } from "../ui/lines.js";

/**
 * @import { Example, GameView, Move } from "api"
 * @import { SquareMark } from "../ui/board.js"
 * @import { Child } from "../ui/dom.js"
 */

/**
 * Puts a game on Analyse's board. It joins the person's games only if they change it.
 * @param {GameView} view
 */
export function showExample(view) {
  setCurrent(view);
  return navigate("analyse");
}

/**
 * @param {Example} example
 * @param {object} parts
 * @param {string} parts.title
 * @param {Record<Move, SquareMark>} parts.marks
 * @param {Child} [parts.more] Follows the example's text.
 * @param {Child} [parts.action] Stands beside the button that opens it.
 */
export function exampleView({ view, text }, { title, marks, more, action }) {
  const moves = placed(view.position.moves ?? []);
  const way = moves.length > 0 ? `After ${moves.join(" ")}` : "At the start";
  const board = { ...view.board, moves: [] };
  return h(
    "li.example",
    null,
    h(
      ".picture",
      null,
      boardView({ board, marks, last: moves.at(-1), isPicture: true, name: way }),
    ),
    h(".about", null, h("h3", null, title), h("p.muted", null, way)),
    h(
      ".stack.says",
      null,
      h("p", null, text),
      more,
      h(
        ".row",
        null,
        button("Analyse", () => showExample(view), { icon: "search" }),
        action,
      ),
    ),
  );
}
