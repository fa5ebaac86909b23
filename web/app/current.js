// The game that Analyse and Review show: the one that was last opened or played.

import { host } from "../host/index.js";
import { closeDialog } from "../ui/dialog.js";
import { placed } from "../ui/lines.js";
import { announce } from "../ui/notices.js";
import { Entry, storedGames } from "./library.js";
import { navigate } from "./router.js";
import { serial } from "./serial.js";
import { contentOf, gameOfLine } from "./tree.js";

/**
 * @import { Edit, Game, GameView, Move, Side } from "api"
 * @import { StoredGame } from "./library.js"
 */

/**
 * @typedef {object} Current
 * @property {GameView} [view]
 * @property {Entry} entry
 * @property {{ entry: Entry, person?: Side }} [played] For a game of Play, which is never changed
 *   here: a change makes a copy.
 * @property {(view: GameView) => unknown} [onEdit]
 */

/** @type {Current} */
export const current = { entry: new Entry() };

const inTurn = serial();

/** The key of the game in the library. */
export function currentId() {
  return current.entry.id ?? current.played?.entry.id;
}

/**
 * @param {GameView} view
 * @param {Entry} [entry] Without one, the game is stored once it is changed.
 * @param {typeof current.played} [played]
 */
export function setCurrent(view, entry = Entry.unchanged(view.game), played = undefined) {
  Object.assign(current, { view, entry, played });
}

/**
 * @param {string} id
 * @param {StoredGame} stored
 */
export async function loadStored(id, stored) {
  const [view, entry] = [await viewOf(stored.game), Entry.of(id, stored)];
  if (stored.match) setCurrent(view, undefined, { entry, person: stored.match.side });
  else setCurrent(view, entry);
}

/**
 * Makes a game the current one, and adds it to the library unless that has it.
 * @param {Game} game
 */
export async function loadGame(game) {
  const view = await viewOf(game);
  const content = contentOf(view.game);
  const same = (await storedGames()).find((stored) => contentOf(stored.game) === content);
  if (same) return loadStored(same.id, { ...same, game });
  const isBlank = !game.start.includes(" ") && content === contentOf(gameOfLine(game.start, []));
  if (isBlank) return setCurrent(view);
  const entry = new Entry();
  await entry.save({ game: view.game });
  setCurrent(view, entry);
}

/**
 * Shows a game at its current node.
 * @param {Game} game
 * @param {string} [screen]
 */
export async function openGame(game, screen = "analyse") {
  await loadGame(game);
  closeDialog();
  await navigate(screen);
}

/** Takes over what another tab has done to the game. */
export function catchUp() {
  return inTurn(async () => {
    const [{ id }, stored] = [current.entry, await current.entry.newer()];
    if (id && stored) await loadStored(id, stored);
  });
}

/**
 * Changes the game or the place in it.
 * @param {(view: GameView) => Edit | false | undefined} choose Called when earlier edits are done.
 */
export function edit(choose) {
  return inTurn(async () => {
    const chosen = current.view && choose(current.view);
    if (chosen) await apply(chosen);
  });
}

/** @param {Edit} chosen */
async function apply(chosen) {
  const { view, entry } = current;
  const next = view && (await viewOf(view.game, chosen));
  if (!next || entry !== current.entry) return;
  // What has been typed meanwhile must not be lost.
  if (view !== current.view) return apply(chosen);
  current.view = next;
  current.onEdit?.(next);
  entry.save({ game: next.game });
  const moves = placed(next.position.moves ?? []);
  const place = moves.length > 0 ? `Move ${moves.length}, ${moves.at(-1)}` : "Start";
  announce(`${place}. ${next.board.text}`);
}

/**
 * Changes names, comments or marks. That needs no engine, so no key that is typed can be lost.
 * @param {(game: Game) => void} change
 */
export function amend(change) {
  if (!current.view) return;
  const game = structuredClone(current.view.game);
  change(game);
  current.view = { ...current.view, game };
  current.entry.save({ game });
}

/**
 * A move that is no longer legal, as after a double click, is passed over.
 * @param {Move} move
 */
export function playMove(move) {
  return playLine([move]);
}

/**
 * Plays as far as the line is legal.
 * @param {Move[]} line
 */
export function playLine(line) {
  let isLegal = true;
  /** @param {Move} move */
  const play = (move) => {
    return edit(({ board }) => {
      isLegal &&= board.moves.some((it) => it.move === move);
      return isLegal && { play: { move } };
    });
  };
  return Promise.all(placed(line).map(play));
}

/**
 * The game after an edit, and after the pass if one is then forced.
 * @param {Game} game
 * @param {Edit} [edit]
 * @returns {Promise<GameView>}
 */
async function viewOf(game, edit) {
  const view = await host.run("edit_game", { game, edit });
  const mustPass = !view.is_over && view.board.moves[0]?.move === "pass";
  return mustPass ? viewOf(view.game, { play: { move: "pass" } }) : view;
}
