// The search of the position on the board. It goes ever deeper until every move is proved.

import { query } from "../app/query.js";
import { isOthello } from "../app/tree.js";
import { host } from "../host/index.js";
import { redraw } from "../ui/dom.js";
import { placed } from "../ui/lines.js";

/** @import { Analysis, GameView, Move, Position, ScoredMove, Start } from "api" */

const ALL_MOVES = 100;
const REMEMBERED = 500;

/** The deepest result for each position that was lately on the board. @type {Map<string, Analysis>} */
const deepest = new Map();

const search = query(async (/** @type {Position} */ position, signal) => {
  const key = keyOf(position);
  if (deepest.get(key)?.moves.every(({ kind }) => kind === "exact")) return;
  /** @param {Analysis} found */
  const keep = (found) => {
    // A position that is come back to keeps its scores until the search has caught up with them.
    const known = deepest.get(key);
    if (known && progressOf(found) < progressOf(known)) return;
    deepest.delete(key);
    deepest.set(key, found);
    if (deepest.size > REMEMBERED) deepest.delete(deepest.keys().next().value ?? "");
    redraw();
  };
  /** @param {import("api").Event} event */
  const onEvent = (event) => event.event === "analysis" && keep(event);
  keep(await host.run("solve", { position, top: ALL_MOVES }, { signal, onEvent }));
});

export const bookEntry = query((/** @type {Position} */ position) =>
  host.run("look_up", { position }),
);

/** @param {Position} position */
function keyOf({ start, moves = [] }) {
  return `${start} ${placed(moves).join("")}`;
}

/**
 * The keys of the start, and of the position after each disc of a line.
 * @param {Start} start
 * @param {Move[]} line
 */
export function keysAlong(start, line) {
  const keys = [keyOf({ start })];
  for (const move of placed(line)) keys.push(keys.at(-1) + move);
  return keys;
}

/** @param {Analysis} analysis */
function progressOf(analysis) {
  if (analysis.kind === "selective") return 100 + analysis.chance;
  return analysis.kind === "exact" ? 200 : analysis.depth;
}

export function stopSearch() {
  search.forget();
}

/** @param {string} key */
export function knownAnalysis(key) {
  return deepest.get(key);
}

/**
 * Keeps the search on this position, and gives its moves so far, best first. While a score is only
 * an estimate, the book's is preferred, since that rests on searches of the positions after it.
 * @param {GameView} view
 * @returns {{ analysis?: Analysis, moves: ScoredMove[], error?: string }}
 */
export function scoresOf({ game, position, board }) {
  if (board.moves.length === 0) {
    stopSearch();
    return { moves: [] };
  }
  const { error } = search(position);
  const analysis = deepest.get(keyOf(position));
  const book = isOthello(game) ? bookEntry(position) : undefined;
  const inBook = book?.isStale ? [] : (book?.answer?.moves.filter((it) => it.in_book) ?? []);
  const moves = (analysis?.moves ?? []).map((found) => {
    const score = inBook.find(({ move }) => move === found.move)?.score;
    if (score === undefined || found.kind !== "midgame") return found;
    return /** @type {ScoredMove} */ ({ ...found, score, kind: "book" });
  });
  return { analysis, moves: moves.sort((one, other) => other.score - one.score), error };
}
