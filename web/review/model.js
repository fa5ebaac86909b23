// A reviewed game and a place in it, as both the app and the saved page have them.

import { lineUpTo, placed } from "../ui/lines.js";

/**
 * @import { BySide, LossesByPhase, Move, MoveReview } from "api"
 * @import { Reasons } from "../ui/reasons.js"
 *
 * @typedef {Pick<MoveReview, "number" | "side" | "move" | "score" | "best" | "best_score" | "loss"
 *   | "grade" | "kind" | "pv" | "best_pv">
 *   & { chance?: number, explain?: Reasons, best_explain?: Reasons }} Note
 *
 * @typedef {object} Review Until it is finished, it has only its first three fields.
 * @property {BySide<string>} names
 * @property {Move[]} moves
 * @property {Note[]} notes Of the last moves, or of all.
 * @property {string} [summary]
 * @property {number | null} [deciding] The number of the move that decided the game.
 * @property {number | null} [costliest] That of the loser's costliest.
 * @property {BySide<LossesByPhase>} [losses]
 *
 * @typedef {"played" | "better"} LineName
 * @typedef {object} Place
 * @property {number} number That of the move that is about to be made.
 * @property {LineName} [line] One of that move's lines, if it is being followed.
 * @property {number} [depth] The discs of that line that are on the board.
 */

/**
 * @param {Pick<Review, "notes">} review
 * @param {number} number
 */
export function noteAt({ notes }, number) {
  return notes[number - (notes[0]?.number ?? 0)];
}

/** @param {Note} note */
export function isMistake({ grade }) {
  return grade !== "best" && grade !== "good";
}

/**
 * The one move to look at first.
 * @param {Pick<Review, "notes" | "deciding" | "costliest">} review
 */
export function keyMove(review) {
  return noteAt(review, review.deciding ?? review.costliest ?? 0);
}

/**
 * @param {Review} review
 * @param {number} number
 * @returns {import("../ui/move-list.js").Judgement}
 */
export function judgementOf(review, number) {
  const [note, remark] = [noteAt(review, number), review.deciding ? "decides" : "costliest"];
  return { grade: note?.grade, remark: note && note === keyMove(review) ? remark : undefined };
}

/**
 * The points of the graph. A mistake has its dot on the position that it was made in.
 * @param {Omit<Review, "names">} review
 * @returns {import("../ui/graph.js").GraphPoint[]}
 */
export function pointsOf(review) {
  /** @type {(note: Note, score: number) => number} */
  const forBlack = ({ side }, score) => (side === "black" ? score : -score);
  const points = placed(review.moves).map((_, index) => {
    const note = noteAt(review, index + 1);
    if (!note) return {};
    const dot = `${note.grade}${note === keyMove(review) ? " key-move" : ""}`;
    return { score: forBlack(note, note.best_score), dot: isMistake(note) ? dot : undefined };
  });
  const last = review.notes.at(-1);
  return [...points, { score: last && forBlack(last, last.score) }];
}

/**
 * @param {Note | undefined} note
 * @param {LineName | undefined} line
 */
export function lineOf(note, line) {
  if (note && line === "played") return note.pv ?? [note.move];
  return note && line && note.grade !== "best" ? note.best_pv : [];
}

/**
 * The moves that are on the board.
 * @param {Review} review
 * @param {Place} place
 */
export function movesAt(review, { number, line, depth = 0 }) {
  return [
    ...lineUpTo(review.moves, number - 1),
    ...lineUpTo(lineOf(noteAt(review, number), line), depth),
  ];
}

/**
 * The nearest place that the review has.
 * @param {Review} review
 * @param {Place} place
 * @returns {Place}
 */
export function nearest(review, { number, line, depth = 0 }) {
  const within = Math.min(Math.max(number, 1), placed(review.moves).length + 1);
  const reach = Math.min(depth, placed(lineOf(noteAt(review, within), line)).length);
  return reach > 0 ? { number: within, line, depth: reach } : { number: within };
}

/**
 * Such as `12`, or `12b3` for three moves into the better line of move 12.
 * @param {Place} place
 */
export function writePlace({ number, line, depth }) {
  return line ? `${number}${line.charAt(0)}${depth}` : `${number}`;
}

/**
 * @param {string} text
 * @returns {Place | undefined}
 */
export function readPlace(text) {
  const [, number, letter, depth] = /^(\d+)(?:([pb])(\d+))?$/.exec(text) ?? [];
  if (!number) return undefined;
  if (!letter) return { number: Number(number) };
  return {
    number: Number(number),
    line: letter === "p" ? "played" : "better",
    depth: Number(depth),
  };
}
