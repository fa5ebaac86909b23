// Finding one's way in a game's nodes.

import { placed } from "../ui/lines.js";

/** @import { Game, Move, Start } from "api" */

/**
 * The children of every node. The first of each is its main line.
 * @param {Game} game
 */
export function childrenOf({ nodes }) {
  /** @type {number[][]} */
  const children = nodes.map(() => []);
  for (const [index, { parent }] of nodes.entries()) children[parent ?? -1]?.push(index);
  return children;
}

/**
 * The nodes from the start to this one.
 * @param {Game} game
 * @param {number} node
 * @returns {number[]}
 */
export function pathTo(game, node) {
  const path = [node];
  for (let at = game.nodes[node]?.parent; at !== undefined; at = game.nodes[at]?.parent)
    path.push(at);
  return path.reverse();
}

/**
 * The start, and the nodes that place a disc on the way to this one.
 * @param {Game} game
 * @param {number} node
 */
export function placesTo(game, node) {
  return pathTo(game, node).filter((index) => game.nodes[index]?.move !== "pass");
}

/**
 * @param {Game} game
 * @param {number} node
 */
export function movesTo(game, node) {
  return pathTo(game, node).flatMap((index) => game.nodes[index]?.move ?? []);
}

/**
 * The node of the last disc that was placed on the board, or else the start.
 * @param {Game} game
 */
export function lastPlace(game) {
  return placesTo(game, game.current).at(-1) ?? 0;
}

/** @param {Game} game */
export function mainLine(game) {
  // A node comes after its parent, and a first child before the others.
  const end = game.nodes.reduce((end, { parent }, index) => (parent === end ? index : end), 0);
  return movesTo(game, end);
}

/**
 * The node to which these moves lead, if the game has them. Passes may be left out.
 * @param {Game} game
 * @param {Move[]} moves
 */
export function findNode(game, moves) {
  const children = childrenOf(game);
  /** @type {(node: number | undefined, move: Move) => number | undefined} */
  const after = (node, move) => children[node ?? -1]?.find((it) => game.nodes[it]?.move === move);
  /** @type {number | undefined} */
  let node = 0;
  for (const move of placed(moves)) node = after(after(node, "pass") ?? node, move);
  return node;
}

/**
 * A game of only this line, at its end.
 * @param {Start} start
 * @param {Move[]} moves With their passes.
 * @returns {Game}
 */
export function gameOfLine(start, moves) {
  const nobody = () => ({ name: "", clock: null, extension: null });
  const nodes = [{}, ...moves.map((move, parent) => ({ parent, move }))];
  const place = { current: moves.length, end: moves.length };
  return {
    version: 1,
    start,
    black: nobody(),
    white: nobody(),
    result: null,
    tags: [],
    nodes,
    ...place,
  };
}

/**
 * What a game says, whichever of its positions is on the board.
 * @param {Game} game
 */
export function contentOf({ start, black, white, result, tags, nodes }) {
  const notes = nodes.map((it) => [it.parent, it.move, it.comment, it.mark, it.score, it.seconds]);
  return JSON.stringify([start, black, white, result, tags, notes]);
}

/**
 * Whether the book, reviews and explanations apply.
 * @param {Game} game
 */
export function isOthello({ start }) {
  return start !== "reversi" && start !== "annexation";
}
