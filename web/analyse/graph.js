// The graph of the line that is being followed. Each point is the best score that is known for it.

import { edit } from "../app/current.js";
import { query } from "../app/query.js";
import { gameOfLine, isOthello, movesTo, placesTo } from "../app/tree.js";
import { host } from "../host/index.js";
import { pointsOf } from "../review/model.js";
import { graphView } from "../ui/graph.js";
import { keysAlong, knownAnalysis } from "./search.js";

/**
 * @import { Game, GameView } from "api"
 * @import { Review } from "../review/model.js"
 */

/** Shallow enough for a whole game to take a blink. */
const SKETCH = { depth: 6, exact: 10, skip: 0 };

/** Black's scores from the last sketch, by position. @type {Map<string, number>} */
let sketched = new Map();

const sketch = query(async (/** @type {Game} */ game, signal) => {
  const [report] = (await host.run("review", { games: [game], ...SKETCH }, { signal })).games;
  const moves = movesTo(game, game.end);
  const points = pointsOf({ moves, notes: report?.review.moves ?? [] });
  sketched = new Map(keysAlong(game.start, moves).map((key, at) => [key, points[at]?.score ?? 0]));
});

/**
 * @param {GameView} view
 * @param {Review | undefined} review That of the main line.
 * @param {boolean} maySearch
 */
export function lineGraphView({ game, board }, review, maySearch) {
  const line = movesTo(game, game.end);
  const at = placesTo(game, game.current).length - 1;
  const reviewed = review ? pointsOf(review) : [];
  const keys = keysAlong(game.start, line);
  const reviewedKeys = keysAlong(game.start, review?.moves ?? []);

  const points = keys.map((key, discs) => {
    const found = knownAnalysis(key);
    const searched = found && (found.board.endsWith("X") ? found.score : -found.score);
    const known = key === reviewedKeys[discs] ? reviewed[discs] : undefined;
    const score = known?.score ?? searched ?? sketched.get(key);
    return {
      score: discs === at ? (board.result ?? score) : score,
      dot: keys[discs + 1] === reviewedKeys[discs + 1] ? known?.dot : undefined,
    };
  });
  const hasGaps = points.some(({ score }, discs) => score === undefined && discs !== at);
  if (hasGaps && maySearch && isOthello(game)) sketch(gameOfLine(game.start, line));
  return graphView(points, at, (discs) => {
    return edit(({ game }) => ({ go_to: placesTo(game, game.end)[discs] ?? game.end }));
  });
}
