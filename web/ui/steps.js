// The buttons that step through a game. Each does what its key does.

import { iconButton } from "./buttons.js";

/** @param {import("./keys.js").Keys} keys */
export function stepButtons(keys) {
  return [
    iconButton("first", "Go to the start", keys.Home),
    iconButton("previous", "Previous move", keys.ArrowLeft),
    iconButton("next", "Next move", keys.ArrowRight),
    iconButton("last", "Go to the end", keys.End),
  ];
}
