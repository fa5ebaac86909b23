// A review: the board with its rings, the graph and the cards.

import { boardView } from "../ui/board.js";
import { iconButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { graphView } from "../ui/graph.js";
import { placed } from "../ui/lines.js";
import { litSquares } from "../ui/reasons.js";
import { playersView, stage } from "../ui/stage.js";
import { stepButtons } from "../ui/steps.js";
import { overviewCard, stepCard } from "./cards.js";
import { isMistake, lineOf, movesAt, noteAt, pointsOf } from "./model.js";
import { goToPlace, reviewKeys, tapSquare } from "./walk.js";

/**
 * @import { Move } from "api"
 * @import { Diagram, SquareMark } from "../ui/board.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Walk } from "./walk.js"
 * @typedef {object} Extras What only the app or only the saved page has.
 * @property {Child} [forMove] At the foot of the move's card.
 * @property {Child} [forGame] Under the summary.
 * @property {Child} [footer]
 * @property {(move: Move) => unknown} [tryMove] For a legal move that has no ring.
 */

/**
 * @param {Walk} walk
 * @param {Diagram} board
 * @param {Extras} extras
 */
export function reviewView(walk, board, extras) {
  const { review, place } = walk;
  const [keys, note, rings] = [reviewKeys(walk), noteAt(review, place.number), ringsOf(walk)];
  const [first, previous, next, last] = stepButtons(keys);
  const { tryMove } = extras;
  /** @param {Move} square */
  const onSquare = (square) => {
    const ring = rings.find((it) => it.square === square);
    const canTry = tryMove && !place.line && board.moves.some(({ move }) => move === square);
    return tapSquare(walk, square, ring ? keys[ring.key] : canTry && (() => tryMove(square)));
  };
  const layout = stage({
    top: playersView({ board, name: (side) => review.names[side], isOver: !keys.End }),
    board: boardView({
      board,
      last: placed(movesAt(review, place)).at(-1),
      marks: Object.fromEntries(rings.map(({ square, mark }) => [square, mark])),
      lit: litSquares(note?.explain, note?.best_explain),
      onSquare,
    }),
    controls: [
      graphView(pointsOf(review), place.number - 1, (index) =>
        goToPlace(walk, { number: index + 1 }),
      ),
      h(
        ".toolbar",
        null,
        [first, iconButton("earlier", "Previous mistake", keys.ArrowUp), previous],
        [next, iconButton("later", "Next mistake", keys.ArrowDown), last],
      ),
    ],
    side: h(
      ".review-cards",
      null,
      stepCard(walk, board.side, extras.forMove),
      overviewCard(walk, board.side, extras),
    ),
  });
  return h(".review", { class: place.line && `in-${place.line}` }, layout);
}

/**
 * The moves that are ringed, each with the key that plays it.
 * @param {Walk} walk
 * @returns {{ square: Move, mark: SquareMark, key: string }[]}
 */
function ringsOf({ review, place: { number, line, depth = 0 } }) {
  const note = noteAt(review, number);
  const square = line ? placed(lineOf(note, line))[depth] : placed(review.moves)[number - 1];
  if (!square) return [];
  if (line || !note || note.grade === "best") return [{ square, mark: "next", key: "ArrowRight" }];
  return [
    { square, mark: isMistake(note) ? "bad" : "next", key: "ArrowRight" },
    { square: note.best, mark: "good", key: "b" },
  ];
}
