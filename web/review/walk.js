// Going about a review, by keys and by taps on the board.

import { keepAddress } from "../ui/address.js";
import { isOnTheRight } from "../ui/board.js";
import { isMistake, lineOf, nearest, noteAt, writePlace } from "./model.js";

/**
 * @import { Move } from "api"
 * @import { LineName, Place, Review } from "./model.js"
 * @typedef {object} Walk
 * @property {Review} review
 * @property {Place} place
 * @property {(place: Place) => unknown} show
 */

/** Taps on one square that come faster than this are one run of steps. */
const RUN_MS = 700;

let lastTap = { square: "", time: 0 };

/**
 * Entering a line leaves the game's position in the history, for Back.
 * @param {Walk} walk
 * @param {Place} target
 */
export function goToPlace({ review, place, show }, target) {
  const next = nearest(review, target);
  if (next.line && !place.line) keepAddress();
  return show(next);
}

/**
 * @param {Walk} walk
 * @returns {import("../ui/keys.js").Keys}
 */
export function reviewKeys(walk) {
  const { review, place } = walk;
  const { number, line, depth = 0 } = place;
  /** @param {Place | undefined} target */
  const to = (target) => {
    const isElsewhere = target && writePlace(nearest(review, target)) !== writePlace(place);
    return isElsewhere && (() => goToPlace(walk, target));
  };
  /** @param {number} at */
  const along = (at) => to(line ? { number, line, depth: at } : { number: at });
  /** @param {LineName} name */
  const enter = (name) =>
    lineOf(noteAt(review, number), name).length > 0 && to({ number, line: name, depth: 1 });
  const [at, mistakes] = [line ? depth : number, review.notes.filter(isMistake)];
  return {
    Home: along(1),
    ArrowLeft: along(at - 1),
    ArrowRight: along(at + 1),
    End: along(Infinity),
    ArrowUp: to(mistakes.findLast((note) => note.number < number)),
    ArrowDown: to(mistakes.find((note) => note.number > number)),
    Escape: to({ number }),
    p: enter("played"),
    b: enter("better"),
  };
}

/**
 * A ring plays its move, and otherwise the two halves of the board step. A run of taps on one
 * square goes on stepping, even when a ring lands there.
 * @param {Walk} walk
 * @param {Move} square
 * @param {import("../ui/buttons.js").Action} play What the square does by itself, if anything.
 */
export function tapSquare(walk, square, play) {
  const isRun = square === lastTap.square && performance.now() - lastTap.time < RUN_MS;
  const isStep = isRun || !play;
  lastTap = { square: isStep ? square : "", time: performance.now() };
  const action = isStep
    ? reviewKeys(walk)[isOnTheRight(square, 8) ? "ArrowRight" : "ArrowLeft"]
    : play;
  return action ? action() : undefined;
}
