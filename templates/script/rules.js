// Just enough Othello to replay moves that are known to be legal.

/** @typedef {"Black" | "White"} Side */
/**
 * @typedef {object} Position
 * @property {Map<string, Side>} discs By the name of the square.
 * @property {Side} side Who is to move.
 * @property {boolean} afterPass Whether the other side has just had to pass.
 */

export const COLUMNS = [..."abcdefgh"];
export const SQUARES = [..."12345678"].flatMap((row) => COLUMNS.map((column) => column + row));
const WAYS = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => ({ across, down })));

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "Black" ? "White" : "Black";
}

/**
 * @param {Position} position
 * @param {string} square
 * @returns {string[]}
 */
export function flips({ discs, side }, square) {
  if (discs.has(square)) return [];
  const [column, row] = [COLUMNS.indexOf(square.charAt(0)), Number(square.charAt(1))];
  return WAYS.flatMap(({ across, down }) => {
    const run = [];
    for (let distance = 1; ; distance++) {
      const next = `${COLUMNS[column + across * distance]}${row + down * distance}`;
      if (discs.get(next) !== other(side)) return discs.get(next) === side ? run : [];
      run.push(next);
    }
  });
}

/**
 * @param {Position} position
 * @returns {boolean}
 */
export function canMove(position) {
  return SQUARES.some((square) => flips(position, square).length > 0);
}

/**
 * These discs with `side` to move, or after its pass if one is forced.
 * @param {Map<string, Side>} discs
 * @param {Side} side
 * @returns {Position}
 */
function turnOf(discs, side) {
  const position = { discs, side, afterPass: false };
  const passed = { discs, side: other(side), afterPass: true };
  return !canMove(position) && canMove(passed) ? passed : position;
}

/**
 * @param {Position} position
 * @param {string} square
 * @returns {Position}
 */
export function play(position, square) {
  const discs = new Map(position.discs);
  for (const turned of [square, ...flips(position, square)]) discs.set(turned, position.side);
  return turnOf(discs, other(position.side));
}

/**
 * @param {string} board 64 of X, O and -, a space, and the side to move.
 * @returns {Position}
 */
export function parseBoard(board) {
  /** @type {Map<string, Side>} */
  const discs = new Map();
  for (const [index, square] of SQUARES.entries()) {
    if (board[index] !== "-") discs.set(square, board[index] === "X" ? "Black" : "White");
  }
  return turnOf(discs, board.endsWith("X") ? "Black" : "White");
}
