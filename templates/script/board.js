// Draws the board and the score graph.

import { positionOf } from "./games.js";
import { COLUMNS, flips, SQUARES } from "./rules.js";

/** @typedef {import("./games.js").Game} Game */
/** @typedef {import("./games.js").View} View */

/** The graph spans at least this many discs either way, so that a close game looks close. */
const LEAST_RANGE = 16;

/**
 * A part of the page that is always there.
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * The classes of the squares that are ringed or dotted.
 * @param {View} view
 * @returns {Map<string | undefined, string>}
 */
function highlights({ step, line, depth }) {
  const marks = new Map();
  if (line) return marks.set(line.moves[depth - 1], "last").set(line.moves[depth], "next");
  return marks.set(step.lines[1]?.moves[0], "better").set(step.played, "played");
}

/** @param {View} view */
export function drawBoard(view) {
  const [position, marks] = [positionOf(view), highlights(view)];
  const cells = ["", ...COLUMNS].map((letter) => element("span", "label", letter));
  for (const name of SQUARES) {
    if (name.startsWith("a")) cells.push(element("span", "label", name.charAt(1)));
    const mark = marks.get(name);
    const side = position.discs.get(name) ?? (mark && position.side);
    const kind = side?.toLowerCase() ?? (flips(position, name).length > 0 && "legal");
    const square = element(
      "span",
      "square",
      kind ? element("i", `disc ${kind} ${mark ?? ""}`) : "",
    );
    square.title = name;
    cells.push(square);
  }
  part(".board").replaceChildren(...cells);
  part(".board").ariaLabel = `The board: ${part("h2").textContent}`;
  part(".cursor").setAttribute("transform", `translate(${view.step.number - 1})`);
}

/**
 * A move is one unit wide, and a disc one high.
 * @param {Game} game
 */
export function drawGraph({ steps }) {
  const points = steps.flatMap(({ number, score, grade, verdict }) => {
    return score === undefined ? [] : [{ x: number - 1, y: -score, grade, verdict }];
  });
  const range = Math.round(Math.max(LEAST_RANGE, ...points.map(({ y }) => Math.abs(y))));
  const ends = [points.at(-1), points[0]].map((end) => ({ x: end?.x ?? 0, y: 0 }));
  const outline = [...points, ...ends].map(({ x, y }) => `${x},${y}`).join(" ");
  const svg = part(".graph > svg");
  svg.setAttribute("viewBox", `0 ${-1.1 * range} ${steps.length - 1} ${2.2 * range}`);
  for (const polygon of svg.querySelectorAll("polygon")) polygon.setAttribute("points", outline);

  const marked = points.filter(({ verdict }) => verdict);
  const dots = marked.map(({ x, y, grade }) => {
    const dot = document.createElementNS(svg.namespaceURI, "path");
    dot.setAttribute("class", `dot ${grade}`);
    dot.setAttribute("d", `M${x} ${y}h0`);
    return dot;
  });
  part(".graph g").replaceChildren(...dots);
  const labels = [`Black +${range}`, `White +${range}`];
  part("figcaption").replaceChildren(...labels.map((label) => element("span", "", label)));
}
