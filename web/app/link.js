// The current game in the address. `id` finds it whole in this browser, with its variations and
// comments. For any other browser, the rest gives its start, players, main line and place.

import { host } from "../host/index.js";
import { placed } from "../ui/lines.js";
import { notify } from "../ui/notices.js";
import { current, currentId, edit, loadGame, loadStored, playLine, setCurrent } from "./current.js";
import { gameShelf, storedGames } from "./library.js";
import { findNode, gameOfLine, mainLine, movesTo, placesTo } from "./tree.js";

/**
 * @import { Game } from "api"
 * @import { Fields } from "./router.js"
 */

/**
 * @param {Game} game
 * @param {string | undefined} id
 * @returns {Fields}
 */
export function gameFields(game, id) {
  const start = game.start === "othello" ? undefined : game.start;
  const { black, white } = game;
  return { start, game: placed(mainLine(game)).join(""), black: black.name, white: white.name, id };
}

/**
 * `line` is the variation that is being followed, and `at` counts the moves on the board.
 * @param {Game} game
 * @returns {Fields}
 */
export function placeFields(game) {
  const [line, played] = [game.end, game.current].map((node) =>
    placed(movesTo(game, node)).join(""),
  );
  const isMain = line === placed(mainLine(game)).join("");
  const at = played === line ? undefined : `${placesTo(game, game.current).length - 1}`;
  return { line: isMain ? undefined : line, at };
}

/**
 * Makes the game of an address the current one, and says whether that could be done. Without a game
 * in the address, it is the last that was worked on.
 * @param {Fields} fields
 */
export async function followGame(fields) {
  let isFound = true;
  try {
    if (fields.game || fields.start || fields.id) await loadLinked(fields);
    else if (!current.view) {
      const [last] = await storedGames();
      if (last) await loadStored(last.id, last);
    }
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    notify(`The game cannot be opened: ${message}`, { isError: true });
    isFound = false;
  }
  if (!current.view) setCurrent(await host.run("new_game", {}));
  return isFound;
}

/**
 * Goes to the place that an address gives.
 * @param {Fields} fields
 */
export async function followPlace({ game: text, id, line, at }) {
  const game = current.view?.game;
  if (!game || !(text || id)) return;
  const moves = squaresIn(line ?? text ?? "");
  if (line && findNode(game, moves) === undefined) {
    await edit(() => ({ go_to: 0 }));
    await playLine(moves);
    const isWhole = current.view && findNode(current.view.game, moves) !== undefined;
    if (!isWhole) notify("The address has an illegal move in its line, which stops before that.");
  }
  // The text may be a name or a whole file, and a stored game may have gone on since.
  const isPlain = moves.join("") === (line ?? text ?? "");
  await edit(({ game }) => isPlain && { go_to: findNode(game, moves) ?? game.current });
  if (at) await edit(({ game }) => ({ go_to: placesTo(game, game.end)[Number(at)] ?? game.end }));
}

/** @param {string} text */
function squaresIn(text) {
  return [...(text.match(/[a-j]\d+/g) ?? [])];
}

/** @param {Fields} fields */
async function loadLinked({ id, game: text = "", start, black, white }) {
  /** @param {Game} game */
  const hasMoves = (game) => findNode(game, squaresIn(text)) !== undefined;
  if (id && id === currentId() && current.view && hasMoves(current.view.game)) return;
  const stored = id ? await gameShelf.get(id) : undefined;
  if (id && stored && hasMoves(stored.game)) return loadStored(id, stored);

  const game = await replay(text, start).catch(() => readLinked(text, start));
  game.black.name = black ?? game.black.name;
  game.white.name = white ?? game.white.name;
  await loadGame(game);
}

/**
 * Plain moves need only the rules, which a first visit has long before it has the reader.
 * @param {string} text
 * @param {string} [start]
 */
async function replay(text, start = "othello") {
  if (squaresIn(text).join("") !== text) throw new Error("This is more than moves.");
  let game = gameOfLine(start, []);
  for (const move of squaresIn(text)) {
    game = (await host.run("edit_game", { game, edit: { play: { move } } })).game;
  }
  return game;
}

/**
 * @param {string} text
 * @param {string | undefined} start
 */
async function readLinked(text, start) {
  const { games, messages } = await host.run("read_games", { source: { text, start }, count: 1 });
  if (!games[0]) throw new Error(messages.errors[0] ?? "the address has no game in it.");
  const [remark] = [...messages.errors, ...messages.notes];
  if (remark) notify(remark);
  return games[0];
}
