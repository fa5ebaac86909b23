// The game that is being studied.

import { host } from "../host/index.js";
import { navigate } from "./router.js";

/** @type {{ view?: import("api").GameView }} */
export const current = {};

/** @param {import("api").Game} game */
export async function openGame(game) {
  current.view = await host.run("edit_game", { game });
  await navigate("analyse");
}

/** @param {import("api").Move} move */
export async function playMove(move) {
  const game = current.view?.game;
  if (game) current.view = await host.run("edit_game", { game, edit: { play: { move } } });
}
