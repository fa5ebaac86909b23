// Whether a player improves, and which kinds of mistake recur.

import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** @import { MoveInGame, Period, Recurrence, Trends } from "api" */

const PHASES = /** @type {const} */ (["opening", "midgame", "endgame"]);

/**
 * @param {Trends} trends
 * @param {(move: MoveInGame) => unknown} open Shows the worst case of a kind of mistake.
 */
export function trendsView({ verdict, periods, mistakes }, open) {
  const most = Math.max(1, ...periods.map(({ losses, games }) => losses.total.discs / games));
  const key = PHASES.map((phase) => h("span", null, h("i", { class: phase }), phase));
  return h(
    ".stack.trends",
    null,
    h("p", null, verdict ?? "A trend needs four games."),
    periods.length > 0 && [
      h("h3", null, "Discs lost in an average game"),
      h(".row.key.muted", { "aria-hidden": true }, key),
      h(
        "ol.bars",
        null,
        periods.map((period) => periodView(period, most)),
      ),
    ],
    h("h3", null, "Mistakes that recur"),
    mistakes.length > 0
      ? h(
          "ul.list",
          null,
          mistakes.map((mistake) => mistakeView(mistake, open)),
        )
      : h("p.muted", null, "No kind of mistake is in two games."),
  );
}

/**
 * @param {Period} period
 * @param {number} most
 */
function periodView({ label, games, losses }, most) {
  const average = (/** @type {keyof typeof losses} */ part) => losses[part].discs / games;
  const parts = PHASES.map((phase) => {
    return h("i", { class: phase, style: { width: `${(100 * average(phase)) / most}%` } });
  });
  const name = PHASES.map((phase) => `${phase} ${average(phase).toFixed(1)}`).join(", ");
  return h(
    "li",
    null,
    h("span", null, label, h("span.muted", null, ` · ${counted(games, "game")}`)),
    h(".track", { role: "img", "aria-label": name, title: name }, parts),
    h("b", null, average("total").toFixed(1)),
  );
}

/**
 * @param {Recurrence} recurrence
 * @param {(move: MoveInGame) => unknown} open
 */
function mistakeView({ kind, games, moves, discs, worst }, open) {
  const cost = `${counted(moves, "move")} in ${counted(games, "game")}, ${Math.round(discs)} discs`;
  const text = h(".grow", null, h("b", null, kind), h(".muted", null, cost));
  return h(
    "li",
    null,
    h("button", { onclick: () => open(worst) }, text, h("span.link", null, "Worst case")),
  );
}
