// Taking a review to other screens: a position to analyse, notes in the game, and puzzles.

import { current, edit, openGame, playLine } from "../app/current.js";
import { mergePuzzles, puzzleShelf } from "../app/puzzles.js";
import { navigate } from "../app/router.js";
import { findNode } from "../app/tree.js";
import { host } from "../host/index.js";
import { lineUpTo } from "../ui/lines.js";
import { notify } from "../ui/notices.js";
import { movesAt } from "./model.js";
import { DEEP, reviewOf } from "./reviews.js";

/**
 * @import { Game } from "api"
 * @import { Note, Place, Review } from "./model.js"
 */

/**
 * Puts the position on Analyse's board, with the line that is being followed.
 * @param {Review} review
 * @param {Place} place
 */
export async function analyseHere(review, place) {
  const before = lineUpTo(review.moves, place.number - 1);
  for (const line of [review.moves, before])
    await edit(({ game }) => ({ go_to: findNode(game, line) ?? 0 }));
  await playLine(movesAt(review, place).slice(before.length));
  await navigate("analyse");
}

/**
 * Opens a copy of the game with marks, reasons and better lines, which can be saved.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function annotate(game, signal) {
  const [report] = (await reviewAgain(game, {}, signal)).games;
  if (report) await openGame(report.annotated);
}

/**
 * @param {Game} game
 * @param {Note} first The first move that might make a puzzle.
 * @param {AbortSignal} signal
 */
export async function keepPuzzles(game, first, signal) {
  const person = current.played?.person;
  const fields = { puzzles: "", skip: first.number - 1, player: person && game[person].name };
  const { puzzles } = await reviewAgain(game, fields, signal);
  if (!puzzles)
    return notify("No move was proved to give away a win or a draw, so there is no puzzle.");
  await puzzleShelf.update("mine", (mine = "") => mergePuzzles(mine, puzzles));
  await navigate("practise", { quiz: "mine" });
}

/**
 * For what a kept review lacks.
 * @param {Game} game
 * @param {Partial<import("api").Review>} fields
 * @param {AbortSignal} signal
 */
function reviewAgain(game, fields, signal) {
  return host.run(
    "review",
    { games: [game], ...(reviewOf(game)?.isDeep && DEEP), ...fields },
    { signal },
  );
}
