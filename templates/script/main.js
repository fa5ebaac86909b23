// Turns keys, clicks and the address into what is on show.

import { dropAddress, flushAddress, keepAddress, readAddress, writeAddress } from "./address.js";
import { drawBoard, drawGraph, part } from "./board.js";
import { loadGame, shared } from "./games.js";
import { writeGame, writeLines, writeStep, writeTotals } from "./notes.js";

/** @typedef {import("./games.js").Game} Game */
/** @typedef {import("./games.js").View} View */

const chooser = /** @type {HTMLSelectElement} */ (part("select"));
const firstGame = /** @type {Game} */ (loadGame(Number(chooser.options[0]?.value)));

/** @type {View} */
let view;
/** The square of the last tap, until anything else is done. @type {string | undefined} */
let tapped;
/** Whether the list of games is being worked by its own keys, and so must keep the focus. */
let isChoosingByKey = false;

/** @param {View} next */
function show(next) {
  if (next.game !== view?.game) {
    writeGame(next.game);
    drawGraph(next.game);
    chooser.value = `${next.game.index}`;
  }
  if (next.step !== view?.step) writeLines(next.step);
  view = next;
  tapped = undefined;
  part(".notice").hidden = true;
  writeStep(view);
  drawBoard(view);
  writeAddress(view.game.index, view.step.number);
  // On a small screen the lists are far below the board.
  scrollTo(0, 0);
}

/**
 * @param {number} number
 * @param {Game} [game]
 */
function showMove(number, game = view.game) {
  show({ game, step: game.steps[Math.max(number, 1) - 1] ?? game.last, depth: 0 });
}

/**
 * Goes `depth` moves into a line of the move on show. At 0 that is the game again.
 * @param {import("./games.js").Line | undefined} line
 * @param {number} depth
 */
function showLine(line, depth) {
  if (!line) return;
  if (depth < 1) showMove(view.step.number);
  else show({ ...view, line, depth: Math.min(depth, line.moves.length) });
}

/**
 * What a key does, if anything.
 * @param {string} key
 * @returns {(() => void) | undefined}
 */
function actionOf(key) {
  const { game, step, line, depth } = view;
  const mistakes = game.steps.filter(({ verdict }) => verdict).map(({ number }) => number);
  /** @type {(to: number) => void} */
  const go = line ? (to) => showLine(line, to) : showMove;
  const at = line ? depth : step.number;
  /** @type {Record<string, () => void>} */
  const actions = {
    Home: () => go(1),
    End: () => go(Infinity),
    ArrowLeft: () => go(at - 1),
    ArrowRight: () => go(at + 1),
    ArrowUp: () => showMove(mistakes.findLast((number) => number < step.number) ?? step.number),
    ArrowDown: () => showMove(mistakes.find((number) => number > step.number) ?? step.number),
    Escape: () => showMove(step.number),
    p: () => showLine(step.lines[0], 1),
    b: () => showLine(step.lines[1], 1),
  };
  return actions[key] ?? actions[key.toLowerCase()];
}

/**
 * A ring plays its move, and otherwise the two halves step. Tapping on at one spot goes on
 * stepping, even when a ring lands there.
 * @param {HTMLElement | null} square
 * @param {boolean} isRightHalf
 */
function tapBoard(square, isRightHalf) {
  const ring = square?.title === tapped ? null : square?.querySelector(".played, .better, .next");
  if (ring?.matches(".better")) showLine(view.step.lines[1], 1);
  else actionOf(ring || isRightHalf ? "ArrowRight" : "ArrowLeft")?.();
  tapped = square?.title;
}

/** @param {MouseEvent} event */
function click({ target, clientX }) {
  if (!(target instanceof Element)) return;
  const control = target.closest("button, .board, .graph");
  if (!(control instanceof HTMLElement)) return;
  const { key, step, line, depth } = control.dataset;
  const { left, width } = control.getBoundingClientRect();
  const across = (clientX - left) / width;
  if (key) actionOf(key)?.();
  else if (line) showLine(view.step.lines[Number(line)], Number(depth));
  else if (control.matches(".board")) tapBoard(target.closest(".square"), across > 0.5);
  else {
    showMove(step ? Number(step) : 1 + Math.round(across * (view.game.steps.length - 1)));
    flushAddress();
  }
}

/** @param {KeyboardEvent} event */
function keydown(event) {
  const isStep = event.key === "ArrowLeft" || event.key === "ArrowRight";
  isChoosingByKey = event.target === chooser && !isStep && event.key !== "Enter";
  const isOurs = !(isChoosingByKey || event.altKey || event.ctrlKey || event.metaKey);
  const action = isOurs && actionOf(event.key);
  if (!action) return;
  event.preventDefault();
  if (event.target === chooser) part(".board").focus();
  action();
}

function chooseGame() {
  const game = loadGame(Number(chooser.value)) ?? firstGame;
  keepAddress();
  showMove(game.opensAt, game);
  flushAddress();
  if (!isChoosingByKey) part(".board").focus();
}

function followAddress() {
  dropAddress();
  const [hash, asked] = [location.hash, readAddress()];
  const found = asked && loadGame(asked.game);
  const game = found ?? firstGame;
  const move = (found && asked.move) ?? game.opensAt;
  showMove(move, game);
  flushAddress();

  let fault = "";
  if (!found && asked) fault = `This page has no game ${asked.game}. Showing game ${game.index}.`;
  else if (!found && hash) fault = `The address names no game. Showing game ${game.index}.`;
  else if (move !== view.step.number) fault = `Game ${game.index} has no move ${move}.`;
  part(".notice").textContent = fault;
  part(".notice").hidden = !fault;
}

addEventListener("click", click);
addEventListener("keydown", keydown);
addEventListener("pointerdown", () => {
  isChoosingByKey = false;
});
addEventListener("hashchange", followAddress);
addEventListener("blur", flushAddress);
chooser.addEventListener("change", chooseGame);
part("details").addEventListener("toggle", () => {
  writeTotals(part("details tbody"), shared.totals, true);
});
history.scrollRestoration = "manual";
followAddress();
