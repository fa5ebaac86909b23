// The games, unpacked from what src/review/page/data.rs stores in the page. Every move comes with
// the discs that it turns, so the page needs no rule of the game.

import { movesAt } from "../review/model.js";
import { indexOfSquare } from "../ui/board.js";
import { lineUpTo, placed } from "../ui/lines.js";
import { other } from "../ui/words.js";

/**
 * @import { Grade, Move, PlayerTotal, Side } from "api"
 * @import { LineName, Note, Place, Review } from "../review/model.js"
 * @typedef {{ move: Move, flips: Move[] }} Ply
 * @typedef {[score: number, line: string, ...reasons: string[]]} StoredLine
 * @typedef {[Grade, Pick<Note, "kind" | "chance">, played: StoredLine, better?: StoredLine]} StoredNote
 * @typedef {Omit<Review, "moves" | "notes">
 *   & { start: string, line: string, legal: string[], notes: StoredNote[] }} StoredGame
 * @typedef {Review & Pick<StoredGame, "start" | "legal">
 *   & { index: number, plies: Ply[], lines: Map<number, Record<LineName, Ply[]>> }} PageGame
 */

/** The character of a1. The other squares follow it row by row. */
const FIRST_SQUARE = 63;

/** @type {{ version: string, games: [index: number, title: string][], wordings: string[], totals: PlayerTotal[] }} */
export const shared = storedIn("shared");

/** @param {string} id */
function storedIn(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @param {string} packed */
function unpackSquares(packed) {
  return [...packed].map((character) => {
    const index = character.charCodeAt(0) - FIRST_SQUARE;
    return `${"abcdefgh"[index % 8]}${Math.floor(index / 8) + 1}`;
  });
}

/**
 * @param {string} packed Words, each the square of a move and then its flips. `-` is a pass.
 * @returns {Ply[]}
 */
function unpackLine(packed) {
  return (packed.match(/\S+/g) ?? []).map((word) => {
    const [move = "pass", ...flips] = word === "-" ? [] : unpackSquares(word);
    return { move, flips };
  });
}

/** @param {string[]} packed For each, its squares, the number of a wording, and the values that fill it. */
function unpackReasons(packed) {
  const reasons = packed.map((reason) => {
    const [squares = "", wording, ...values] = reason.split(" ");
    const text = shared.wordings[Number(wording)]?.replaceAll("#", () => values.shift() ?? "");
    return { text: text ?? "", squares: unpackSquares(squares) };
  });
  return { text: reasons.map((it) => it.text), squares: reasons.map((it) => it.squares) };
}

/** @param {Ply[]} plies */
function movesOf(plies) {
  return plies.map(({ move }) => move);
}

/**
 * @param {string} start
 * @param {number} plies
 * @returns {Side}
 */
function sideAfter(start, plies) {
  const first = start.endsWith("X") ? "black" : "white";
  return plies % 2 ? other(first) : first;
}

/**
 * @param {number} index The game's place in the input, as the terminal gives it.
 * @returns {PageGame | undefined}
 */
export function unpackGame(index) {
  /** @type {StoredGame | null} */
  const stored = storedIn(`game-${index}`);
  if (!stored) return undefined;
  const plies = unpackLine(stored.line);
  /** @type {PageGame} */
  const game = { ...stored, index, plies, moves: movesOf(plies), notes: [], lines: new Map() };

  // From the last move back: a played line that is left out is the move and the next best line.
  let [number, end, bestAfter] = [placed(game.moves).length, plies.length, unpackLine("")];
  for (const [grade, certainty, storedPlayed, storedBetter] of stored.notes.toReversed()) {
    const [score, line, ...reasons] = storedPlayed;
    const [bestScore, betterLine, ...betterReasons] = storedBetter ?? storedPlayed;
    const ply = lineUpTo(game.moves, number - 1).length;
    const played = line ? unpackLine(line) : [...plies.slice(ply, end), ...bestAfter];
    const better = storedBetter ? unpackLine(betterLine) : played;
    game.lines.set(number, { played, better });
    game.notes.unshift({
      ...certainty,
      number,
      grade,
      side: sideAfter(stored.start, ply),
      move: played[0]?.move ?? "",
      score,
      pv: movesOf(played),
      explain: unpackReasons(reasons),
      best: better[0]?.move ?? "",
      best_score: bestScore,
      best_pv: movesOf(better),
      best_explain: unpackReasons(betterReasons),
      loss: bestScore - score,
    });
    [number, end, bestAfter] = [number - 1, ply, better];
  }
  return game;
}

/**
 * @param {PageGame} game
 * @param {Place} place
 * @returns {import("../ui/board.js").Diagram}
 */
export function boardAt(game, place) {
  const { start, legal, lines } = game;
  const before = game.plies.slice(0, lineUpTo(game.moves, place.number - 1).length);
  const line = (place.line && lines.get(place.number)?.[place.line]) ?? [];
  const plies = [...before, ...line].slice(0, movesAt(game, place).length);
  const squares = [...start];
  for (const [ply, { move, flips }] of plies.entries()) {
    const disc = sideAfter(start, ply) === "black" ? "X" : "O";
    for (const square of placed([move, ...flips])) squares[indexOfSquare(square, 8)] = disc;
  }
  const moves = unpackSquares(place.line ? "" : (legal[plies.length] ?? "")).map((move) => ({
    move,
  }));
  return { size: 8, board: squares.join(""), side: sideAfter(start, plies.length), moves };
}
