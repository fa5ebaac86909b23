// The games, unpacked from the data that src/review/page/data.rs stores in the page.

import { parseBoard, play } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {[score: string, moves: string, ...reasons: string[]]} StoredLine */
/** @typedef {[grade: string, loss: string, verdict: string, ...lines: StoredLine[]]} StoredMove */
/**
 * @typedef {object} StoredGame
 * @property {[string, string]} names
 * @property {string} summary
 * @property {string} start
 * @property {string} moves
 * @property {number | null} decides
 * @property {number} opensAt
 * @property {string | null} lastScore For Black.
 * @property {string[][]} totals
 * @property {StoredMove[]} reviews Of the last moves, or of all.
 */
/** @typedef {{ score: string, moves: string[], reasons: string[] }} Line */
/**
 * A position, and the move that was made in it.
 * @typedef {object} Step
 * @property {number} number
 * @property {Position} position
 * @property {string} grade
 * @property {Line[]} lines The played line, and then any better one.
 * @property {string} [played]
 * @property {string} [loss]
 * @property {string} [verdict] Only a marked move has one.
 * @property {number} [score] For Black, with best play.
 */
/** @typedef {StoredGame & { index: number, steps: Step[], last: Step }} Game */

/** @type {{ wordings: string[], totals: string[][] }} */
export const shared = stored("shared");

/** @param {string} id */
function stored(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/**
 * @param {string} packed The number of a wording, and the values that fill it.
 * @returns {string}
 */
function unpack(packed) {
  const [number, ...values] = packed.split(" ");
  return shared.wordings[Number(number)]?.replaceAll("#", () => values.shift() ?? "") ?? "";
}

/**
 * @param {string} transcript
 * @returns {string[]}
 */
function squaresOf(transcript) {
  return transcript.match(/../g) ?? [];
}

/**
 * @param {StoredMove | undefined} review
 * @param {Position} position
 * @returns {Omit<Step, "number" | "position">}
 */
function unpackReview(review, { side }) {
  if (!review) return { grade: "unreviewed", lines: [] };
  const [grade, loss, verdict, ...lines] = review;
  return {
    grade,
    loss,
    verdict: verdict ? unpack(verdict) : undefined,
    score: Number(lines.at(-1)?.[0]) * (side === "Black" ? 1 : -1),
    lines: lines.map(([score, moves, ...reasons]) => {
      return { score, moves: squaresOf(moves), reasons: reasons.map(unpack) };
    }),
  };
}

/**
 * @param {number} index The game's place in the input, as the terminal gives it.
 * @returns {Game | undefined}
 */
export function loadGame(index) {
  /** @type {StoredGame | null} */
  const game = stored(`game-${index}`);
  if (!game) return undefined;
  const moves = squaresOf(game.moves);
  let position = parseBoard(game.start);
  const steps = moves.map((played, at) => {
    const review = game.reviews[at - moves.length + game.reviews.length];
    const step = { number: at + 1, position, played, ...unpackReview(review, position) };
    position = play(position, played);
    return step;
  });
  const score = game.lastScore === null ? undefined : Number(game.lastScore);
  const last = { number: moves.length + 1, position, grade: "unreviewed", lines: [], score };
  return { ...game, index, steps: [...steps, last], last };
}

/**
 * What is on show: a step of a game, or so many moves into one of that step's lines.
 * @typedef {object} View
 * @property {Game} game
 * @property {Step} step
 * @property {Line} [line]
 * @property {number} depth
 */

/**
 * @param {Omit<View, "game">} view
 * @returns {Position}
 */
export function positionOf({ step, line, depth }) {
  return (line?.moves ?? []).slice(0, depth).reduce(play, step.position);
}
