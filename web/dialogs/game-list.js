// A list of games to choose from, with a field to search it.

import { mainLine } from "../app/tree.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { textField } from "../ui/forms.js";
import { placed } from "../ui/lines.js";
import { counted, gameTitle, outcomeText } from "../ui/words.js";

/**
 * @import { Game } from "api"
 * @import { Child } from "../ui/dom.js"
 */

const PAGE = 50;
/** Up to this many games can be taken in at a glance. */
const FEW = 8;

/** @template {{ game: Game }} Item */
export class GameList {
  #search = "";
  #shown = PAGE;
  #rows;

  /**
   * @param {Item[]} items
   * @param {(item: Item) => string} [remark] Stands before a game's details.
   */
  constructor(items, remark) {
    this.#rows = items.map((item) => {
      const details = [remark?.(item), ...detailsOf(item.game)].filter(Boolean).join(" · ");
      const title = gameTitle(item.game);
      return { item, title, details, text: plain(`${title} ${details}`) };
    });
  }

  /** The games that fit the search and are on show. */
  get items() {
    return this.#matches()
      .slice(0, this.#shown)
      .map(({ item }) => item);
  }

  /** @param {(item: Item) => boolean} isGone */
  remove(isGone) {
    this.#rows = this.#rows.filter(({ item }) => !isGone(item));
  }

  /**
   * @param {(item: Item) => unknown} open
   * @param {(item: Item) => Child} [extra] Stands at the end of a row.
   */
  view(open, extra) {
    const matches = this.#matches();
    const rows = matches.slice(0, this.#shown).map(({ item, title, details }) => {
      const text = h(
        ".grow",
        null,
        h("bdi.clipped", null, title),
        h(".muted.clipped", null, details),
      );
      return h("li", null, h("button", { onclick: () => open(item) }, text), extra?.(item));
    });
    /** @param {string} text */
    const search = (text) => {
      [this.#search, this.#shown] = [text, PAGE];
    };
    const more = () => {
      this.#shown += PAGE;
    };
    return [
      this.#rows.length > FEW && textField("Search", this.#search, search, { type: "search" }),
      h("ul.list.games", null, rows),
      this.#search && matches.length === 0 && h("p.muted", null, "No game fits the search."),
      matches.length > rows.length &&
        button(`Show more of the ${counted(matches.length, "game")}`, more),
    ];
  }

  #matches() {
    const words = plain(this.#search).split(/\s+/);
    return this.#rows.filter(({ text }) => words.every((word) => text.includes(word)));
  }
}

/** @param {Game} game */
function detailsOf(game) {
  const tags = game.tags
    .filter(([name]) => name === "Event" || name === "DT")
    .map(([, value]) => value);
  const length = placed(mainLine(game)).length;
  return [game.result ? outcomeText(game.result) : length > 0 && counted(length, "move"), ...tags];
}

/**
 * Without capitals and accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
