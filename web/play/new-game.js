// Asking for a new game.

import { changeSetting, settings } from "../app/settings.js";
import { gameOfLine } from "../app/tree.js";
import { host } from "../host/index.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { choice, form, select, submitButton } from "../ui/forms.js";
import { counted } from "../ui/words.js";
import { startMatch } from "./match.js";

/**
 * @import { NewGame, Position, Side } from "api"
 * @typedef {object} Request
 * @property {Side | "random" | "both"} side
 * @property {number | null} level `null` is full strength.
 * @property {string} start A key of `STARTS`.
 * @property {number} minutes 0 is no clock.
 * @property {number} increment In seconds.
 */

const TOP_LEVEL = 60;
/** @type {Record<number, string>} */
const LEVEL_NAMES = {
  0: "first game",
  1: "beginner",
  2: "casual",
  3: "club player",
  4: "tournament player",
  5: "expert",
  6: "champion",
};

/** @type {Record<string, [string, NewGame]>} */
export const STARTS = {
  othello: ["Standard", {}],
  xot: ["Random level opening (XOT)", { xot: true }],
  mirrored: ["Mirrored", { mirrored: true }],
  "handicap 1": ["Handicap: Black has 1 corner", { handicap: 1 }],
  "handicap 2": ["Handicap: Black has 2 corners", { handicap: 2 }],
  "handicap 3": ["Handicap: Black has 3 corners", { handicap: 3 }],
  "handicap 4": ["Handicap: Black has 4 corners", { handicap: 4 }],
  reversi: ["Reversi: the game of the 1880s", { start: "reversi" }],
  annexation: ["Annexation: Reversi on a cross", { start: "annexation" }],
};

/** @type {[Request["side"], string][]} */
const COLOURS = [
  ["black", "Black"],
  ["white", "White"],
  ["random", "Either"],
];
const OPPONENTS = options([false, true], (isFriend) => (isFriend ? "A friend" : "Outflank"));
export const LEVELS = options([...Array(TOP_LEVEL + 1).keys(), null], (level) => {
  return level === null
    ? "Full strength"
    : [`Level ${level}`, LEVEL_NAMES[level]].filter(Boolean).join(": ");
});
const MINUTES = options([0, 1, 2, 3, 5, 10, 15, 20, 25, 30, 40, 60], (minutes) => {
  return minutes ? `${counted(minutes, "minute")} each` : "No clock";
});
const INCREMENTS = options([0, 1, 2, 3, 5, 10, 30], (seconds) => {
  return seconds ? counted(seconds, "second") : "Nothing";
});

/**
 * @template T
 * @param {T[]} values
 * @param {(value: T) => string} text
 * @returns {[T, string][]}
 */
function options(values, text) {
  return values.map((value) => [value, text(value)]);
}

/**
 * @param {Position} [position] In place of a start.
 * @param {Side} [side] The colour to suggest.
 */
export function showNewGame(position, side) {
  const request = { ...settings.newGame, ...(side && { side }) };
  /** @type {<Field extends keyof Request>(field: Field) => (value: Request[Field]) => void} */
  const set = (field) => (value) => {
    request[field] = value;
  };
  const begin = () => {
    changeSetting("newGame", { ...request });
    return startRequested(request, position);
  };
  const starts = options(Object.keys(STARTS), (key) => STARTS[key]?.[0] ?? key);
  openDialog(position ? "Play from this position" : "New game", () => {
    const hasFriend = request.side === "both";
    return form(
      begin,
      choice("Opponent", OPPONENTS, hasFriend, (isFriend) =>
        set("side")(isFriend ? "both" : "black"),
      ),
      !hasFriend && choice("Your colour", COLOURS, request.side, set("side")),
      !hasFriend && select("Strength", LEVELS, request.level, set("level")),
      !position && select("Start from", starts, request.start, set("start")),
      h(
        ".row.even",
        null,
        select("Clock", MINUTES, request.minutes, set("minutes")),
        request.minutes > 0 &&
          select("Added each move", INCREMENTS, request.increment, set("increment")),
      ),
      submitButton("Start", { autofocus: true }),
    );
  });
}

/**
 * @param {Request} request
 * @param {Position} [position]
 */
async function startRequested(request, position) {
  const { start, minutes, increment } = request;
  const clock = minutes > 0 ? { seconds: minutes * 60, increment } : undefined;
  const game = position && gameOfLine(position.start ?? "othello", position.moves ?? []);
  const view = await (game
    ? host.run("edit_game", { game, edit: { clock: clock ?? null } })
    : host.run("new_game", { ...STARTS[start]?.[1], clock }));
  await startMatch(termsOf(request), view.game);
}

/**
 * @param {Request} request
 * @returns {import("./match.js").Terms}
 */
export function termsOf({ side, level }) {
  if (side === "both") return {};
  const drawn = Math.random() < 0.5 ? "black" : "white";
  return { side: side === "random" ? drawn : side, level: level ?? undefined };
}
