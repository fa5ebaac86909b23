// The list of what there is to practise, and how much of it is due.

import { loadStored } from "../app/current.js";
import { gameShelf } from "../app/library.js";
import { navigate } from "../app/router.js";
import { host, Refused } from "../host/index.js";
import { button, iconButton } from "../ui/buttons.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notify } from "../ui/notices.js";
import { chip } from "../ui/stage.js";
import { capital, SIDES } from "../ui/words.js";
import { showNewPuzzles, showNewRepertoire } from "./adding.js";
import { puzzleDecks, removeDeck, repertoireDecks } from "./decks.js";
import { formView, loadForm } from "./form.js";
import { readProgress } from "./progress.js";

/**
 * @import { Tally } from "api"
 * @import { Deck } from "./decks.js"
 * @typedef {Deck & { tally?: Tally }} Row
 */

/** @type {Row[]} */
let puzzles = [];
/** @type {Row[]} */
let repertoires = [];

export async function loadHome() {
  [puzzles, repertoires] = await Promise.all([puzzleDecks(), repertoireDecks(), loadForm()]);
  redraw();
  const rows = [...puzzles, ...repertoires];
  const progress = rows.length > 0 ? await readProgress() : "";
  for (const row of rows) {
    row.tally = await host.run("count_due", { material: row.material, progress }).catch((error) => {
      if (!(error instanceof Refused)) throw error;
      return { due: 0, new: 0, resting: 0, text: `${capital(error.message)}.` };
    });
    redraw();
  }
}

export function homeView() {
  const bookRows = SIDES.map((side) => {
    const text = h(
      ".grow",
      null,
      h("b", null, `The book, as ${capital(side)}`),
      h(".muted", null, "Ten sound lines at a time"),
    );
    return h(
      "li",
      null,
      h(
        "button",
        { onclick: () => navigate("practise", { book: side }) },
        chip(side),
        text,
        startView(),
      ),
    );
  });
  return h(
    ".sheet.stack.practise",
    null,
    h(
      "section.card.stack",
      null,
      headingView(
        "Puzzles",
        button("Add puzzles", showNewPuzzles, {
          icon: "plus",
          class: puzzles.length === 0 && "primary",
        }),
      ),
      puzzles.length > 0
        ? h("ul.list", null, puzzles.map(rowView))
        : h(
            "p.muted",
            null,
            "Find the one move that wins. Each puzzle comes back before you would forget it.",
          ),
    ),
    h(
      "section.card.stack",
      null,
      headingView(
        "Openings",
        button("Add a repertoire", () => showNewRepertoire(loadHome), { icon: "plus" }),
      ),
      h("ul.list", null, repertoires.map(rowView), bookRows),
    ),
    formView(),
  );
}

/**
 * @param {string} title
 * @param {import("../ui/dom.js").Child} action
 */
function headingView(title, action) {
  return h(".row.spread", null, h("h2", null, title), action);
}

function startView() {
  return h("span.start", null, icon("play"), "Start");
}

/** @param {Row} row */
function rowView(row) {
  const { title, tally, repertoire } = row;
  const ready = tally ? tally.due + tally.new : 0;
  return h(
    "li",
    null,
    h(
      "button",
      { onclick: () => start(row) },
      repertoire && chip(repertoire.side),
      h(".grow", null, h("b.clipped", null, title), h(".muted", null, tally?.text ?? "Counting…")),
      ready > 0 && startView(),
    ),
    iconButton("more", `More for ${title}`, () => showMenu(row), { class: "quiet" }),
  );
}

/**
 * @param {Row} row
 * @param {string} [all]
 */
function start({ id, repertoire }, all) {
  closeDialog();
  return navigate("practise", { [repertoire ? "drill" : "quiz"]: id, all });
}

/** @param {Row} row */
function showMenu(row) {
  const gameId = row.repertoire?.gameId;
  const check = () => {
    closeDialog();
    return navigate("practise", { check: row.id });
  };
  /** @param {string} id */
  const edit = async (id) => {
    const stored = await gameShelf.get(id);
    if (stored) await loadStored(id, stored);
    closeDialog();
    await navigate("analyse");
  };
  const remove = async () => {
    const restore = await removeDeck(row);
    closeDialog();
    notify(`${row.title} is removed.`, { undo: () => restore().then(loadHome) });
    await loadHome();
  };
  openDialog(row.title, () => [
    button("Ask me everything", () => start(row, "yes"), { icon: "play" }),
    row.repertoire && button("Check the lines", check, { icon: "check" }),
    gameId && button("Edit the lines", () => edit(gameId), { icon: "edit" }),
    button("Remove", remove, { icon: "trash" }),
  ]);
}
