// Running reviews, and keeping them. A review belongs to the moves of a main line.

import { Shelf } from "../app/storage.js";
import { gameOfLine, mainLine } from "../app/tree.js";
import { host } from "../host/index.js";
import { redraw } from "../ui/dom.js";
import { placed } from "../ui/lines.js";

/**
 * @import { Facts, Game, Move, MoveReview, Start } from "api"
 * @import { Note, Review } from "./model.js"
 * @typedef {Omit<Review, "names" | "moves"> & { isDeep?: boolean }} Findings
 */

export const DEEP = { depth: 24, exact: 24 };
/** A review takes about 40 kB and can be made again, so only the latest are kept. */
const KEPT = 200;

/** @type {Shelf<Findings>} */
const shelf = new Shelf("reviews");
/** Under `keys`, those of the reviews, oldest first. @type {Shelf<string[]>} */
const ages = new Shelf("review ages");
/** Those that have been read or begun. @type {Map<string, Findings>} */
const known = new Map();

/** @param {Game} game */
export function reviewKey(game) {
  return `${game.start} ${placed(mainLine(game)).join("")}`;
}

/**
 * @param {Game} game
 * @returns {Review & Findings}
 */
export function reviewSoFar(game) {
  const names = { black: game.black.name, white: game.white.name };
  return { notes: [], ...known.get(reviewKey(game)), names, moves: mainLine(game) };
}

/**
 * The review, if one is finished or under way.
 * @param {Game} game
 */
export function reviewOf(game) {
  return known.has(reviewKey(game)) ? reviewSoFar(game) : undefined;
}

/**
 * Reads the stored review, and says whether a finished one is known.
 * @param {Game} game
 */
export async function recallReview(game) {
  const key = reviewKey(game);
  const findings = known.get(key)?.losses ? known.get(key) : await shelf.get(key);
  if (findings) known.set(key, findings);
  return findings !== undefined;
}

/**
 * The moves come in from the last to the first. If it is abandoned, what was known before stands.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @param {boolean} [isDeep]
 */
export async function runReview(game, signal, isDeep = false) {
  const key = reviewKey(game);
  /** @type {Findings} */
  const partial = { notes: [] };
  const before = known.get(key);
  known.set(key, partial);
  /** @param {import("api").Event} event */
  const onEvent = (event) => {
    if (event.event === "reviewed") partial.notes.unshift(event.review);
    redraw();
  };
  try {
    const fields = { games: [game], explain: true, ...(isDeep && DEEP) };
    const [report] = (await host.run("review", fields, { signal, onEvent })).games;
    if (!report) return;
    const { summary, costliest_move: costliest, review } = report;
    const { deciding_move: deciding, losses, moves } = review;
    const findings = { notes: moves.map(slim), summary, deciding, costliest, losses, isDeep };
    known.set(key, findings);
    // It can be made again, so a failure to keep it is not worth a message.
    store(key, findings).catch(() => {});
  } finally {
    if (known.get(key) === partial) {
      if (before?.losses) known.set(key, before);
      else known.delete(key);
    }
    redraw();
  }
}

/**
 * Reviews only the last move of a line.
 * @param {{ start: Start, moves: Move[] }} line
 * @param {AbortSignal} [signal]
 */
export async function judge({ start, moves }, signal) {
  const fields = {
    games: [gameOfLine(start, moves)],
    skip: placed(moves).length - 1,
    explain: true,
  };
  return (await host.run("review", fields, { signal })).games[0]?.review.moves[0];
}

/**
 * Without the counts that the reasons rest on.
 * @param {MoveReview} note
 * @returns {Note}
 */
function slim(note) {
  /** @param {Facts | undefined} facts */
  const reasons = (facts) => facts && { text: facts.text, squares: facts.squares };
  return { ...note, explain: reasons(note.explain), best_explain: reasons(note.best_explain) };
}

/**
 * @param {string} key
 * @param {Findings} findings
 */
async function store(key, findings) {
  await shelf.put(key, findings);
  /** @type {string[]} */
  let dropped = [];
  await ages.update("keys", (old = []) => {
    const keys = [...old.filter((it) => it !== key), key];
    dropped = keys.slice(0, -KEPT);
    return keys.slice(-KEPT);
  });
  for (const old of dropped) await shelf.remove(old);
}
