// The positions in which reviews have found a missed win or draw.

import { Shelf } from "./storage.js";

/** Under the key `mine`, as OBF: one position a line. @type {Shelf<string>} */
export const puzzleShelf = new Shelf("puzzles", {
  accepts: (value) => typeof value === "string",
  merge: mergePuzzles,
});

/**
 * @param {string} mine
 * @param {string} others
 */
export function mergePuzzles(mine, others) {
  const lines = new Set(`${mine}\n${others}`.split("\n").filter(Boolean));
  return [...lines].map((line) => `${line}\n`).join("");
}
