// Black's score along a game.

import { h } from "./dom.js";
import { lead } from "./words.js";

/**
 * @typedef {object} GraphPoint
 * @property {number} [score] For Black.
 * @property {string} [dot] The classes of a dot on it.
 */

/** The graph spans at least this many discs either way, so that a close game looks close. */
const LEAST_RANGE = 8;

/**
 * @param {GraphPoint[]} points One for the start, and one after each move.
 * @param {number} at The one that is on the board.
 * @param {(index: number) => unknown} go
 */
export function graphView(points, at, go) {
  const known = points.flatMap(({ score, dot }, index) => {
    return score === undefined ? [] : [{ score, dot, index }];
  });
  const range = Math.ceil(Math.max(LEAST_RANGE, ...known.map(({ score }) => Math.abs(score))));
  const last = Math.max(points.length - 1, 1);
  const x = (/** @type {number} */ index) => `${(100 * index) / last}%`;
  const y = (/** @type {number} */ score) => `${50 - (45 * score) / range}%`;

  const ends = [known.at(-1), known[0]].map((end) => ({ index: end?.index ?? 0, score: 0 }));
  const outline = [...known, ...ends].map(({ index, score }) => `${x(index)} ${y(score)}`);
  const dots = known.map(({ index, score, dot }) => {
    return dot && h("i.dot", { class: dot, style: { left: x(index), top: y(score) } });
  });

  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  const point = ({ currentTarget, clientX }) => {
    const { left, width } = (
      currentTarget.firstElementChild ?? currentTarget
    ).getBoundingClientRect();
    const index = Math.round((last * (clientX - left)) / width);
    return go(Math.min(Math.max(index, 0), points.length - 1));
  };
  const score = points[at]?.score;
  const props = {
    role: "slider",
    tabindex: 0,
    "aria-label": "Graph of the score",
    "aria-valuemin": 0,
    "aria-valuemax": points.length - 1,
    "aria-valuenow": at,
    "aria-valuetext": `After move ${at}${score === undefined ? "" : `: ${lead(score)}`}`,
    onclick: point,
    onpointermove: (/** @type {Parameters<typeof point>[0]} */ event) =>
      event.buttons && point(event),
  };
  const area = h(".area", { style: { "clip-path": `polygon(${outline.join(",")})` } });
  return h(
    ".graph",
    props,
    h(".plot", null, area, h("i.cursor", { style: { left: x(at) } }), dots),
    h("small", null, `Black +${range}`),
    h("small", null, `White +${range}`),
  );
}
