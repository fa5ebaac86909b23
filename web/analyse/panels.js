// What can stand beside the board in Analyse, in the order of the tabs.

import { gamesPanel } from "../base/panel.js";
import { bookPanel } from "./book.js";
import { movesPanel } from "./tree.js";
import { whyPanel, whySquares } from "./why.js";

/**
 * @import { GameView, Move } from "api"
 * @typedef {object} Panel
 * @property {string} title
 * @property {(view: GameView) => import("../ui/dom.js").Child} view
 * @property {(view: GameView) => Move[]} [lit] Squares to light on the board.
 */

/** @type {Panel[]} */
export const PANELS = [
  { title: "Moves", view: movesPanel },
  { title: "Why", view: whyPanel, lit: whySquares },
  { title: "Book", view: bookPanel },
  { title: "Games", view: gamesPanel },
];
