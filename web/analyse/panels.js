// What can stand beside the board in Analyse, in the order of the tabs.

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {(view: import("api").GameView) => import("../ui/dom.js").Child} view
 */

/** @type {Panel[]} */
export const PANELS = [];
