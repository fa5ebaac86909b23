// Scores, colours and counts as they are written on the page.

/** @import { Side } from "api" */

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
