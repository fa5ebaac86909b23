// Getting something to practise: puzzles from the engine or a file, and lines from a file or a game.

import { sourceOf } from "../app/files.js";
import { storedGames } from "../app/library.js";
import { mergePuzzles, puzzleShelf } from "../app/puzzles.js";
import { navigate } from "../app/router.js";
import { GameList } from "../dialogs/game-list.js";
import { host } from "../host/index.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { choice, fileButton, form, submitButton, textField } from "../ui/forms.js";
import { notify } from "../ui/notices.js";
import { counted, gameTitle } from "../ui/words.js";
import { addRepertoire } from "./decks.js";

/** @import { Game, Side } from "api" */

const NEW_PUZZLES = 10;
/** By their empty squares. @type {[number, string][]} */
const DIFFICULTIES = [
  [4, "Easy"],
  [7, "Medium"],
  [10, "Hard"],
  [14, "Expert"],
];
/** @type {[Side, string][]} */
const COLOURS = [
  ["black", "Black"],
  ["white", "White"],
];

let empties = 4;
/** @type {Side} */
let side = "black";

export function showNewPuzzles() {
  const make = async () => {
    const text = await host.run("make_puzzles", { count: NEW_PUZZLES, empties });
    await keepPuzzles("endings", text);
  };
  openDialog("Add puzzles", () => [
    form(
      make,
      h(
        "p",
        null,
        `Outflank makes up endings with ${empties} empty squares, in which just one move wins.`,
      ),
      choice("Difficulty", DIFFICULTIES, empties, (chosen) => {
        empties = chosen;
      }),
      submitButton(`Make ${NEW_PUZZLES} puzzles`, { autofocus: true }),
    ),
    fileButton("Or choose a file of positions", ([file]) => file && addPuzzleFile(file)),
    h("p.muted", null, "The review of a game also offers the wins that were missed in it."),
  ]);
}

/** @param {File} file */
async function addPuzzleFile(file) {
  const { text, messages } = await host.run("read_puzzles", { source: await sourceOf(file) });
  if (!text)
    throw new Error(`${file.name}: ${messages.errors[0] ?? "it has no position to play in"}.`);
  if (messages.errors.length > 0) notify(`Left out of ${file.name}: ${messages.errors.join("\n")}`);
  await keepPuzzles(file.name, text);
}

/**
 * @param {string} key
 * @param {string} text
 */
async function keepPuzzles(key, text) {
  await puzzleShelf.update(key, (old = "") => mergePuzzles(old, text));
  closeDialog();
  await navigate("practise", { quiz: key });
}

/** @param {() => unknown} added */
export async function showNewRepertoire(added) {
  const stored = (await storedGames()).filter(({ game }) => game.nodes.length > 1);
  const list = new GameList(stored);
  let typed = "";
  /** @param {string} text */
  const type = (text) => {
    typed = text;
  };
  /** @type {(title: string, games: Game[], gameId?: string) => Promise<unknown>} */
  const add = async (title, games, gameId) => {
    const tally = await host.run("count_due", {
      material: { lines: { side, games } },
      progress: "",
    });
    if (tally.new === 0) throw new Error(`${title} has no move of that colour to learn.`);
    await addRepertoire(title, side, games, gameId);
    closeDialog();
    return added();
  };
  /** @type {(title: string, source: import("api").Source) => Promise<unknown>} */
  const read = async (title, source) => {
    const { games, has_more, messages } = await host.run("read_games", { source });
    if (messages.errors[0]) throw new Error(`${title}: ${messages.errors[0]}`);
    if (has_more)
      throw new Error(`${title} has over ${counted(games.length, "game")}: it is a base.`);
    return add(title, games);
  };
  openDialog("Add a repertoire", () => [
    choice("Your colour", COLOURS, side, (chosen) => {
      side = chosen;
    }),
    form(
      () => read(typed.trim().slice(0, 40), { text: typed }),
      textField("An opening's name, or its moves", typed, type, {
        placeholder: "Tiger",
        required: true,
        autocapitalize: "off",
        spellcheck: "false",
      }),
      h(
        ".row.even",
        null,
        submitButton("Add"),
        fileButton(
          "Choose a file",
          async ([file]) => file && read(file.name, await sourceOf(file)),
        ),
      ),
    ),
    h("p.muted", null, "Every variation counts. You can write your own lines in Analyse."),
    stored.length > 0 && [
      h("h3", null, "Or one of my games"),
      list.view(({ id, game }) => add(gameTitle(game), [game], id)),
    ],
  ]);
}
