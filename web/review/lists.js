// The mistakes of a game, and what its players lost in all.

import { h } from "../ui/dom.js";
import { GRADE_SIGNS } from "../ui/move-list.js";
import { chip } from "../ui/stage.js";
import { counted, signed } from "../ui/words.js";
import { isMistake, judgementOf } from "./model.js";

/**
 * @import { Losses, PlayerTotal, Side } from "api"
 * @import { Review } from "./model.js"
 */

/**
 * @param {Review} review
 * @param {number} at
 * @param {(number: number) => unknown} go
 */
export function mistakesView(review, at, go) {
  const rows = review.notes.filter(isMistake).map(({ number, side, move, best, loss, grade }) => {
    const { remark } = judgementOf(review, number);
    const row = h(
      "button",
      { onclick: () => go(number), "aria-current": number === at, "data-grade": grade },
      chip(side),
      h("b", null, `${number}. ${move}${GRADE_SIGNS[grade]}`),
      h("span.muted.grow", null, remark ? h("span.badge", null, remark) : `${best} was better`),
      h("span", null, signed(-loss)),
    );
    return h("li", null, row);
  });
  return rows.length > 0 && [h("h3", null, "Mistakes"), h("ul.list.mistakes", null, rows)];
}

/**
 * A name has a line to itself, so that no length of it can squeeze the figures.
 * @param {string} caption
 * @param {(PlayerTotal & { side?: Side })[]} players
 */
export function totalsView(caption, players) {
  const headings = ["Opening", "Midgame", "Endgame", "Total", "Best"];
  const bodies = players.map(({ player, side, games, losses }) => {
    const { opening, midgame, endgame, total } = losses;
    /** @param {Losses} phase */
    const discs = (phase) => (phase.moves ? (phase.discs / games).toFixed(1) : "–");
    const best = total.moves ? `${Math.floor((100 * total.best) / total.moves)}%` : "–";
    const count = !side && h("span.muted", null, counted(games, "game"));
    const name = h(".name", null, side && chip(side), h("bdi.clipped", null, player), count);
    const cells = [...[opening, midgame, endgame, total].map(discs), best];
    return h(
      "tbody",
      null,
      h("tr", null, h("th", { colspan: headings.length, scope: "rowgroup" }, name)),
      h(
        "tr",
        null,
        cells.map((cell) => h("td", null, cell)),
      ),
    );
  });
  const head = h(
    "tr",
    null,
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table.totals", null, h("caption", null, caption), h("thead", null, head), bodies);
}
