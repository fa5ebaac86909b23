// Play: a game against Outflank or a friend.

import { gameShelf, storedGames } from "../app/library.js";
import { gameFields } from "../app/link.js";
import { addressOf, currentScreen } from "../app/router.js";
import { settings } from "../app/settings.js";
import { host, Refused } from "../host/index.js";
import { boardView, indexOfSquare } from "../ui/board.js";
import { button } from "../ui/buttons.js";
import { act, h } from "../ui/dom.js";
import { lineUpTo, placed } from "../ui/lines.js";
import { moveListView } from "../ui/move-list.js";
import { announce, notify } from "../ui/notices.js";
import { litSquares } from "../ui/reasons.js";
import { playersView, stage } from "../ui/stage.js";
import { stepButtons } from "../ui/steps.js";
import { other } from "../ui/words.js";
import { clockView } from "./clock.js";
import {
  forfeit,
  hasMoved,
  isPersonsTurn,
  loadMatch,
  match,
  offerMatch,
  playPersonsMove,
  secondsLeft,
  takeBack,
  watchMatch,
} from "./match.js";
import { showNewGame, termsOf } from "./new-game.js";
import { statusView } from "./status.js";

/**
 * @import { Board, GameView, Move, Side } from "api"
 * @import { Fields, Screen } from "../app/router.js"
 * @import { Match } from "./match.js"
 */

const HINT_SECONDS = 0.4;
const HINT_REASONS = 3;

/**
 * What is on show beside the game, until the next move. `at` counts the moves of an earlier
 * position that is being looked at, and `past` is its board.
 * @type {import("./status.js").Advice & { view?: GameView, at?: number, past?: Board }}
 */
let aside = {};

/** @type {Screen} */
export const play = {
  name: "play",
  title: "Play",
  enter,
  leave: () => watchMatch(false),
  address: () => (match?.entry.id ? gameFields(match.view.game, match.entry.id) : {}),
  game: () => match?.view.game,
  keys: () => (match ? keysOf(match) : {}),
  view: () => match && playView(match),
};

document.addEventListener("visibilitychange", () => {
  if (currentScreen() === play) act(() => (document.hidden ? watchMatch(false) : enter({})));
});

/** @param {Fields} fields */
async function enter(fields) {
  const id =
    fields.id ?? (match ? match.entry.id : (await storedGames()).find((it) => it.match)?.id);
  const isLoaded = match && id === match.entry.id;
  const stored = isLoaded ? await match?.entry.newer() : await gameShelf.get(id ?? "");
  if (id && stored?.match) await loadMatch(id, stored).catch(reportDamage);
  // A game that was played in another browser can only be looked at.
  else if (fields.game && !(isLoaded && id)) return location.replace(addressOf("analyse", fields));
  if (!match) await offerMatch(termsOf(settings.newGame));
  watchMatch(currentScreen() === play);
}

/**
 * A game that was imported damaged must not keep a new one from being played.
 * @param {Error} error
 */
function reportDamage(error) {
  if (!(error instanceof Refused)) throw error;
  notify(`The game cannot be opened: ${error.message}`, { isError: true });
}

/** @param {Match} match */
function keysOf(match) {
  const { view } = match;
  if (aside.view !== view) aside = { view };
  const length = placed(view.position.moves ?? []).length;
  const at = aside.at ?? length;
  return {
    Home: at > 0 && (() => lookAt(view, 0)),
    ArrowLeft: at > 0 && (() => lookAt(view, at - 1)),
    ArrowRight: at < length && (() => lookAt(view, at + 1)),
    End: at < length && (() => lookAt(view, length)),
    t: isPersonsTurn(match) && (() => showHint(view)),
    u: hasMoved(match) && takeBack,
    n: () => showNewGame(),
  };
}

/**
 * @param {GameView} view
 * @param {number} at
 */
async function lookAt(view, at) {
  const { start, moves = [] } = view.position;
  if (at >= placed(moves).length) aside = { view };
  else {
    const looking = { view, at, past: aside.past ?? view.board };
    aside = looking;
    looking.past = await host.run("describe", { position: { start, moves: lineUpTo(moves, at) } });
  }
}

/** @param {GameView} view */
async function showHint(view) {
  const fields = { position: view.position, seconds: HINT_SECONDS, explain: true };
  const [hint] = (await host.run("analyze", fields)).moves;
  if (match?.view !== view) return;
  hint?.explain?.text.splice(HINT_REASONS);
  aside = { view, hint };
  announce(`Hint: ${hint?.move}. ${hint?.explain?.text.join(" ") ?? ""}`);
}

async function resign() {
  await forfeit("resigned");
  const resigned = match;
  notify("The game is resigned.", { undo: () => match === resigned && takeBack() });
}

/**
 * @param {Board} board
 * @param {Move} square
 */
function refuse({ board, size }, square) {
  if (board[indexOfSquare(square, size)] !== "-") return;
  aside = { view: aside.view, refused: square };
  announce(`${square} is not a legal move.`);
}

/** @param {Match} match */
function playView(match) {
  const [{ view }, keys] = [match, keysOf(match)];
  const { moves = [] } = view.position;
  const { hint, refused, past, at = placed(moves).length } = aside;
  const [board, canMove] = [past ?? view.board, isPersonsTurn(match) && !past];
  /** @param {Side} side */
  const name = (side) => view.game[side].name.replace("Outflank level", "Level");
  /** @param {Side} side */
  const detail = (side) => {
    const seconds = secondsLeft(side);
    return seconds !== undefined && clockView(seconds);
  };
  const pastView = [
    h("h2", null, at > 0 ? `The board after move ${at}` : "The board at the start"),
    button("Back to the game", keys.End, { class: "primary" }),
  ];
  const go = (/** @type {number} */ number) => lookAt(view, number);
  return stage({
    top: playersView({ board, name, detail, isOver: view.is_over && !past }),
    board: boardView({
      board,
      last: placed(moves)[at - 1],
      marks: hint && { [hint.move]: "hint" },
      lit: litSquares(hint?.explain),
      hidesMoves: !canMove || !(settings.showsMoves || refused),
      onMove: canMove ? playPersonsMove : undefined,
      onSquare: canMove ? (square) => refuse(board, square) : undefined,
    }),
    controls: h(
      ".toolbar",
      null,
      button("Hint", keys.t, { icon: "hint" }),
      button("Take back", keys.u, { icon: "undo" }),
      button("Resign", !view.is_over && hasMoved(match) && resign, { icon: "flag" }),
      button("New game", keys.n, { icon: "plus" }),
    ),
    side: [
      h(".card.stack.status", null, past ? pastView : statusView(match, aside)),
      h(
        ".card.fill.stack.record",
        null,
        h(".row.spread", null, h("h2", null, "Moves"), h("span.muted", null, view.opening)),
        h(".scrolls.grow", null, moveListView({ moves, lastSide: other(view.board.side), at, go })),
        h(".toolbar", null, stepButtons(keys)),
      ),
    ],
  });
}
