// What the last move did, beside the best one.

import { edit, playLine } from "../app/current.js";
import { query } from "../app/query.js";
import { isOthello, lastPlace, movesTo } from "../app/tree.js";
import { comparisonView, gradeView } from "../review/comparison.js";
import { lineOf } from "../review/model.js";
import { judge } from "../review/reviews.js";
import { h } from "../ui/dom.js";
import { lineUpTo } from "../ui/lines.js";
import { litSquares } from "../ui/reasons.js";

/** @import { GameView } from "api" */

const judged = query(judge);

/** @param {GameView} view */
function noteOf({ game }) {
  const node = lastPlace(game);
  if (!isOthello(game)) return { text: "Explanations are only for Othello." };
  if (node === 0)
    return { text: "Play a move to see what it does, and whether another was better." };
  const { answer, error, isStale } = judged({ start: game.start, moves: movesTo(game, node) });
  return { note: isStale ? undefined : answer, text: error ?? "Thinking…" };
}

/** @param {GameView} view */
export function whyPanel(view) {
  const { note, text } = noteOf(view);
  if (!note) return h("p.muted", null, text);
  /** @type {Parameters<typeof comparisonView>[1]} */
  const follow = (line, discs) => {
    edit(() => ({ undo: null }));
    return playLine(lineUpTo(lineOf(note, line), discs));
  };
  return h(
    ".stack",
    null,
    h("h3", null, `${note.number}. ${note.move} `, gradeView(note)),
    comparisonView(note, follow),
  );
}

/** @param {GameView} view */
export function whySquares(view) {
  const { note } = noteOf(view);
  return litSquares(note?.explain, note?.best_explain);
}
