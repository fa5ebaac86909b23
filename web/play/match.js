// The game that is being played: whose turn it is, the clocks, and Outflank's moves.

import { setCurrent } from "../app/current.js";
import { Entry } from "../app/library.js";
import { navigate } from "../app/router.js";
import { serial } from "../app/serial.js";
import { settings } from "../app/settings.js";
import { pathTo } from "../app/tree.js";
import { host } from "../host/index.js";
import { legalMovesText } from "../ui/board.js";
import { closeDialog } from "../ui/dialog.js";
import { redraw } from "../ui/dom.js";
import { placed } from "../ui/lines.js";
import { announce } from "../ui/notices.js";
import { capital, other, outcomeText, SIDES } from "../ui/words.js";
import { Stopwatch } from "./clock.js";

/**
 * @import { Edit, EngineMove, Game, GameView, Move, Side } from "api"
 * @import { StoredGame } from "../app/library.js"
 * @typedef {object} Terms
 * @property {Side} [side] The person's. Without one, two people play.
 * @property {number} [level] The default is full strength.
 * @property {string} [opponent] A name for Outflank.
 * @property {Partial<EngineMove>} [engine] More fields for its moves.
 * @property {number} [from] The moves and passes that the game began with, which stay.
 * @typedef {{ view: GameView, terms: Terms, entry: Entry }} Match
 */

/** Outflank waits this long, so that its move can be told from the one before. */
const LEAST_REPLY_MS = 450;
const TICK_MS = 100;

/** @type {Match | undefined} */
export let match;
const stopwatch = new Stopwatch();
const inTurn = serial();
/** Whether the board is in view. Otherwise the clocks stand still, and Outflank waits. */
let isWatched = false;
let thinking = new AbortController();
let ticker = 0;

/**
 * Starts a game and shows it. It takes the place of one in which nobody has moved.
 * @param {Terms} terms
 * @param {Game} [game] The position to start from, with any clocks.
 */
export async function startMatch(terms, game) {
  const entry = match && !hasMoved(match) ? match.entry : new Entry();
  commit({ ...(await prepare(terms, game)), entry });
  closeDialog();
  await navigate("play");
}

/**
 * Sets up a game that is stored only once a move is made.
 * @param {Terms} terms
 */
export async function offerMatch(terms) {
  const offered = await prepare(terms);
  match = { ...offered, entry: Entry.unchanged(offered.view.game) };
}

/**
 * @param {string} id
 * @param {StoredGame} stored
 */
export async function loadMatch(id, stored) {
  match = {
    view: await edited(stored.game),
    terms: stored.match ?? {},
    entry: Entry.of(id, stored),
  };
  stopwatch.set(stored.spent ?? 0, false);
}

/**
 * @param {Terms} terms
 * @param {Game} [given]
 */
async function prepare(terms, given) {
  const game = structuredClone(given ?? (await host.run("new_game", {})).game);
  const outflank = terms.level === undefined ? "Outflank" : `Outflank level ${terms.level}`;
  for (const side of terms.side ? SIDES : []) {
    game[side].name = side === terms.side ? "You" : (terms.opponent ?? outflank);
  }
  // Swedish writes a date as year, month and day.
  game.tags.push(["DT", new Date().toLocaleDateString("sv")]);
  const view = await edited(game);
  return { view, terms: { ...terms, from: view.position.moves?.length } };
}

/**
 * Makes it the game that Analyse and Review show.
 * @param {Match} match
 */
export function makeCurrent({ view, terms, entry }) {
  setCurrent(view, undefined, { entry, person: terms.side });
}

/**
 * Starts or stops the clocks and Outflank.
 * @param {boolean} isInView
 */
export function watchMatch(isInView) {
  isWatched = isInView;
  if (!isInView && stopwatch.isRunning && match) {
    // A move of Outflank's that is abandoned costs it nothing.
    stopwatch.set(isPersonsTurn(match) ? stopwatch.seconds : 0, false);
    save(match);
  }
  proceed();
}

/** @param {Match} match */
export function isPersonsTurn({ view, terms }) {
  return !view.is_over && (terms.side ?? view.board.side) === view.board.side;
}

/**
 * Whether a person has made a move, which could then be taken back.
 * @param {Match} match
 */
export function hasMoved({ view, terms: { side, from = 0 } }) {
  const moves = view.position.moves?.slice(from) ?? [];
  return moves.some((move, index) => {
    const isBySideToMove = (moves.length - index) % 2 === 0;
    return move !== "pass" && (!side || isBySideToMove === (side === view.board.side));
  });
}

/** @param {Side} side */
export function secondsLeft(side) {
  const left = match?.view.clocks[side] ?? undefined;
  if (left === undefined || side !== match?.view.board.side) return left;
  return match.view.game.result?.ending === "timeout" ? 0 : left - stopwatch.seconds;
}

/** @param {Move} move */
export function playPersonsMove(move) {
  return change((now) => {
    if (!isPersonsTurn(now) || !now.view.board.moves.some((it) => it.move === move))
      return undefined;
    const seconds = stopwatch.isRunning ? stopwatch.seconds : undefined;
    return edited(now.view.game, { play: { move, seconds } });
  });
}

/** Takes back the person's last move with its reply, or else a resignation. */
export function takeBack() {
  return change(async (now) => {
    const game = { ...now.view.game, result: null };
    if (now.view.game.result?.ending === "resigned") return edited(game);
    if (!hasMoved(now)) return undefined;
    const back = (await edited(game, { undo: now.terms.side ?? null })).game;
    const path = pathTo(back, back.end);
    return edited(back, { delete: path[path.indexOf(back.current) + 1] ?? 0 });
  });
}

/** @param {"resigned" | "timeout"} ending */
export function forfeit(ending) {
  return change(async ({ view, terms }) => {
    if (view.is_over) return undefined;
    const lost = await edited(view.game, { resign: terms.side ?? view.board.side });
    if (lost.game.result) lost.game.result.ending = ending;
    return lost;
  });
}

/**
 * @param {Game} game
 * @param {Edit} [edit]
 */
function edited(game, edit) {
  return host.run("edit_game", { game, edit });
}

/** @param {(match: Match) => Promise<GameView | undefined> | undefined} next */
function change(next) {
  return inTurn(async () => {
    const before = match;
    const view = before && (await next(before));
    if (view && before === match) commit({ ...before, view });
  });
}

/** @param {Match} next */
function commit(next) {
  const { game, board } = next.view;
  if (board.result !== null) game.result ??= { margin: board.result, ending: "played" };
  match = next;
  stopwatch.set(0, false);
  save(match);
  makeCurrent(match);
  const listsMoves = settings.showsMoves && isPersonsTurn(match);
  announce(inWords(match.view) + (listsMoves ? ` ${legalMovesText(board)}` : ""));
  proceed();
}

/** @param {Match} match */
function save({ view, terms, entry }) {
  entry.save({ game: view.game, match: terms, spent: stopwatch.seconds });
}

/** Sets going whatever comes next. */
function proceed() {
  thinking.abort();
  clearInterval(ticker);
  redraw();
  if (!match || !isWatched || match.view.is_over) return;
  // The clocks start with the person's first move.
  if (match.view.clocks[match.view.board.side] !== null && hasMoved(match)) {
    stopwatch.set(stopwatch.seconds, true);
    ticker = setInterval(tick, TICK_MS);
  }
  if (!isPersonsTurn(match)) reply(match);
}

function tick() {
  redraw();
  if (!match || !isPersonsTurn(match) || (secondsLeft(match.view.board.side) ?? 1) > 0) return;
  clearInterval(ticker);
  forfeit("timeout");
}

/** @param {Match} match */
async function reply({ view: { game }, terms, entry }) {
  thinking = new AbortController();
  const { signal } = thinking;
  const [{ view }] = await Promise.all([
    host.run("engine_move", { game, level: terms.level, ...terms.engine }, { signal }),
    new Promise((resolve) => setTimeout(resolve, LEAST_REPLY_MS)),
  ]);
  await inTurn(() => signal.aborted || commit({ view, terms, entry }));
}

/**
 * The last move and how the game stands, for a screen reader.
 * @param {GameView} view
 */
function inWords({ position: { moves = [] }, board, game }) {
  if (game.result && board.result === null) return `${outcomeText(game.result)}.`;
  const [last, hasPassed] = [placed(moves).at(-1), moves.at(-1) === "pass"];
  const mover = hasPassed ? board.side : other(board.side);
  const said = [
    last && `${capital(mover)} played ${last}.`,
    hasPassed && `${capital(other(mover))} passes.`,
  ];
  return [...said, board.text].filter(Boolean).join(" ");
}
