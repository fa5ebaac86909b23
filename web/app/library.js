// The person's games. Every change is stored at once.

import { redraw } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { newKey, Shelf } from "./storage.js";
import { contentOf } from "./tree.js";

/**
 * @import { Game } from "api"
 * @typedef {object} StoredGame
 * @property {Game} game
 * @property {import("../play/match.js").Terms} [match] Who plays it, if it is a game of Play.
 * @property {number} [spent] The seconds that the side to move has used there.
 * @property {string} revision New with every change but one of the place.
 * @property {number} changed When, in milliseconds since 1970.
 */

/** @type {Shelf<StoredGame>} */
export const gameShelf = new Shelf("games", {
  accepts: canBeListed,
  isOther: (mine, imported) => contentOf(mine.game) !== contentOf(imported.game),
});

/**
 * The engine checks the moves when the game is opened.
 * @param {unknown} value
 */
function canBeListed(value) {
  /** @type {Partial<StoredGame>} */
  const { game, changed } = Object(value);
  if (!Array.isArray(game?.nodes) || !Array.isArray(game.tags)) return false;
  const texts = [game.start, game.black?.name, game.white?.name];
  const isTree = game.nodes.every((node, index) => node && (node.parent ?? -1) < index);
  const hasTags = game.tags.every(Array.isArray);
  return (
    isTree && hasTags && texts.every((it) => typeof it === "string") && Number.isFinite(changed)
  );
}

/** The newest first. */
export async function storedGames() {
  const games = [...(await gameShelf.all())].map(([id, stored]) => ({ id, ...stored }));
  return games.sort((one, other) => other.changed - one.changed);
}

/** A game's place in the library. It never writes over what another tab has put there. */
export class Entry {
  /** There is none until the game has been stored. @type {string | undefined} */
  id;
  /** @type {string | undefined} */
  #revision;
  #content = "";
  #changed = 0;
  /** @type {unknown} */
  #latest;
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve();

  /**
   * An entry that is written only once its game differs from this one.
   * @param {Game} game
   */
  static unchanged(game) {
    const entry = new Entry();
    entry.#content = contentOf(game);
    return entry;
  }

  /**
   * @param {string} id
   * @param {StoredGame} stored
   */
  static of(id, { game, revision, changed }) {
    const entry = Entry.unchanged(game);
    [entry.id, entry.#revision, entry.#changed] = [id, revision, changed];
    return entry;
  }

  /** What another tab has stored here since this one last read or wrote it. */
  async newer() {
    await this.#lastWrite;
    const stored = this.id ? await gameShelf.get(this.id) : undefined;
    return stored?.revision === this.#revision ? undefined : stored;
  }

  /**
   * A failure is shown, and the work goes on without storage.
   * @param {Omit<StoredGame, "revision" | "changed">} value
   */
  save(value) {
    this.#latest = value;
    // Typing is faster than a disk, so a value that has been overtaken is passed over.
    const write = () => (value === this.#latest ? this.#write(value) : undefined);
    this.#lastWrite = this.#lastWrite
      .then(write)
      .then(redraw, ({ message }) => notify(message, { isError: true }));
    return this.#lastWrite;
  }

  /** @param {Omit<StoredGame, "revision" | "changed">} value */
  async #write(value) {
    const content = contentOf(value.game);
    if (content === this.#content) {
      const moved = { ...value, revision: this.#revision ?? "", changed: this.#changed };
      if (this.id) await gameShelf.update(this.id, (old) => (this.#isMine(old) ? moved : old));
      return;
    }
    const stored = { ...value, revision: newKey(), changed: Date.now() };
    let [id, isTaken] = [this.id ?? newKey(), false];
    await gameShelf.update(id, (old) => {
      isTaken = old !== undefined && !this.#isMine(old);
      return isTaken ? old : stored;
    });
    if (isTaken) {
      id = newKey();
      await gameShelf.put(id, stored);
      notify("This game was also changed in another tab. Both versions are in My games.");
    }
    [this.id, this.#content] = [id, content];
    [this.#revision, this.#changed] = [stored.revision, stored.changed];
  }

  /** @param {StoredGame | undefined} stored */
  #isMine(stored) {
    return stored !== undefined && stored.revision === this.#revision;
  }
}
