// The list of keys.

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @type {Record<string, [keys: string, job: string][]>} */
const KEYS = {
  Anywhere: [
    ["f 5", "Play a square by typing its name. 0 is row 10"],
    ["Tab", "Go to the board, where the arrows pick a square and Enter plays it"],
    ["← → Home End", "Step through the game"],
    ["R", "Turn the board"],
    ["O S M", "Open, save, my games"],
  ],
  Play: [
    ["T", "Hint"],
    ["U", "Take back"],
    ["N", "New game"],
  ],
  Analyse: [
    ["↑ ↓", "Go to the variation before or after"],
    ["Esc", "Return to the main line"],
    ["P", "Play the best move"],
    ["L", "Scores on or off"],
  ],
  Review: [
    ["↑ ↓", "Go to a mistake"],
    ["B P", "Follow the better or the played line"],
    ["Esc", "Return to the game"],
  ],
};

export function showKeys() {
  const groups = Object.entries(KEYS).map(([title, rows]) => {
    const items = rows.map(([keys, job]) => {
      return [
        h(
          "dt",
          null,
          keys.split(" ").map((key) => h("kbd", null, key)),
        ),
        h("dd", null, job),
      ];
    });
    return [h("h3", null, title), h("dl.keys", null, items)];
  });
  openDialog("Keys", () => groups);
}
