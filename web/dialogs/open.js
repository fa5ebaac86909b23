// Opening whatever is pasted, dropped or chosen.

import { isExport } from "../app/backup.js";
import { openGame } from "../app/current.js";
import { query } from "../app/query.js";
import { inputOf, readInputs } from "../app/reading.js";
import { currentScreen } from "../app/router.js";
import { Shelf } from "../app/storage.js";
import { useAsBase } from "../base/files.js";
import { host } from "../host/index.js";
import { batchView, lossesOf } from "../review/batch.js";
import { button } from "../ui/buttons.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { act, h, redraw } from "../ui/dom.js";
import { fileButton, form, select, textField } from "../ui/forms.js";
import { isTyping } from "../ui/keys.js";
import { notify } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { GameList } from "./game-list.js";
import { importFiles } from "./library.js";
import { hasQuestion, messagesView } from "./reader-messages.js";

/**
 * @import { Game, Messages, Source } from "api"
 * @import { Input } from "../app/reading.js"
 */

/** A reading that takes longer than this is shown in the dialog. */
const BLINK_MS = 300;
const LONGEST_TYPED = 100_000;

/** The games of the last file that had several, to go back to. @type {Shelf<Game[]>} */
const lastOpened = new Shelf("opened");
const openings = query(() => host.run("list_openings", {}));

let typed = "";
let isReading = false;
/** @type {{ inputs: Input[], answers: Source, messages: Messages, hasMore: boolean } | undefined} */
let reading;
/** @type {{ count: number, list: GameList<{ game: Game, number: number }> } | undefined} */
let found;

export async function showOpen() {
  found ??= listOf((await lastOpened.get("games")) ?? []);
  openDialog("Open", openView);
}

/** A paste or a drop anywhere on the page opens what it has. */
export function listenForFiles() {
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const take = (event, data) => {
    // Copying cells of a spreadsheet gives a picture of them beside their text.
    const files = [...(data?.files ?? [])].filter(({ type }) => !type.startsWith("image/"));
    const text = data?.getData("text/plain") ?? "";
    if (files.length === 0 && isTyping(event.target)) return;
    event.preventDefault();
    act(() => (files.length > 0 ? openFiles(files) : openText(text)));
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

/** @param {string} text */
function openText(text) {
  // A link of the app's own says more than its moves, whichever copy of the app it leads to.
  const [, address] = /^\s*https?:\S*(#(?:analyse|review|play)\?\S+)\s*$/.exec(text) ?? [];
  if (address) {
    closeDialog();
    return location.assign(address);
  }
  // It is there to be corrected, unless it is so long that the field would crawl.
  typed = text.length < LONGEST_TYPED ? text : "";
  return openInputs([{ name: "", source: { text } }]);
}

/** @param {File[]} files */
async function openFiles(files) {
  if (files.length === 1 && files[0] && (await isExport(files[0]))) return importFiles(files);
  return openInputs([await inputOf(files)]);
}

/**
 * One game is shown at once. Anything else is shown in the dialog.
 * @param {Input[]} inputs
 * @param {Source} [answers] What the person has said of them.
 */
export async function openInputs(inputs, answers = {}) {
  isReading = true;
  redraw();
  const timer = setTimeout(() => openDialog("Open", openView), BLINK_MS);
  const { games, ...rest } = await readInputs(inputs, answers);
  clearTimeout(timer);
  isReading = false;
  const { notes, errors } = rest.messages;
  if (games.length === 1 && games[0] && errors.length === 0 && !notes.some(hasQuestion)) {
    [typed, reading] = ["", undefined];
    if (notes.length > 0) notify(notes.join("\n"));
    return show(games[0]);
  }
  [reading, found] = [{ inputs, answers, ...rest }, listOf(games)];
  if (games.length > 1) lastOpened.put("games", games).catch(() => {});
  openDialog("Open", openView);
}

/** @param {Game[]} games */
function listOf(games) {
  const items = games.map((game, index) => ({ game, number: index + 1 }));
  return { count: games.length, list: new GameList(items, ({ number }) => `No. ${number}`) };
}

/** @param {Game} game */
function show(game) {
  return openGame(game, currentScreen()?.name === "review" ? "review" : "analyse");
}

function openView() {
  const send = () => typed.trim() && openText(typed);
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return undefined;
    event.preventDefault();
    return send();
  };
  /** @param {string} text */
  const type = (text) => {
    typed = text;
  };
  const look = { rows: 2, class: "code", placeholder: "f5d6c3d3c4", spellcheck: "false" };
  // On a phone, the keyboard would cover the other ways to open something.
  const autofocus = !reading && matchMedia("(pointer: fine)").matches;
  const props = { ...look, autofocus, autocapitalize: "off", onkeydown };
  const named = openings(null).answer?.flatMap(({ names }) => names.slice(0, 1)) ?? [];
  /** @type {[string, string][]} */
  const names = [
    ["", "Choose…"],
    ...named.sort().map((name) => /** @type {[string, string]} */ ([name, name])),
  ];
  const { inputs = [], answers = {}, messages } = reading ?? {};
  return [
    form(
      send,
      textField("Paste a game, a board or a link", typed, type, props),
      h(
        ".row.even",
        null,
        button(isReading ? "Reading…" : "Open", typed.trim() !== "" && send, { class: "primary" }),
        fileButton("Choose files", openFiles, { multiple: true }),
      ),
    ),
    !messages && select("Or take a named opening", names, "", (name) => name && openText(name)),
    h(
      ".stack",
      { role: "status" },
      messages && messagesView(messages, answers, (to) => openInputs(inputs, to)),
    ),
    foundView(),
  ];
}

function foundView() {
  if (!found?.count) return h("p.muted", null, "You can also paste or drop onto any screen.");
  const [{ count, list }, inputs] = [found, reading?.inputs];
  return [
    h("h3", null, reading?.hasMore ? "The first " : "", counted(count, "game")),
    count > 1 &&
      inputs &&
      button("Use as the base of games", () => useAsBase(inputs), { icon: "book" }),
    count > 1 && batchView(list.items.map(({ game }) => game)),
    list.view(
      ({ game }) => show(game),
      ({ game }) => lossesOf(game),
    ),
  ];
}
