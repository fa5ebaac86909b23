// What else can be done with the game on the board.

import { amend, current, edit, openGame } from "../app/current.js";
import { navigate } from "../app/router.js";
import { isOthello } from "../app/tree.js";
import { host } from "../host/index.js";
import { STARTS, showNewGame } from "../play/new-game.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { form, submitButton, textField } from "../ui/forms.js";
import { menuView } from "../ui/menu.js";
import { capital, SIDES } from "../ui/words.js";

/** @import { GameView } from "api" */

/** @param {GameView} view */
export function showGameMenu({ game, position, board }) {
  const isStandard = isOthello(game);
  const setUp = () => navigate("set-up", { board: board.board });
  openDialog("This game", () => {
    return menuView([
      ["plus", "New board", showNewBoard],
      ["settings", "Set up a position", isStandard && setUp],
      [
        "play",
        "Play from this position",
        board.moves.length > 0 && (() => showNewGame(position, board.side)),
      ],
      [
        "chart",
        "Review the game",
        isStandard && game.nodes.length > 1 && (() => navigate("review")),
      ],
      ["turn", "Turn or reflect the moves", isStandard && showTurns],
      ["edit", "Players and event", showDetails],
    ]);
  });
}

function showNewBoard() {
  /** @param {import("api").NewGame} start */
  const begin = async (start) => openGame((await host.run("new_game", start)).game);
  openDialog("New board", () => {
    return menuView(
      Object.values(STARTS).map(([name, start]) => ["plus", name, () => begin(start)]),
    );
  });
}

/** Unlike turning the board, this gives the squares other names. */
function showTurns() {
  const turns = [
    ["f5", "So that the game begins with f5"],
    ["90", "A quarter turn clockwise"],
    ["180", "A half turn"],
    ["left-right", "Left and right change places"],
    ["a1-h8", "Reflected in the diagonal a1–h8"],
    ["a8-h1", "Reflected in the diagonal a8–h1"],
  ];
  openDialog("Turn or reflect the moves", () => {
    return menuView(
      turns.map(([turn = "", name = ""]) => ["turn", name, () => edit(() => ({ turn }))]),
    );
  });
}

function showDetails() {
  openDialog("Players and event", () => {
    const game = current.view?.game;
    const names = SIDES.map((side) => {
      return textField(capital(side), game?.[side].name ?? "", (name) => {
        amend((game) => Object.assign(game[side], { name }));
      });
    });
    const tags = Object.entries({ Event: "Event", DT: "Date" }).map(([tag, label]) => {
      const value = game?.tags.find(([name]) => name === tag)?.[1] ?? "";
      return textField(label, value, (text) => {
        amend((game) => {
          game.tags = game.tags.filter(([name]) => name !== tag);
          if (text) game.tags.push([tag, text]);
        });
      });
    });
    return form(closeDialog, names, tags, submitButton("Done"));
  });
}
