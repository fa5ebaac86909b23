// Reviewing the games of a list side by side, with each player's totals.

import { isOthello } from "../app/tree.js";
import { host } from "../host/index.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { chip } from "../ui/stage.js";
import { capital, counted, SIDES, signed } from "../ui/words.js";
import { totalsView } from "./lists.js";
import { recallReview, reviewOf, runReview } from "./reviews.js";

/** @import { Game, Losses, LossesByPhase, PlayerTotal } from "api" */

/** @type {AbortController | undefined} */
let running;

/** @param {Game[]} listed */
export function batchView(listed) {
  const games = listed.filter((game) => isOthello(game) && game.nodes.length > 1);
  const left = games.filter((game) => !reviewOf(game)?.losses);
  const players = totalsOf(games);
  const stop = button(
    `Stop reviewing (${games.length - left.length} of ${games.length} done)`,
    () => running?.abort(),
  );
  const start = button(`Review the ${counted(games.length, "game")} below`, () => reviewAll(left), {
    icon: "chart",
  });
  const totals = totalsView("Discs lost in an average game", players);
  return [
    running ? stop : left.length > 0 && start,
    players.length > 0 && h("details", null, h("summary", null, "Each player's totals"), totals),
  ];
}

/**
 * What each side lost, for a row of the list.
 * @param {Game} game
 */
export function lossesOf(game) {
  const losses = reviewOf(game)?.losses;
  const sides =
    losses &&
    SIDES.map((side) => h("div", null, `${signed(-losses[side].total.discs, 0)} `, chip(side)));
  return sides && h(".muted.losses", { title: "Discs lost" }, sides);
}

/**
 * No more are begun than can run, so that a game that is opened meanwhile waits for only one.
 * @param {Game[]} games
 */
async function reviewAll(games) {
  running = new AbortController();
  const [{ signal }, queue] = [running, games.values()];
  const work = async () => {
    for (const game of queue) if (!(await recallReview(game))) await runReview(game, signal);
  };
  await Promise.all(Array.from({ length: host.reviewers }, work)).finally(() => {
    running = undefined;
  });
}

/**
 * Those with the most games come first.
 * @param {Game[]} games
 */
function totalsOf(games) {
  /** @type {Map<string, PlayerTotal>} */
  const totals = new Map();
  for (const game of games) {
    const losses = reviewOf(game)?.losses;
    if (!losses) continue;
    for (const side of SIDES) {
      const player = game[side].name || capital(side);
      const old = totals.get(player);
      totals.set(player, {
        player,
        games: (old?.games ?? 0) + 1,
        losses: sum(losses[side], old?.losses),
      });
    }
  }
  return [...totals.values()].sort((one, other) => other.games - one.games);
}

/**
 * Adds field by field.
 * @template {LossesByPhase | Losses} T
 * @param {T} one
 * @param {T | undefined} other
 * @returns {T}
 */
function sum(one, other) {
  if (!other) return one;
  const fields = Object.entries(one).map(([name, value]) => {
    const addend = /** @type {any} */ (other)[name];
    return [name, typeof value === "number" ? value + addend : sum(value, addend)];
  });
  return Object.fromEntries(fields);
}
