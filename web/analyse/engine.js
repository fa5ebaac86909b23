// What the search has found: the scores on the squares, and the card with the best lines.

import { playLine } from "../app/current.js";
import { changeSetting, settings } from "../app/settings.js";
import { host } from "../host/index.js";
import { h } from "../ui/dom.js";
import { toggle } from "../ui/forms.js";
import { lineUpTo, lineView } from "../ui/lines.js";
import { capital, certainty, lead, signed } from "../ui/words.js";

/**
 * @import { GameView, Move, ScoredMove } from "api"
 * @import { SquareLabel } from "../ui/board.js"
 * @typedef {ReturnType<typeof import("./search.js").scoresOf>} Scores
 */

const LINES = 3;
const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * @param {ScoredMove[]} moves Best first.
 * @returns {Record<Move, SquareLabel>}
 */
export function labelsOf(moves) {
  const labels = moves.map((scored) => {
    const { move, score, kind } = scored;
    const text = signed(score, Math.abs(score) < 9.95 ? 1 : 0);
    const note = kind === "exact" || kind === "book" ? certainty(scored) : undefined;
    return [move, { text, note, class: score === moves[0]?.score ? "best" : undefined }];
  });
  return Object.fromEntries(labels);
}

/**
 * Its height never changes, so that nothing below it jumps as the scores come in.
 * @param {GameView} view
 * @param {Scores | undefined} scores
 */
export function engineView({ board }, scores) {
  const best = scores?.moves[0];
  const sign = board.side === "black" ? 1 : -1;
  const forBlack = board.result ?? (best && sign * best.score);
  const rows = (scores?.moves ?? []).slice(0, LINES).map(({ move, score, pv }) => {
    const line = pv.length > 0 ? pv : [move];
    const follow = (/** @type {number} */ discs) => playLine(lineUpTo(line, discs));
    return h("li", { key: board.board }, h("b", null, signed(score, 1)), lineView(line, follow));
  });
  const label = h("span.unseen", null, "Scores");
  return h(
    "section.card.engine",
    { "aria-label": "Best lines" },
    h(
      ".engine-head",
      null,
      toggle(label, settings.showsScores, (isOn) => changeSetting("showsScores", isOn)),
      h("h2", null, forBlack === undefined ? (scores ? "…" : "Scores are off") : lead(forBlack)),
      h(
        "span.muted.clipped",
        null,
        board.result !== null ? "The game is over" : scores && progressText(scores),
      ),
    ),
    scores && h("ol", { "aria-label": `Scores for ${capital(board.side)}` }, rows),
  );
}

/** @param {Scores} scores */
function progressText({ analysis, error }) {
  if (error) return "No engine";
  if (!analysis) return host.status === "loading" ? "Downloading the engine…" : "";
  if (analysis.kind === "exact") return "Proved";
  const speed =
    analysis.seconds > 0.1 && `${COUNT.format(analysis.nodes / analysis.seconds)} nodes/s`;
  const reach = analysis.kind === "midgame" ? `Depth ${analysis.depth}` : certainty(analysis);
  return [reach, speed && h("span.speed", null, ` · ${speed}`)];
}
