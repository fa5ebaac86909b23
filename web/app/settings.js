// The person's choices, which last from one visit to the next.

import { Shelf } from "./storage.js";

export const settings = {
  /** @type {"system" | "light" | "dark"} */
  theme: "system",
  /** Whether Play has dots on the legal moves. */
  showsMoves: true,
  /** Whether Analyse searches. */
  showsScores: true,
  /** The last game that was asked for. @type {import("../play/new-game.js").Request} */
  newGame: { side: "black", level: 0, start: "othello", minutes: 0, increment: 0 },
};

/** Each has a key of its own, so that two tabs do not undo each other's. @type {Shelf<unknown>} */
const shelf = new Shelf("settings", { accepts: () => true });

export async function loadSettings() {
  for (const [name, value] of await shelf.all()) {
    const fits =
      Object.hasOwn(settings, name) && typeof value === typeof Reflect.get(settings, name);
    if (fits && value !== null) Reflect.set(settings, name, value);
  }
  applyTheme();
}

/**
 * @template {keyof typeof settings} Name
 * @param {Name} name
 * @param {(typeof settings)[Name]} value
 */
export function changeSetting(name, value) {
  settings[name] = value;
  applyTheme();
  // A choice still holds for this visit where nothing can be stored.
  shelf.put(name, value).catch(() => {});
}

function applyTheme() {
  document.documentElement.dataset.theme = settings.theme;
}
