// The board. It draws what it is given, and knows no rule of the game.

import { h } from "./dom.js";

/**
 * @import { Board, Move } from "api"
 * @typedef {Pick<Board, "size" | "board" | "side"> & Partial<Pick<Board, "discs_left">>
 *   & { moves: { move: Move }[] }} Diagram
 * @typedef {keyof typeof MARK_WORDS} SquareMark
 * @typedef {{ text: string, note?: string, class?: string }} SquareLabel
 * @typedef {object} BoardOptions
 * @property {Diagram} board An api's `Board` will do.
 * @property {Move} [last] The last move.
 * @property {Record<Move, SquareMark>} [marks] Rings.
 * @property {Move[]} [lit] Squares that a text speaks of.
 * @property {Record<Move, SquareLabel>} [labels] Such as scores. The class `best` stands out.
 * @property {boolean} [hidesMoves] Whether to leave out the dots on the legal moves.
 * @property {(square: Move) => unknown} [onMove] Called when a legal move is pressed or typed.
 * @property {(square: Move) => unknown} [onSquare] Called for any other square.
 * @property {boolean} [isPicture] Whether it only illustrates: it is not turned, and takes no focus.
 * @property {string} [name] For screen readers.
 */

const COLUMNS = "abcdefghij";
const MARK_WORDS = { good: "best move", bad: "mistake", hint: "hint", next: "next move" };
/** @type {Record<string, string>} */
const DISCS = { X: "black", O: "white" };
/** @type {Record<string, [down: number, across: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let quarterTurns = 0;
/** The square at which the keyboard enters the board. */
let cursor = "d4";

/** Turns every board clockwise. The squares keep their names. */
export function turnBoard() {
  quarterTurns = (quarterTurns + 1) % 4;
}

/**
 * Where a square is in a board's text.
 * @param {Move} square
 * @param {number} size
 */
export function indexOfSquare(square, size) {
  return (Number(square.slice(1)) - 1) * size + COLUMNS.indexOf(square.charAt(0));
}

/**
 * Whether a square is in the right half of the board, as that is turned.
 * @param {Move} square
 * @param {number} size
 */
export function isOnTheRight(square, size) {
  const index = indexOfSquare(square, size);
  const [row, column] = [Math.floor(index / size), index % size];
  return ([column, size - 1 - row, size - 1 - column, row][quarterTurns] ?? 0) >= size / 2;
}

/**
 * What the dots say, for a screen reader.
 * @param {Diagram} board
 */
export function legalMovesText({ moves }) {
  return moves.length > 0 ? `Legal moves: ${moves.map(({ move }) => move).join(", ")}.` : undefined;
}

/** @param {BoardOptions} options */
export function boardView(options) {
  const { board, isPicture, name = "Board" } = options;
  const turns = isPicture ? 0 : quarterTurns;
  const range = [...Array(board.size).keys()];
  const rows = range.map((row) => range.map((column) => squareAt(row, column, board.size, turns)));
  const [across, down] = turns % 2 ? [/\d+/, /\D/] : [/\D/, /\d+/];
  const top = rows[0]?.map((square) => square.match(across)?.[0]);
  const left = rows.map((row) => row[0]?.match(down)?.[0]);

  const entry = rows.flat().includes(cursor) && !isMissing(board, cursor) ? cursor : "d4";
  const cells = rows.map((row) => {
    const squares = row.map((square) => squareView(square, square === entry, options));
    return h(".rank", { role: isPicture ? undefined : "row" }, squares);
  });
  const description = options.hidesMoves ? undefined : legalMovesText(board);
  const role = isPicture
    ? { role: "img" }
    : { role: "grid", "aria-description": description, onkeydown: walk, onmousedown: unfocus };
  const isLive = options.onMove || options.onSquare;
  return h(
    ".board",
    { class: `${board.side}-to-move${isLive ? " live" : ""}`, style: { "--size": board.size } },
    h(".letters", { "aria-hidden": true }, top?.map(coordinate)),
    h(".numbers", { "aria-hidden": true }, left.map(coordinate)),
    // Turning makes the squares anew, or the discs would seem to flip.
    h(".squares", { ...role, "aria-label": name, key: `${board.size} ${turns}` }, cells),
  );
}

/** @param {string | undefined} text */
function coordinate(text) {
  return h("span", null, text);
}

/**
 * @param {number} row
 * @param {number} column
 * @param {number} size
 * @param {number} turns
 * @returns {Move}
 */
function squareAt(row, column, size, turns) {
  if (turns > 0) return squareAt(size - 1 - column, row, size, turns - 1);
  return `${COLUMNS[column]}${row + 1}`;
}

/**
 * @param {Diagram} board
 * @param {Move} square
 */
function isMissing({ board, size }, square) {
  return board[indexOfSquare(square, size)] === "#";
}

/**
 * @param {Move} square
 * @param {boolean} isEntry
 * @param {BoardOptions} options
 */
function squareView(square, isEntry, options) {
  const { board, last, marks, lit, labels, hidesMoves, onMove, onSquare, isPicture } = options;
  if (isMissing(board, square)) {
    return h(".square.missing", isPicture ? null : { role: "gridcell", "aria-label": "no square" });
  }
  const disc = DISCS[board.board.charAt(indexOfSquare(square, board.size))];
  const isLegal = board.moves.some(({ move }) => move === square);
  const [mark, label] = [marks?.[square], labels?.[square]];
  const showsMove = isLegal && !hidesMoves;
  const classes = [showsMove && "legal", square === last && "last", lit?.includes(square) && "lit"];
  const words = [
    square,
    disc ?? (showsMove ? "legal move" : "empty"),
    square === last && "last move",
    mark && MARK_WORDS[mark],
    label?.text,
    label?.note,
  ];
  const press = (isLegal && onMove) || onSquare;
  const cell = {
    role: "gridcell",
    tabindex: isEntry ? 0 : -1,
    "data-square": square,
    "aria-label": words.filter(Boolean).join(", "),
    onclick: press && (() => press(square)),
    onfocus: () => {
      cursor = square;
    },
  };
  return h(
    ".square",
    { class: classes.filter(Boolean).join(" "), ...(isPicture ? {} : cell) },
    disc && h("i.disc", { class: disc }),
    mark && h("i.ring", { class: mark }),
    label && h("b.label", { class: label.class }, label.text, " ", h("small", null, label.note)),
  );
}

/**
 * In the board, the arrows go from square to square, and Enter or Space presses one.
 * @param {KeyboardEvent & { target: HTMLElement, currentTarget: HTMLElement }} event
 */
function walk(event) {
  const { key, target, currentTarget: grid } = event;
  const arrow = ARROWS[key];
  if (arrow) {
    const rows = [...grid.children].map((row) => [...row.children]);
    const row = rows.findIndex((squares) => squares.includes(target));
    const column = rows[row]?.indexOf(target) ?? 0;
    /** @type {HTMLElement | undefined} */ (rows[row + arrow[0]]?.[column + arrow[1]])?.focus();
  } else if (key === "Enter" || key === " ") target.click();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A click leaves the focus outside the board, so that the arrows go on stepping through the game.
 * @param {MouseEvent} event
 */
function unfocus(event) {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
