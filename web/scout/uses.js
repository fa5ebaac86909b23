// Taking a report further: playing the player's openings, and learning the answers to their habits.

import { download } from "../app/files.js";
import { navigate } from "../app/router.js";
import { settings } from "../app/settings.js";
import { host } from "../host/index.js";
import { startMatch } from "../play/match.js";
import { LEVELS } from "../play/new-game.js";
import { addRepertoire } from "../practise/decks.js";
import { button } from "../ui/buttons.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { choice, form, select, submitButton } from "../ui/forms.js";
import { capital, other, SIDES } from "../ui/words.js";

/** @import { Scouted, Side } from "api" */

/** @param {Scouted} scouted */
export function usesView(scouted) {
  const hasLines = scouted.repertoire.length > 0;
  return h(
    ".pair.uses",
    null,
    button("Play their openings", scouted.openings.length > 0 && (() => askToPlay(scouted)), {
      icon: "play",
    }),
    button("Learn the answers", hasLines && (() => askToLearn(scouted)), { icon: "book" }),
  );
}

/** @param {Scouted} scouted */
function askToPlay({ report: { player }, openings }) {
  const sides = SIDES.filter((side) => openings.some((line) => line.side !== side));
  let [side = "black"] = sides;
  let { level } = settings.newGame;
  const begin = () => {
    const engine = { openings: openings.filter((line) => line.side !== side) };
    return startMatch({
      side,
      level: level ?? undefined,
      opponent: `Outflank as ${player}`,
      engine,
    });
  };
  openDialog("Play their openings", () =>
    form(
      begin,
      h(
        "p",
        null,
        `Outflank opens as ${player} does. Where their games end, it plays on by itself.`,
      ),
      choice("Your colour", colours(sides), side, (chosen) => {
        side = chosen;
      }),
      select("Strength after that", LEVELS, level, (chosen) => {
        level = chosen;
      }),
      submitButton("Start", { autofocus: true }),
    ),
  );
}

/** @param {Scouted} scouted */
function askToLearn({ report: { player, habits }, repertoire }) {
  // The repertoire has a game for each colour in which the player has a habit.
  const sides = SIDES.filter((side) => habits.some((habit) => habit.side === side)).map(other);
  let [side = "black"] = sides;
  const drill = async () => {
    const games = repertoire.filter((_, index) => sides[index] === side);
    const deck = await addRepertoire(`Against ${player}`, side, games);
    closeDialog();
    await navigate("practise", { drill: deck });
  };
  const save = async () => {
    const { text } = await host.run("write_games", { games: repertoire, format: "pgn" });
    download(`Against ${player}.pgn`, text);
  };
  openDialog("Learn the answers", () =>
    form(
      drill,
      h(
        "p",
        null,
        "Each line leads to a habit and punishes it. The lines are kept under Practise.",
      ),
      choice("Your colour", colours(SIDES.filter((it) => sides.includes(it))), side, (chosen) => {
        side = chosen;
      }),
      h(".row.even", null, submitButton("Drill", { autofocus: true }), button("Save as PGN", save)),
    ),
  );
}

/**
 * @param {Side[]} sides
 * @returns {[Side, string][]}
 */
function colours(sides) {
  return sides.map((side) => [side, capital(side)]);
}
