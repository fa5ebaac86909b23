// What the person has to practise: sets of puzzles, and repertoires.

import { Entry, gameShelf } from "../app/library.js";
import { puzzleShelf } from "../app/puzzles.js";
import { newKey, Shelf } from "../app/storage.js";
import { contentOf } from "../app/tree.js";
import { host } from "../host/index.js";
import { placed } from "../ui/lines.js";

/**
 * @import { Game, Material, Move, Side } from "api"
 * @typedef {object} Repertoire
 * @property {string} title
 * @property {Side} side
 * @property {Game[]} games
 * @property {string} [gameId] A game of the library that stands in for `games` while it is there, so
 *   that the lines can be edited in Analyse.
 * @typedef {{ id: string, title: string, material: Material, repertoire?: Repertoire }} Deck
 */

/** The sets of puzzles that the app makes itself. Any other key is the name of a file. */
const PUZZLE_TITLES = new Map([
  ["mine", "Missed in my games"],
  ["endings", "Endings"],
]);

/** @type {Shelf<Repertoire>} */
const shelf = new Shelf("repertoires", {
  accepts(value) {
    const { title, side, games } = Object(value);
    const isGame = (/** @type {unknown} */ game) =>
      gameShelf.options.accepts?.({ game, changed: 0 });
    const hasGames = Array.isArray(games) && games.every(isGame);
    return typeof title === "string" && ["black", "white"].includes(side) && hasGames;
  },
});

/** @returns {Promise<Deck[]>} */
export async function puzzleDecks() {
  return [...(await puzzleShelf.all())].map(([id, text]) => {
    return { id, title: PUZZLE_TITLES.get(id) ?? id, material: { puzzles: { text } } };
  });
}

/** @returns {Promise<Deck[]>} */
export async function repertoireDecks() {
  const decks = [...(await shelf.all())].map(async ([id, stored]) => {
    const edited = stored.gameId && (await gameShelf.get(stored.gameId));
    const repertoire = edited
      ? { ...stored, games: [edited.game] }
      : { ...stored, gameId: undefined };
    const { title, side, games } = repertoire;
    return { id, title, material: { lines: { side, games } }, repertoire };
  });
  return (await Promise.all(decks)).sort((one, other) => one.title.localeCompare(other.title));
}

/**
 * Gives its key, which is that of the same repertoire if the person has that already.
 * @param {string} title
 * @param {Side} side
 * @param {Game[]} games
 * @param {string} [gameId] The key of the one game, if the library has it.
 */
export async function addRepertoire(title, side, games, gameId) {
  const lines = (/** @type {Game[]} */ games) => games.map(contentOf).join();
  const same = (await repertoireDecks()).find(({ repertoire }) => {
    return repertoire?.side === side && lines(repertoire.games) === lines(games);
  });
  if (same) return same.id;
  const [entry, [game], id] = [new Entry(), games, newKey()];
  if (!gameId && game && games.length === 1) await entry.save({ game });
  await shelf.put(id, { title, side, games, gameId: gameId ?? entry.id });
  return id;
}

/**
 * Gives a function that brings it back.
 * @param {Deck} deck
 */
export async function removeDeck({ id, repertoire }) {
  /** @type {Shelf<any>} */
  const from = repertoire ? shelf : puzzleShelf;
  const stored = await from.get(id);
  await from.remove(id);
  return () => from.put(id, stored);
}

/**
 * Adds a line to a repertoire.
 * @param {string} id
 * @param {Game} line A game that is that line.
 * @param {Move[]} moves Its moves.
 */
export async function addLine(id, line, moves) {
  const { gameId } = (await shelf.get(id)) ?? {};
  const stored = gameId && (await gameShelf.get(gameId));
  if (!stored) return shelf.update(id, (old) => old && { ...old, games: [...old.games, line] });
  let { game } = await host.run("edit_game", { game: stored.game, edit: { go_to: 0 } });
  for (const move of placed(moves)) {
    ({ game } = await host.run("edit_game", { game, edit: { play: { move } } }));
  }
  await Entry.of(gameId, stored).save({ ...stored, game });
}
