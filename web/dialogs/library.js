// My games, and the export and import of all that is stored.

import { exportAll, importAll } from "../app/backup.js";
import { current, currentId, loadStored } from "../app/current.js";
import { download } from "../app/files.js";
import { Entry, gameShelf, storedGames } from "../app/library.js";
import { navigate } from "../app/router.js";
import { loadSettings } from "../app/settings.js";
import { button, iconButton } from "../ui/buttons.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { fileButton } from "../ui/forms.js";
import { notify } from "../ui/notices.js";
import { counted, gameTitle } from "../ui/words.js";
import { GameList } from "./game-list.js";

/** @typedef {Awaited<ReturnType<typeof storedGames>>[number]} Item */

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/** @type {GameList<Item>} */
let list;
let count = 0;

export async function showLibrary() {
  // Unless it is asked, a browser may clear the storage of a site that is seldom used.
  navigator.storage?.persist();
  await readList();
  openDialog("My games", () => [
    h(
      "p.muted",
      null,
      count === 0 && "There are none yet. ",
      "What you play, open or analyse is kept in this browser. ",
      "Export it, with your practice and settings, for safety or for another browser.",
    ),
    h(".row.even", null, button("Export all", exportFile), fileButton("Import", importFiles)),
    list.view(open, (item) => {
      return iconButton("trash", `Delete ${gameTitle(item.game)}`, () => remove(item), {
        class: "quiet",
      });
    }),
  ]);
}

async function readList() {
  const games = await storedGames();
  list = new GameList(games, ({ changed, match }) =>
    match ? "" : `Changed ${DAY.format(changed)}`,
  );
  count = games.length;
}

/** @param {Item} item */
async function open({ id, ...stored }) {
  await loadStored(id, stored);
  closeDialog();
  await (stored.match ? navigate("play", { id }) : navigate("analyse"));
}

/** @param {Item} item */
async function remove({ id, ...stored }) {
  await gameShelf.remove(id);
  if (id === currentId() && current.view) current.entry = Entry.unchanged(current.view.game);
  list.remove((item) => item.id === id);
  const undo = () => gameShelf.put(id, stored).then(readList);
  notify(`${gameTitle(stored.game)} is deleted.`, { undo });
}

async function exportFile() {
  download(`outflank-${new Date().toISOString().slice(0, 10)}.json`, await exportAll());
}

/** @param {File[]} files */
export async function importFiles(files) {
  const before = (await gameShelf.all()).size;
  for (const file of files) await importAll(await file.text());
  await loadSettings();
  await showLibrary();
  notify(`Imported, with ${counted(count - before, "new game")}.`);
}
