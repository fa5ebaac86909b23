// The game's moves with their variations and comments, and the tools to change them.

import { amend, current, edit } from "../app/current.js";
import { childrenOf, lastPlace, mainLine, movesTo, pathTo } from "../app/tree.js";
import { judgementOf } from "../review/model.js";
import { reviewOf } from "../review/reviews.js";
import { iconButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { moveButton } from "../ui/move-list.js";
import { notify } from "../ui/notices.js";
import { other } from "../ui/words.js";

/**
 * @import { Game, GameView, Mark, Side } from "api"
 * @import { Child } from "../ui/dom.js"
 * @typedef {{ node: number, number: number, side: Side }} Ply
 */

/** @type {Record<Mark, string>} */
const MARK_SIGNS = {
  good: "!",
  brilliant: "!!",
  interesting: "!?",
  dubious: "?!",
  mistake: "?",
  blunder: "??",
};

/** @param {GameView} view */
export function movesPanel(view) {
  const { game, opening } = view;
  const isEmpty = game.nodes.length === 1;
  return h(
    ".stack.moves-panel",
    null,
    h("p.muted.clipped.opening-name", null, opening),
    h(
      ".scrolls.grow",
      null,
      commentView(game.nodes[0]?.comment),
      isEmpty
        ? h("p.muted", null, "Play on the board, or paste or drop a game here.")
        : keptTreeView(view),
    ),
    toolsView(game),
  );
}

/** @param {string | undefined} comment */
function commentView(comment) {
  return comment && h("p.comment", { dir: "auto" }, comment);
}

/** @type {{ game: Game, notes: unknown, description: Child } | undefined} */
let kept;

/**
 * A repertoire has thousands of moves, too many to describe anew at each depth of the search.
 * @param {GameView} view
 */
function keptTreeView(view) {
  const [{ game }, notes] = [view, reviewOf(view.game)?.notes];
  if (kept?.game !== game || kept.notes !== notes)
    kept = { game, notes, description: treeView(view) };
  return kept.description;
}

/** @param {GameView} view */
function treeView({ game, position, board }) {
  const [children, shown, review] = [childrenOf(game), lastPlace(game), reviewOf(game)];

  /**
   * @param {Ply} ply
   * @param {boolean} isMain
   */
  function moveView({ node, number, side }, isMain) {
    const { move = "", mark, comment } = game.nodes[node] ?? {};
    if (move === "pass") return [h("span.pass", null, "pass"), commentView(comment)];
    const go = () => edit(() => ({ go_to: node }));
    const judged = mark
      ? { grade: mark, sign: MARK_SIGNS[mark] }
      : isMain && review && judgementOf(review, number);
    return [
      moveButton({ number, side, move, isCurrent: node === shown, go, ...judged }),
      commentView(comment),
    ];
  }

  /**
   * A line from its first move on. The rivals of each later move follow that move, indented.
   * @param {Ply} first
   * @param {number[]} rivals Those of the first move.
   * @param {boolean} isMain
   * @returns {Child}
   */
  function branchView(first, rivals, isMain) {
    const variations = rivals.map((node) =>
      h(".moves.variation", null, branchView({ ...first, node }, [], false)),
    );
    const [node, ...others] = children[first.node] ?? [];
    const number = first.number + (game.nodes[first.node]?.move === "pass" ? 0 : 1);
    const rest = node && branchView({ node, number, side: other(first.side) }, others, isMain);
    return [moveView(first, isMain), variations, rest];
  }

  const side = (position.moves?.length ?? 0) % 2 ? other(board.side) : board.side;
  const [node = 0, ...rivals] = children[0] ?? [];
  return h(".moves", null, branchView({ node, number: 1, side }, rivals, true));
}

/** @param {Game} game */
function toolsView(game) {
  const index = lastPlace(game);
  const node = game.nodes[index] ?? {};
  /** @param {import("api").Node} change */
  const annotate = (change) => amend(({ nodes }) => Object.assign(nodes[index] ?? {}, change));
  const comment = h("textarea", {
    rows: 1,
    dir: "auto",
    value: node.comment ?? "",
    placeholder: "Comment",
    "aria-label": `Comment on ${node.move ?? "the start"}`,
    oninput: (/** @type {{ target: HTMLTextAreaElement }} */ { target }) =>
      annotate({ comment: target.value || undefined }),
    onkeydown: (/** @type {KeyboardEvent & { target: HTMLElement }} */ { key, target }) =>
      key === "Escape" && target.blur(),
  });
  const marks = Object.entries(MARK_SIGNS).map(([value, sign]) =>
    h("option", { value }, `${sign} ${value}`),
  );
  const mark = h(
    "select",
    {
      value: node.mark ?? "",
      disabled: index === 0,
      "aria-label": "Mark",
      onchange: (/** @type {{ target: { value: Mark } }} */ { target }) =>
        annotate({ mark: target.value || undefined }),
    },
    h("option", { value: "" }, "Mark"),
    marks,
  );
  const isMain = `${movesTo(game, game.end)}` === `${mainLine(game)}`;
  return h(
    ".tools",
    null,
    comment,
    mark,
    iconButton("up", "Make this the main line", !isMain && (() => edit(() => "promote"))),
    iconButton("trash", "Delete from this move on", index > 0 && (() => remove(game, index))),
  );
}

/**
 * @param {Game} game
 * @param {number} node
 */
async function remove(game, node) {
  const { entry } = current;
  await edit(() => ({ delete: node }));
  const undo = () => {
    if (entry !== current.entry) return undefined;
    amend((now) => Object.assign(now, game));
    return edit(() => ({ go_to: node }));
  };
  notify(`The line from ${game.nodes[node]?.move} is deleted.`, { undo });
}

/**
 * The move so many places after the last one, among those that were tried in its position.
 * @param {Game} game
 * @param {number} offset
 */
export function rivalOf(game, offset) {
  const node = lastPlace(game);
  const rivals = childrenOf(game)[game.nodes[node]?.parent ?? -1] ?? [];
  return rivals[rivals.indexOf(node) + offset];
}

/**
 * The move of the main line that the line being followed takes the place of.
 * @param {Game} game
 */
export function forkOf(game) {
  const children = childrenOf(game);
  const mainChild = (/** @type {number} */ node) => children[game.nodes[node]?.parent ?? -1]?.[0];
  const first = pathTo(game, game.end).find((node) => node > 0 && mainChild(node) !== node);
  return first && mainChild(first);
}
