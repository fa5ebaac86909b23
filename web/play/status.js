// The card that says how the game stands, and what to do next.

import { navigate } from "../app/router.js";
import { settings } from "../app/settings.js";
import { isOthello } from "../app/tree.js";
import { showRules } from "../dialogs/rules.js";
import { host } from "../host/index.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { reasonsView } from "../ui/reasons.js";
import { capital, counted, other, outcomeText } from "../ui/words.js";
import { hasMoved, makeCurrent } from "./match.js";

/**
 * @import { Move, ScoredMove } from "api"
 * @import { Match } from "./match.js"
 * @typedef {object} Advice
 * @property {ScoredMove} [hint]
 * @property {Move} [refused] An empty square that was pressed in vain.
 */

/**
 * @param {Match} match
 * @param {Advice} advice
 */
export function statusView(match, advice) {
  return match.view.is_over
    ? endView(match)
    : [h("h2", null, turnText(match)), adviceView(match, advice)];
}

/** @param {Match} match */
function turnText({ view: { board }, terms }) {
  if (!terms.side) return `${capital(board.side)} to move`;
  if (terms.side === board.side) return "Your move";
  return host.status === "loading"
    ? "Downloading the engine…"
    : `${terms.opponent ?? "Outflank"} is thinking…`;
}

/**
 * @param {Match} match
 * @param {Advice} advice
 */
function adviceView(match, { hint, refused }) {
  const { view, terms } = match;
  const rules = button("How to play", () => showRules(view.game.start), { icon: "book" });
  if (hint) return [h("p", null, "Try ", h("b", null, hint.move), "."), reasonsView(hint.explain)];
  if (refused)
    return [h("p", null, `${refused} is not a legal move. The dots show those that are.`), rules];
  if (view.position.moves?.at(-1) === "pass") {
    const passer = other(view.board.side);
    return h(
      "p",
      null,
      passer === terms.side
        ? "You have no move, so you pass."
        : `${capital(passer)} has no move, and passes.`,
    );
  }
  const last = view.position.moves?.at(-1);
  if (hasMoved(match))
    return h("p.muted", null, `${capital(other(view.board.side))} played ${last}.`);
  const colour = terms.side && `You are ${capital(terms.side)}. `;
  return [h("p", null, colour, settings.showsMoves && "Press a dot to place a disc."), rules];
}

/** @param {Match} match */
function endView(match) {
  const { game, board } = match.view;
  const result = game.result ?? { margin: 0, ending: "played" };
  const hasWon =
    result.margin !== 0 && match.terms.side === (result.margin > 0 ? "black" : "white");
  /** @param {string} screen */
  const study = (screen) => () => {
    makeCurrent(match);
    return navigate(screen);
  };
  return [
    h("h2", null, hasWon ? "You win!" : outcomeText(result)),
    h(
      "p",
      null,
      `Black has ${counted(board.discs.black, "disc")}, and White has ${board.discs.white}.`,
    ),
    h(
      ".row.even",
      null,
      isOthello(game) &&
        button("Review the game", study("review"), { class: "primary", icon: "chart" }),
      button("Analyse it", study("analyse"), { icon: "search" }),
    ),
  ];
}
