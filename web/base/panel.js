// Beside the board: what was played in this position, by whom, and how it went.

import { scoresOf } from "../analyse/search.js";
import { playMove } from "../app/current.js";
import { query } from "../app/query.js";
import { settings } from "../app/settings.js";
import { isOthello } from "../app/tree.js";
import { button, iconButton } from "../ui/buttons.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/forms.js";
import { capital, counted, other, signed } from "../ui/words.js";
import { showExample } from "./examples.js";
import { baseButton, baseWanted } from "./files.js";
import { conditionsText, FilterForm } from "./filter.js";
import { askBase, base } from "./store.js";

/** @import { FindGames, FoundGames, GameFilter, GameView, ListedGame, NextMove, Position, Side } from "api" */

const PAGE = 20;
const MOST_LISTED = 1000;

/** @type {GameFilter} */
let filter = {};
/** How many games are listed, until the position is another. */
let listing = { place: "", count: PAGE };

const found = query((/** @type {[FindGames, number]} */ [fields], signal) => {
  return askBase("find_games", fields, { signal });
});

/** @param {GameView} view */
export function gamesPanel(view) {
  if (!isOthello(view.game)) return h("p.muted", null, "A base holds only games of Othello.");
  return baseWanted("see what others have played here") ?? resultsView(view);
}

function toolsView() {
  return h(".row.even", null, button("Filter", showFilter, { icon: "search" }), baseButton());
}

function appliedView() {
  const text = [filter.player, conditionsText(filter)].filter(Boolean).join(", ");
  const clear = () => {
    filter = {};
  };
  const remove = iconButton("close", "Remove the filter", clear, { class: "quiet" });
  return text && h(".applied", null, h("span.grow", null, capital(text)), remove);
}

function showFilter() {
  const fields = new FilterForm(filter);
  const apply = async () => {
    const read = await fields.read();
    if (!read) return;
    // A wrong year or event is refused here, where it can be mended.
    await askBase("find_games", { position: {}, filter: read, count: 0 });
    filter = read;
    closeDialog();
  };
  openDialog("Which games", () =>
    form(
      apply,
      fields.nameView("player", "Player", apply, { autofocus: true }),
      fields.restView(apply),
      submitButton("Show the games"),
    ),
  );
}

/** @param {GameView} view */
function resultsView(view) {
  const { position } = view;
  const place = JSON.stringify([position, filter]);
  if (listing.place !== place) listing = { place, count: PAGE };
  const { answer, error, isStale } = found([
    { position, filter, count: listing.count },
    base.revision,
  ]);
  const shown = answer?.next.games ? answer : undefined;
  const lack = answer ? "No game has this position." : error ? `${capital(error)}.` : "Looking…";
  const state = { "aria-busy": isStale };
  return h(
    ".stack.base-panel",
    null,
    appliedView(),
    h(".stack", state, shown ? movesView(shown, view) : h("p.muted", null, lack)),
    toolsView(),
    shown && h(".stack", state, gamesView(shown, position)),
  );
}

/**
 * @param {FoundGames} found
 * @param {GameView} view
 */
function movesView({ next, record }, view) {
  const scores = settings.showsScores ? scoresOf(view).moves : [];
  const mover = next.board.endsWith("X") ? "black" : "white";
  const lists = [undefined, "player", "opponent"].map((by) => {
    const rows = next.moves
      .filter((it) => it.by === by)
      .map((it) => moveView(it, mover, scores.find(({ move }) => move === it.move)?.score));
    const heading = by && `Played ${by === "player" ? "by" : "against"} ${next.player}`;
    return (
      rows.length > 0 && [
        heading && h("h3", null, heading),
        columnsView(),
        h("ul.list.played", null, rows),
      ]
    );
  });
  return [record && h("p", null, record), lists];
}

function columnsView() {
  const figures = [settings.showsScores && "Score", "Games"].map((it) =>
    h("span.figure", null, it),
  );
  const cells = h(".cells", null, h("span", null, "Move"), figures, h("span", null, "Who won"));
  return h(".columns.muted", { "aria-hidden": true }, cells);
}

/**
 * @param {FoundGames} found
 * @param {Position} position
 */
function gamesView({ next, games }, position) {
  const more = () => {
    listing.count = Math.min(listing.count * 3, MOST_LISTED);
  };
  return [
    h("h3", null, counted(next.games, "game"), next.games > games.length && ", the latest first"),
    h(
      "ul.list.games",
      null,
      games.map((game) => gameView(game, position)),
    ),
    Math.min(next.games, MOST_LISTED) > games.length && button("Show more", more),
  ];
}

/**
 * @param {NextMove} next
 * @param {Side} mover
 * @param {number} [score]
 */
function moveView({ move, games, wins, draws, losses, opening }, mover, score) {
  const shares = { [mover]: wins, draw: draws, [other(mover)]: losses };
  const parts = ["black", "draw", "white"].map((kind) => {
    const percent = Math.round((100 * (shares[kind] ?? 0)) / (wins + draws + losses || 1));
    const style = { "flex-grow": `${shares[kind]}` };
    return h("span", { class: kind, style }, percent >= 20 && `${percent}%`);
  });
  const words = [
    move,
    opening,
    counted(games, "game"),
    `${capital(mover)} won ${wins}, drew ${draws} and lost ${losses}`,
    score !== undefined && `score ${signed(score, 1)}`,
  ];
  const name = words.filter(Boolean).join(", ");
  return h(
    "li",
    null,
    h(
      "button",
      { onclick: () => playMove(move), title: name },
      h("span.unseen", null, name),
      h(
        ".cells",
        { "aria-hidden": true },
        h("b", null, move),
        h("span.muted.figure", null, score !== undefined && signed(score, 1)),
        h("span.figure", null, games.toLocaleString("en")),
        h(".outcomes", null, parts),
      ),
    ),
  );
}

/**
 * @param {ListedGame} game
 * @param {Position} position
 */
function gameView({ index, black, white, result, date, event, next }, position) {
  const open = async () => showExample(await askBase("get_game", { index, position }));
  const winner =
    result === 0 ? "Draw" : `${(result ?? 0) > 0 ? "Black" : "White"} +${Math.abs(result ?? 0)}`;
  const details = [result !== null && winner, date, event].filter(Boolean).join(" · ");
  const text = h(
    ".grow",
    null,
    h("bdi.clipped", null, `${black || "Black"} – ${white || "White"}`),
    h(".muted.clipped", null, details),
  );
  return h("li", null, h("button", { onclick: open }, text, next && h("b", null, next)));
}
