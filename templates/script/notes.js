// Writes what stands beside the board: the heading, the move's card and the lists.

import { element, part } from "./board.js";
import { positionOf } from "./games.js";
import { canMove, other } from "./rules.js";

/** @typedef {import("./games.js").Game} Game */
/** @typedef {import("./games.js").Step} Step */
/** @typedef {import("./games.js").View} View */

/** @type {Record<string, string>} */
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const LINE_NAMES = ["Played", "Better"];

/**
 * @param {string} className
 * @param {Record<string, number>} target What a click goes to.
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function button(className, target, ...children) {
  const made = element("button", className, ...children);
  Object.assign(made.dataset, target);
  return made;
}

/** @param {Game} game */
export function writeGame({ names: [black, white], summary, steps, totals }) {
  const [blackDisc, whiteDisc] = [element("i", "disc black"), element("i", "disc white")];
  const [left, right] = [element("bdi", "", black), element("bdi", "", white)];
  part("h1").replaceChildren(blackDisc, " ", left, " – ", right, " ", whiteDisc);
  part(".heading p").textContent = summary;

  const moves = steps.flatMap(({ number, played, grade, position }) => {
    if (!played) return [];
    const label = [element("small", "", `${number}`), ` ${played}${MARKS[grade] ?? ""}`];
    const move = button(grade, { step: number }, ...label);
    return position.afterPass ? [element("span", "pass", "pass"), move] : [move];
  });
  part(".moves").replaceChildren(...moves);

  const mistakes = steps.flatMap(({ number, grade, verdict }) => {
    const badge = element("span", "badge", MARKS[grade] ?? "");
    const text = ` ${number}. ${verdict}`;
    return verdict ? [element("li", "", button(grade, { step: number }, badge, text))] : [];
  });
  part(".mistakes").replaceChildren(...mistakes);
  writeTotals(part(".lists > .totals tbody"), totals, false);
}

/**
 * @param {HTMLElement} body
 * @param {string[][]} rows
 * @param {boolean} showsGames
 */
export function writeTotals(body, rows, showsGames) {
  const headings = ["", "Games", "Opening", "Midgame", "Endgame", "Total", "Best"];
  body.replaceChildren();
  for (const [index, [name = "", ...figures]] of [headings, ...rows].entries()) {
    const cells = figures.map((figure) => element(index ? "td" : "th", "", figure));
    body.append(element("tr", "", element("th", "name", name), ...cells.slice(showsGames ? 0 : 1)));
  }
}

/** @param {Step} step */
export function writeLines(step) {
  const blocks = step.lines.map((line, index) => {
    const [first, ...rest] = line.moves;
    const title = `${LINE_NAMES[index]}: ${first} (${line.score})`;
    const moves = element("div", "sequel", button("first", { line: index, depth: 1 }, title));
    for (const [at, square] of rest.entries()) {
      const { afterPass } = positionOf({ step, line, depth: at + 1 });
      if (afterPass) moves.append(element("span", "pass", "pass"));
      moves.append(button("", { line: index, depth: at + 2 }, square));
    }
    const reasons = line.reasons.map((reason) => element("li", "", `${reason} `));
    return element("div", index ? "better" : "played", moves, element("ul", "", ...reasons));
  });
  part(".lines").replaceChildren(...blocks);
}

/**
 * @param {View} view
 * @returns {(Node | string)[]}
 */
function title({ game, step, line, depth }) {
  if (line) {
    const { side } = positionOf({ step, line, depth: depth - 1 });
    const name = LINE_NAMES[step.lines.indexOf(line)];
    return [`${name} line: ${step.number + depth - 1}. ${side} ${line.moves[depth - 1]}`];
  }
  if (!step.played) return ["Last position"];
  const move = `${step.number}. ${step.position.side} plays ${step.played} `;
  const verdict = game.decides === step.number ? `${step.grade}, decides` : step.grade;
  return step.loss ? [move, element("span", "badge", verdict)] : [move];
}

/**
 * @param {View} view
 * @returns {(Node | string)[]}
 */
function facts(view) {
  const [{ step, line }, position] = [view, positionOf(view)];
  const black = [...position.discs.values()].filter((side) => side === "Black").length;
  const said = [`Black ${black}, White ${position.discs.size - black}.`];
  if (!canMove(position)) said.push("The game is over.");
  if (!line && step.loss) said.push(`Loss: ${step.loss}.`);
  if (!line && !step.loss && step.score !== undefined) {
    said.push(`Score for Black: ${step.score > 0 ? "+" : ""}${step.score}.`);
  }
  const pass = `${other(position.side)} ${line ? "must" : "had to"} pass. `;
  return [position.afterPass ? element("strong", "", pass) : "", said.join(" ")];
}

/** @param {View} view */
export function writeStep(view) {
  const { step, line, depth } = view;
  const index = line && step.lines.indexOf(line);
  part("main").className = `${step.grade} ${line ? ["in-played", "in-better"][index ?? 0] : ""}`;
  part("h2").replaceChildren(...title(view));
  part(".facts").replaceChildren(...facts(view));
  part(".back").hidden = !line;

  const shown = `[data-step="${step.number}"], [data-line="${index}"][data-depth="${depth}"]`;
  for (const control of document.querySelectorAll("[data-step], [data-line]")) {
    control.ariaCurrent = `${control.matches(shown)}`;
  }
  const current = document.querySelector('.sequel [aria-current="true"]');
  current?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
