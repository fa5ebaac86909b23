// The form that chooses games: by player, opponent, colour, years and event.

import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { choice, textField, toggle } from "../ui/forms.js";
import { capital } from "../ui/words.js";
import { askBase } from "./store.js";

/**
 * @import { GameFilter, Side } from "api"
 * @typedef {"player" | "against"} NameField
 */

/** @type {[Side | undefined, string][]} */
const COLOURS = [
  [undefined, "Either"],
  ["black", "Black"],
  ["white", "White"],
];
const AS_TYPED = { autocomplete: "off", spellcheck: "false" };

export class FilterForm {
  /** A name that is not that of one player. @type {{ field: NameField, candidates: string[] } | undefined} */
  #doubt;

  /** @param {GameFilter} filter */
  constructor(filter) {
    this.draft = { ...filter };
  }

  /**
   * The filter with whole names and without blank fields, unless a name is in doubt.
   * @returns {Promise<GameFilter | undefined>}
   */
  async read() {
    const given = Object.entries(this.draft).filter(([, value]) => value && `${value}`.trim());
    /** @type {GameFilter} */
    const filter = Object.fromEntries(given);
    // Alone, an opponent is simply the player.
    if (!filter.player) {
      Object.assign(filter, { player: filter.against, against: undefined, side: undefined });
    }
    this.#doubt = undefined;
    for (const field of /** @type {NameField[]} */ (["player", "against"])) {
      const name = filter[field];
      if (!name) continue;
      const { player, candidates } = await askBase("find_player", { name });
      if (player === null) {
        this.#doubt = { field: this.draft.player?.trim() ? field : "against", candidates };
        return undefined;
      }
      filter[field] = player;
    }
    this.draft = { ...filter };
    return filter;
  }

  /**
   * A field for a name, with the players that a doubtful one may mean.
   * @param {NameField} field
   * @param {string} label
   * @param {() => unknown} submit Called when one of them is chosen.
   * @param {import("../ui/dom.js").Props} [props]
   */
  nameView(field, label, submit, props) {
    const doubt = this.#doubt?.field === field ? this.#doubt : undefined;
    /** @param {string} name */
    const type = (name) => {
      [this.draft[field], this.#doubt] = [name, undefined];
    };
    const choices = doubt?.candidates.map((name) =>
      button(name, () => {
        type(name);
        return submit();
      }),
    );
    const question = choices?.length ? "Who do you mean?" : "No player has that name.";
    const look = { ...AS_TYPED, ...props, "aria-invalid": doubt && true };
    return h(
      ".name-field",
      null,
      textField(label, this.draft[field] ?? "", type, look),
      h("div", { role: "alert" }, doubt && h("p", null, question)),
      choices && h(".row", null, choices),
    );
  }

  /**
   * Every field but the player's.
   * @param {() => unknown} submit
   */
  restView(submit) {
    const { side, years = "", event = "", no_programs = false } = this.draft;
    /** @type {<Field extends keyof GameFilter>(field: Field) => (value: GameFilter[Field]) => void} */
    const set = (field) => (value) => {
      this.draft[field] = value;
    };
    return [
      choice("Playing", COLOURS, side, set("side")),
      this.nameView("against", "Against", submit),
      h(
        ".pair",
        null,
        textField("Years", years, set("years"), { ...AS_TYPED, placeholder: "2019-2023" }),
        textField("Event", event, set("event"), AS_TYPED),
      ),
      toggle("Leave out programs", no_programs, set("no_programs")),
    ];
  }
}

/**
 * The conditions other than the player, such as `as White, 2019-2023`.
 * @param {GameFilter} filter
 */
export function conditionsText({ side, against, years, event, no_programs }) {
  const colour = side && `as ${capital(side)}`;
  const parts = [
    colour,
    against && `against ${against}`,
    years,
    event,
    no_programs && "no programs",
  ];
  return parts.filter(Boolean).join(", ");
}
