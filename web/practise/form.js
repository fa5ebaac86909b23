// How the person's own games have gone: the trend, and the mistakes that recur.

import { storedGames } from "../app/library.js";
import { navigate } from "../app/router.js";
import { isOthello } from "../app/tree.js";
import { showExample } from "../base/examples.js";
import { Job } from "../base/job.js";
import { host } from "../host/index.js";
import { trendsView } from "../scout/trends.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** @import { Game, MoveInGame, Side, Trends } from "api" */

const MOST_GAMES = 60;
const FEWEST_GAMES = 2;

const job = new Job();
/** The earliest first. @type {{ game: Game, side: Side }[]} */
let played = [];
/** @type {Trends | undefined} */
let trends;

/** Looks up the finished games against Outflank. */
export async function loadForm() {
  const games = (await storedGames()).flatMap(({ game, match }) => {
    return match?.side && game.result && isOthello(game) ? [{ game, side: match.side }] : [];
  });
  const latest = games.slice(0, MOST_GAMES).reverse();
  if (JSON.stringify(latest) !== JSON.stringify(played)) [played, trends] = [latest, undefined];
}

export function formView() {
  /** @param {MoveInGame} move */
  const open = async ({ index, ply }) => {
    const game = played[index - 1]?.game;
    return game && showExample(await host.run("edit_game", { game, edit: { go_to: ply } }));
  };
  const find = async () => {
    trends = await job.run((options) => host.run("review_trends", { games: played }, options));
  };
  const invitation =
    played.length < FEWEST_GAMES
      ? [
          h(
            "p.muted",
            null,
            "Finish a few games against Outflank to see whether you improve, and which mistakes you repeat.",
          ),
          h(
            ".row",
            null,
            button("Play a game", () => navigate("play"), { icon: "play" }),
          ),
        ]
      : h(
          ".row",
          null,
          button(`Review my last ${counted(played.length, "game")}`, find, { icon: "chart" }),
        );
  return h(
    "section.card.stack",
    null,
    h("h2", null, "My form"),
    job.view() ?? (trends ? trendsView(trends, open) : invitation),
  );
}
