// Scores, colours and counts as they are written on the page.

/** @import { Analysis, Game, Outcome, Side } from "api" */

/** @type {Side[]} */
export const SIDES = ["black", "white"];

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "black" ? "white" : "black";
}

/**
 * Such as `+4`, `−2.5` or `0`.
 * @param {number} discs
 * @param {number} [decimals] The most that are shown.
 */
export function signed(discs, decimals = 2) {
  const size = Number(Math.abs(discs).toFixed(decimals));
  return size === 0 ? "0" : `${discs > 0 ? "+" : "−"}${size}`;
}

/**
 * Such as `Black +4` or `Level`.
 * @param {number} forBlack
 */
export function lead(forBlack) {
  const size = signed(Math.abs(forBlack), 1);
  return size === "0" ? "Level" : `${forBlack > 0 ? "Black" : "White"} ${size}`;
}

/**
 * Such as `1 game` or `1,200 games`.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * How far a score can be trusted.
 * @param {{ kind: Analysis["kind"], chance?: number }} score
 */
export function certainty({ kind, chance = 0 }) {
  if (kind === "selective") return `${Math.round(chance * 100)}% sure`;
  return { midgame: "estimate", wld: "winner proved", exact: "proved", book: "book" }[kind];
}

/**
 * The players, or else what else tells the game from others.
 * @param {Game} game
 */
export function gameTitle({ black, white, nodes, start }) {
  if (black.name || white.name) return `${black.name || "Black"} – ${white.name || "White"}`;
  const first = nodes.slice(1, 9).filter(({ parent }, index) => parent === index);
  if (first.length > 0) return first.map(({ move }) => move).join(" ");
  const empties = counted(start.split("-").length - 1, "empty square");
  return start.includes(" ")
    ? `${empties}, ${start.endsWith("X") ? "Black" : "White"} to move`
    : capital(start);
}

/**
 * Such as `White wins by 12` or `Black resigned`.
 * @param {Outcome} outcome
 */
export function outcomeText({ margin, ending }) {
  if (margin === 0) return "Draw";
  const winner = margin > 0 ? "black" : "white";
  if (ending === "resigned") return `${capital(other(winner))} resigned`;
  return `${capital(winner)} wins ${ending === "timeout" ? "on time" : `by ${Math.abs(margin)}`}`;
}
