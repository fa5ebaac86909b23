// Review: what each move of the current game lost.

import { current, currentId } from "../app/current.js";
import { followGame, gameFields } from "../app/link.js";
import { currentScreen, navigate } from "../app/router.js";
import { isOthello } from "../app/tree.js";
import { showLibrary } from "../dialogs/library.js";
import { showOpen } from "../dialogs/open.js";
import { host } from "../host/index.js";
import { button } from "../ui/buttons.js";
import { act, h } from "../ui/dom.js";
import { placed } from "../ui/lines.js";
import { announce } from "../ui/notices.js";
import { capital, SIDES } from "../ui/words.js";
import { isMistake, keyMove, movesAt, nearest, noteAt, readPlace, writePlace } from "./model.js";
import { Retry } from "./retry.js";
import { recallReview, reviewKey, reviewOf, reviewSoFar, runReview } from "./reviews.js";
import { analyseHere, annotate, keepPuzzles } from "./uses.js";
import { reviewView } from "./view.js";
import { reviewKeys } from "./walk.js";

/**
 * @import { Board, Game, Move } from "api"
 * @import { Note, Place, Review } from "./model.js"
 */

/** @type {Game | undefined} */
let game;
/** Where the person has gone. Until then, the review is at its key move. @type {Place | undefined} */
let chosen;
/** It is a moment behind, since its board comes from the engine. @type {{ place: Place, board: Board } | undefined} */
let shown;
/** @type {Retry | undefined} */
let retry;
/** The one long job of this screen, while it runs. @type {AbortController | undefined} */
let job;

/** @type {import("../app/router.js").Screen} */
export const review = {
  name: "review",
  title: "Review",
  async enter(fields) {
    await followGame(fields);
    const next = current.view?.game;
    if (!game || !next || reviewKey(game) !== reviewKey(next))
      [chosen, shown] = [undefined, undefined];
    if (fields.game) chosen = readPlace(fields.move ?? "");
    [game, retry] = [
      next && isOthello(next) && next.nodes.length > 1 ? next : undefined,
      undefined,
    ];
    if (game && !(await recallReview(game)) && currentScreen() === review) act(() => begin(false));
    await fetchBoard();
  },
  leave: () => job?.abort(),
  address: () =>
    game ? { ...gameFields(game, currentId()), move: chosen && writePlace(chosen) } : {},
  game: () => game,
  keys() {
    if (retry) return { Escape: retry.leave };
    return game ? reviewKeys({ review: reviewSoFar(game), place: placeIn(game), show }) : {};
  },
  view() {
    if (!game) return current.view && emptyView(current.view.game);
    return retry?.view() ?? (shown && screenView(game, shown));
  },
};

/** @param {Game} game */
function placeIn(game) {
  const review = reviewSoFar(game);
  return nearest(review, chosen ?? { number: keyMove(review)?.number ?? Infinity });
}

/** @param {Place} place */
function show(place) {
  [chosen, retry] = [place, undefined];
  return fetchBoard();
}

async function fetchBoard() {
  const asked = game;
  if (!asked) return;
  const place = placeIn(asked);
  const position = { start: asked.start, moves: movesAt(reviewSoFar(asked), place) };
  const board = await host.run("describe", { position });
  if (game === asked) shown = { place, board };
}

/** @param {(signal: AbortSignal) => Promise<unknown>} work */
async function runJob(work) {
  job?.abort();
  const own = new AbortController();
  job = own;
  await work(own.signal).finally(() => {
    if (job === own) job = undefined;
  });
}

/** @param {boolean} isDeep */
async function begin(isDeep) {
  const asked = game;
  if (!asked) return;
  // Any line that the place is in will be found anew.
  if (isDeep) await show({ number: placeIn(asked).number });
  await runJob((signal) => runReview(asked, signal, isDeep));
  await fetchBoard();
  announce(`The review is done. ${reviewOf(asked)?.summary ?? ""}`);
}

/**
 * @param {Game} game
 * @param {Note[]} notes
 * @param {Move} [move] The first try.
 */
async function tryAgain(game, notes, move) {
  const started = new Retry(game.start, reviewSoFar(game), notes, (number) => show({ number }));
  await started.ask(0);
  retry = started;
  scrollTo(0, 0);
  if (move) await started.try(move);
}

/**
 * @param {Game} game
 * @param {{ place: Place, board: Board }} shown
 */
function screenView(game, { place, board }) {
  const review = reviewSoFar(game);
  const note = noteAt(review, place.number);
  const forMove = h(
    ".row.even",
    null,
    note && isMistake(note) && button("Try again", () => tryAgain(game, [note]), { icon: "undo" }),
    button("Analyse here", () => analyseHere(review, place), { icon: "search" }),
  );
  return reviewView({ review, place, show }, board, {
    forMove: review.losses ? forMove : progressView(review),
    forGame: review.losses && retryButtons(game, review),
    footer: review.losses && (job ? progressView(review) : moreButtons(game, review)),
    tryMove: note && ((move) => tryAgain(game, [note], move)),
  });
}

/** @param {Review} review */
function progressView({ moves, notes, losses }) {
  if (!job) return button("Review this game", () => begin(false), { class: "primary" });
  const text =
    host.status === "loading" ? "Downloading the engine…" : "Reviewing, from the last move back…";
  const bar = h("progress", losses ? null : { max: placed(moves).length, value: notes.length });
  return h(
    ".row.progress",
    null,
    h("label.muted.grow", null, text, bar),
    button("Stop", () => job?.abort()),
  );
}

/**
 * @param {Game} game
 * @param {Review} review
 */
function retryButtons(game, review) {
  const person = current.played?.person;
  const buttons = (person ? [person] : SIDES).map((side) => {
    const all = review.notes.filter((note) => note.side === side && isMistake(note));
    // A beginner's game has too many small slips to go through them all.
    const grave = all.filter(({ grade }) => grade !== "inaccuracy");
    const notes = grave.length > 0 ? grave : all;
    const label = person ? "Learn from your mistakes" : `Retry as ${capital(side)}`;
    return (
      notes.length > 0 && button(label, () => tryAgain(game, notes), { class: person && "primary" })
    );
  });
  return h(".row.even", null, buttons);
}

/**
 * @param {Game} game
 * @param {ReturnType<typeof reviewSoFar>} review
 */
function moreButtons(game, { notes, isDeep }) {
  const proved = notes.find((note) => isMistake(note) && note.kind === "exact");
  return h(
    ".stack",
    null,
    !isDeep && button("Review deeper", () => begin(true)),
    button("Write the notes into the game", () => runJob((signal) => annotate(game, signal))),
    proved &&
      button("Practise the missed wins", () =>
        runJob((signal) => keepPuzzles(game, proved, signal)),
      ),
  );
}

/** @param {Game} game */
function emptyView(game) {
  const text = isOthello(game)
    ? "Outflank scores every move, shows where the game was lost and why, and lets you try again."
    : "Reviews are only for Othello. A game of other rules can be analysed.";
  const buttons = [
    button("Open a game", showOpen, { icon: "open", class: "primary" }),
    button("My games", showLibrary, { icon: "list" }),
    button("Play one", () => navigate("play"), { icon: "play" }),
  ];
  const card = h(
    ".card.stack.welcome",
    null,
    h("h2", null, "Review a game"),
    h("p", null, text),
    h(".row", null, buttons),
  );
  return h(".sheet", null, card);
}
