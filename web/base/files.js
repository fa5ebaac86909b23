// Filling the base of games, and seeing what it holds.

import { messagesView } from "../dialogs/reader-messages.js";
import { button, iconButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { fileButton } from "../ui/forms.js";
import { counted } from "../ui/words.js";
import {
  addFiles,
  addToBase,
  base,
  emptyBase,
  hasGames,
  loadBase,
  removeFromBase,
} from "./store.js";

const WTHOR = "https://www.ffothello.org/informatique/la-base-wthor/";

export function showBase() {
  openDialog("Base of games", () => [
    base.files.length > 0 && h("ul.list.base-files", null, base.files.map(fileView)),
    stateView(),
  ]);
}

/**
 * Adds what has been opened, and shows how that goes.
 * @param {import("../app/reading.js").Input[]} inputs
 */
export function useAsBase(inputs) {
  showBase();
  return addToBase(inputs);
}

/**
 * What stands in for anything that needs games, until there are some.
 * @param {string} purpose Completes "Add a base of games to".
 */
export function baseWanted(purpose) {
  if (hasGames() && !base.isLoading && !base.failure) return undefined;
  return h(".stack", null, stateView(purpose));
}

/** Tells the size of the base, and leads to its files. */
export function baseButton() {
  return button(`Base: ${counted(base.games, "game")}`, showBase, { icon: "book" });
}

function stateView(purpose = "see what others have played") {
  if (!base.failure) return base.isLoading ? loadingView() : inviteView(purpose);
  return [
    h("p.bad", { role: "alert" }, `The base cannot be read. ${base.failure}`),
    h(".row.even", null, button("Try again", loadBase), button("Empty the base", emptyBase)),
  ];
}

function loadingView() {
  const text = base.games > 0 ? `Reading the base: ${counted(base.games, "game")}…` : "Reading…";
  return [h("p", null, text), h("progress", { "aria-label": "Reading the base" })];
}

/** @param {string} purpose */
function inviteView(purpose) {
  const choose = fileButton("Add games", addFiles, { multiple: true });
  const link = h("a", { href: WTHOR, target: "_blank", rel: "noreferrer" }, "WTHOR");
  return [
    base.games === 0 && h("p", null, `Add a base of games to ${purpose}.`),
    {
      ...choose,
      props: { ...choose.props, class: base.games === 0 ? "button primary" : "button" },
    },
    h(
      "p.muted",
      null,
      ["Any file of games will do, such as a zip file of ", link, ", the tournament games of the "],
      "Fédération Française d'Othello. With loose .wtb files, also choose WTH.JOU and WTH.TRN. ",
      "The games stay on this device.",
    ),
  ];
}

/** @param {import("./store.js").BaseFile} file */
function fileView({ name, games, messages }) {
  const text = h(
    ".grow",
    null,
    h("bdi", null, name),
    games > 0 && h("p.muted", null, counted(games, "game")),
    messagesView(messages, {}, () => {}).slice(0, 2),
  );
  const remove = !base.isLoading && (() => removeFromBase(name));
  return h("li", null, text, iconButton("trash", `Remove ${name}`, remove, { class: "quiet" }));
}
