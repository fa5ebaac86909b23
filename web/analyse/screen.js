// Analyse.

import { current, playMove } from "../app/current.js";
import { host } from "../host/index.js";
import { boardView } from "../ui/board.js";
import { h } from "../ui/dom.js";
import { playersView, stage } from "../ui/stage.js";
import { PANELS } from "./panels.js";

/** @type {import("../app/router.js").Screen} */
export const analyse = {
  name: "analyse",
  title: "Analyse",
  async enter() {
    current.view ??= await host.run("new_game", {});
  },
  view() {
    const { view } = current;
    if (!view) return undefined;
    const { board } = view;
    const side = PANELS.map((panel) => h(".card.fill", null, panel.view(view)));
    return stage({
      top: playersView({ board }),
      board: boardView({ board, onMove: playMove }),
      side,
    });
  },
};
