// The parts of a scouting report.

import { gameOfLine } from "../app/tree.js";
import { exampleView, showExample } from "../base/examples.js";
import { host } from "../host/index.js";
import { h } from "../ui/dom.js";
import { placed } from "../ui/lines.js";
import { chip } from "../ui/stage.js";
import { capital, counted, SIDES, signed } from "../ui/words.js";

/** @import { Branch, Scouted, ScoutReport } from "api" */

/** @param {Scouted} scouted */
export function habitsView({ report: { habits }, examples }) {
  const items = habits.map(({ side, move, best, opening, refutation, score }, index) => {
    const example = examples[index];
    const answer = ["Answer ", h("b", null, refutation.join(" ")), `, for ${signed(-score, 1)}.`];
    return (
      example &&
      exampleView(example, {
        title: [`${index + 1}. ${move} as ${capital(side)}`, opening].filter(Boolean).join(" · "),
        marks: { [move]: "bad", [best]: "good" },
        more: refutation.length > 0 && h("p", null, answer),
      })
    );
  });
  if (items.length === 0) {
    return h("p", null, "No habit was found: a move that loses 2 discs, made in two games.");
  }
  return [
    h(
      "p.muted",
      null,
      "Moves that keep losing discs, costliest first. A red ring is the habit, and a green one the best move.",
    ),
    h("ol.examples", null, items),
  ];
}

/** @param {ScoutReport} report */
export function openingsView({ openings, games }) {
  const trees = SIDES.filter((side) => openings[side].length > 0).map((side) => {
    const heading = ["Moves", "Games", "Lately", "Points"].map((text) => h("th", null, text));
    return h(
      "table.openings",
      null,
      h("caption", null, chip(side), ` As ${capital(side)}, in ${counted(games[side], "game")}`),
      h("thead", null, h("tr", null, heading)),
      h("tbody", null, openings[side].map(branchView)),
    );
  });
  return trees.length > 0 ? h(".trees", null, trees) : h("p", null, "No two games begin alike.");
}

/** @param {Branch} branch */
function branchView({ moves, shared, nesting, games, share, points, opening }) {
  const open = async () => {
    return showExample(await host.run("edit_game", { game: gameOfLine("othello", moves) }));
  };
  const percent = (/** @type {number} */ part) => `${Math.round(100 * part)}%`;
  const line = h(
    "button",
    { onclick: open, style: { "--nesting": nesting } },
    shared > 0 && h("span.unseen", null, `After ${placed(moves.slice(0, shared)).join(" ")}: `),
    h("b", null, moves.slice(shared).join(" ")),
    opening && [" ", h("span.muted", null, opening)],
  );
  const cells = [
    games.toLocaleString("en"),
    percent(share),
    points === null ? "–" : percent(points),
  ];
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, line),
    cells.map((text) => h("td", null, text)),
  );
}

/** @param {ScoutReport} report */
export function phasesView({ phases, player }) {
  const most = Math.max(1, ...phases.flatMap((loss) => [loss.player, loss.base ?? 0]));
  /** @type {(name: string, discs: number, look: string) => import("../ui/dom.js").Child} */
  const bar = (name, discs, look) => {
    const fill = h("i", { class: look, style: { width: `${(100 * discs) / most}%` } });
    return h(
      "li",
      null,
      h("bdi.clipped", null, name),
      h(".track", null, fill),
      h("b", null, discs.toFixed(1)),
    );
  };
  const parts = phases.map(({ phase, player: own, base, verdict }) => [
    h("h3", null, capital(phase), verdict && `: ${verdict}`),
    h("ul.bars", null, bar(player, own, phase), base !== null && bar("The base", base, "others")),
  ]);
  if (parts.length === 0) return h("p", null, "No game was reviewed.");
  return [h("p.muted", null, "Discs lost in an average game. Fewer is better."), parts];
}
