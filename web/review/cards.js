// The two cards of a review: the move on show, and the whole game.

import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { placed } from "../ui/lines.js";
import { moveListView } from "../ui/move-list.js";
import { capital, other, SIDES } from "../ui/words.js";
import { comparisonView, gradeView, lossText } from "./comparison.js";
import { mistakesView, totalsView } from "./lists.js";
import { judgementOf, keyMove, movesAt, noteAt } from "./model.js";
import { goToPlace, reviewKeys } from "./walk.js";

/**
 * @import { Side } from "api"
 * @import { Child } from "../ui/dom.js"
 * @import { Walk } from "./walk.js"
 */

/**
 * @param {Walk} walk
 * @param {Side} side Who is to move on the board.
 * @param {Child} extra
 */
export function stepCard(walk, side, extra) {
  const { review, place } = walk;
  const note = noteAt(review, place.number);
  const hasPassed = movesAt(review, place).at(-1) === "pass";
  const { remark } = judgementOf(review, place.number);
  const words = remark === "costliest" ? `${capital(side)}'s costliest` : remark;
  /** @type {Parameters<typeof comparisonView>[1]} */
  const follow = (line, depth) => goToPlace(walk, { number: place.number, line, depth });
  return h(
    "section.card.stack.step",
    { "aria-label": "This move" },
    h(
      ".step-head",
      { "aria-live": "polite", "aria-atomic": true },
      h("h2.clipped", null, stepTitle(walk, side)),
      place.line
        ? button("Back to the game", reviewKeys(walk).Escape)
        : note && gradeView(note, words),
    ),
    note && comparisonView(note, follow, place),
    hasPassed && h("p.passed", null, `${capital(other(side))} has no move, and passes.`),
    extra,
  );
}

/**
 * @param {Walk} walk
 * @param {Side} side
 */
function stepTitle({ review, place }, side) {
  const { number, line, depth = 0 } = place;
  if (line)
    return `${capital(line)} line: ${number + depth - 1}. ${placed(movesAt(review, place)).at(-1)}`;
  const move = placed(review.moves)[number - 1];
  return move ? `${number}. ${capital(side)} plays ${move}` : "The last position";
}

/**
 * @param {Walk} walk
 * @param {Side} side Who is to move on the board.
 * @param {{ forGame?: Child, footer?: Child }} extras
 */
export function overviewCard(walk, side, { forGame, footer }) {
  const { review, place } = walk;
  const { moves, names, losses, summary } = review;
  const go = (/** @type {number} */ number) => goToPlace(walk, { number });
  const judge = (/** @type {number} */ number) => judgementOf(review, number);
  const lastSide = (moves.length - movesAt(review, place).length) % 2 ? side : other(side);
  const totals =
    losses &&
    SIDES.map((side) => {
      return { player: names[side] || capital(side), side, games: 1, losses: losses[side] };
    });
  return h(
    "section.card.stack.overview",
    { "aria-label": "The game" },
    summary && h(".summary", null, h("p", null, summary), h("p", null, keyMoveLink(review, go))),
    forGame,
    totals && totalsView("Discs lost", totals),
    h("div", null, mistakesView(review, place.number, go)),
    h("h3", null, "Moves"),
    moveListView({ moves, lastSide, at: place.number, go, judge }),
    footer,
  );
}

/**
 * @param {Walk["review"]} review
 * @param {(number: number) => unknown} go
 */
function keyMoveLink(review, go) {
  const key = keyMove(review);
  if (!key) return review.notes.length > 0 && "None of these moves is a mistake.";
  const { number, side, move } = key;
  const what = review.deciding ? "Decided at move" : `${capital(side)}'s costliest was move`;
  const link = h(
    "button.link",
    { onclick: () => go(number) },
    `${what} ${number}: ${move} lost ${lossText(key)}.`,
  );
  return [!review.deciding && "No one move decided the game. ", link];
}
