// Setting up a position, disc by disc.

import { openGame } from "../app/current.js";
import { query } from "../app/query.js";
import { navigate } from "../app/router.js";
import { gameOfLine } from "../app/tree.js";
import { host } from "../host/index.js";
import { showNewGame } from "../play/new-game.js";
import { boardView, indexOfSquare } from "../ui/board.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { choice } from "../ui/forms.js";
import { playersView, stage } from "../ui/stage.js";

/** @import { Move, Start } from "api" */

const SIZE = 8;
const EMPTY = "-".repeat(SIZE ** 2);
/** @type {[string, string][]} */
const COLOURS = [
  ["X", "Black"],
  ["O", "White"],
];

let squares = EMPTY;
let mover = "X";
let brush = "X";
const described = query((/** @type {Start} */ start) =>
  host.run("describe", { position: { start } }),
);

/** @type {import("../app/router.js").Screen} */
export const setUp = {
  name: "set-up",
  title: "Set up a position",
  partOf: "analyse",
  enter: ({ board = "" }) => (/^[-XO]{64} [XO]$/.test(board) ? take(board) : reset()),
  address: () => ({ board: `${squares} ${mover}` }),
  view: setUpView,
};

/** @param {string} board */
function take(board) {
  [squares = EMPTY, mover = "X"] = board.split(" ");
}

async function reset() {
  take((await host.run("describe", { position: {} })).board);
}

/**
 * A square that has the brush's colour already is emptied.
 * @param {Move} square
 */
function paint(square) {
  const index = indexOfSquare(square, SIZE);
  squares = [...squares].with(index, squares[index] === brush ? "-" : brush).join("");
}

function setUpView() {
  const start = `${squares} ${mover}`;
  /** @type {import("../ui/board.js").Diagram} */
  const board = { size: SIZE, board: start, side: mover === "X" ? "black" : "white", moves: [] };
  const { answer, error } = described(start);
  const mustPass = answer?.moves[0]?.move === "pass";
  const position = { start, moves: mustPass ? ["pass"] : [] };
  const isPlayable = Boolean(answer?.moves.length);
  const swap = () => take(start.replace(/[XO]/g, (disc) => (disc === "X" ? "O" : "X")));
  /** @param {string} chosen */
  const chooseBrush = (chosen) => {
    brush = chosen;
  };
  const remark = mustPass
    ? "The side to move has no move, and will pass."
    : !isPlayable && "Neither side has a move.";
  return stage({
    top: playersView({ board, isOver: false }),
    board: boardView({ board, onSquare: paint }),
    side: h(
      ".card.stack",
      null,
      choice("Press squares to make them", [...COLOURS, ["-", "Empty"]], brush, chooseBrush),
      choice("To move", COLOURS, mover, (side) => take(`${squares} ${side}`)),
      h(
        ".row.even",
        null,
        button("Clear", () => take(`${EMPTY} ${mover}`)),
        button("Standard", reset),
        button("Swap colours", swap),
      ),
      h(
        ".row.even",
        null,
        button("Analyse it", answer && (() => openGame(gameOfLine(start, []))), {
          class: "primary",
        }),
        button("Play it", isPlayable && (() => showNewGame(position))),
        button("Cancel", () => navigate("analyse")),
      ),
      h("p.muted", { role: "status" }, error ?? (answer && remark)),
    ),
  });
}
