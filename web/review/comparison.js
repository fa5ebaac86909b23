// A move beside the best one, each with its score, its line and its reasons.

import { h } from "../ui/dom.js";
import { lineView } from "../ui/lines.js";
import { reasonsView } from "../ui/reasons.js";
import { capital, certainty, counted, signed } from "../ui/words.js";
import { lineOf } from "./model.js";

/** @import { LineName, Note, Place } from "./model.js" */

/**
 * @param {Note} note
 * @param {string} [remark]
 */
export function gradeView({ grade }, remark) {
  return h("span.badge", { "data-grade": grade }, remark ? `${grade}, ${remark}` : grade);
}

/**
 * Such as `6 discs` or `about 2.5 discs`.
 * @param {Note} note
 */
export function lossText({ loss, kind }) {
  return `${kind === "exact" ? "" : "about "}${counted(loss, "disc")}`;
}

/**
 * @param {Note} note
 * @param {(line: LineName, discs: number) => unknown} follow
 * @param {Place} [place]
 */
export function comparisonView(note, follow, place) {
  /** @type {(line: LineName, score: number, reasons: Note["explain"]) => import("../ui/dom.js").Child} */
  const block = (line, score, reasons) => {
    const moves = lineOf(note, line);
    const shown = place?.line === line ? place.depth : undefined;
    return h(
      `.option.${line}`,
      { "data-grade": line === "played" ? note.grade : "best", key: note.number },
      h(
        "p",
        null,
        h("span", null, `${capital(line)}: ${moves[0]}`),
        " ",
        h("span", null, signed(score)),
      ),
      lineView(moves, (discs) => follow(line, discs), shown),
      reasonsView(reasons),
    );
  };
  const isBest = note.grade === "best";
  const hasSquares = note.explain?.squares.some((squares) => squares.length > 0);
  const verdict = isBest ? "No move scores more" : `It loses ${lossText(note)}`;
  return [
    h("p.muted.loss", null, verdict, note.kind !== "midgame" && ` (${certainty(note)})`, "."),
    block("played", note.score, note.explain),
    !isBest && block("better", note.best_score, note.best_explain),
    hasSquares && h("p.muted.tip", null, "Press a reason to see its squares."),
  ];
}
