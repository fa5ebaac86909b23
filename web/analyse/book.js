// What the opening book says of the position.

import { playMove } from "../app/current.js";
import { isOthello } from "../app/tree.js";
import { h } from "../ui/dom.js";
import { signed } from "../ui/words.js";
import { bookEntry } from "./search.js";

/** @param {import("api").GameView} view */
export function bookPanel({ game, position }) {
  if (!isOthello(game)) return h("p.muted", null, "The book is only for Othello.");
  const { answer, error } = bookEntry(position);
  if (!answer) return h("p.muted", null, error ?? "Loading…");
  const rows = answer.moves.map(({ move, score, opening, in_book }) => {
    const name = in_book
      ? opening === answer.opening
        ? ""
        : opening
      : "The best move that leaves the book";
    const cells = [
      h("b", null, move),
      h("span.figure", null, signed(score)),
      h("span.muted.clipped", null, name),
    ];
    return h("li", null, h("button", { onclick: () => playMove(move) }, cells));
  });
  return [
    answer.opening && h("h3", null, answer.opening),
    answer.in_book
      ? h("ul.list.book", null, rows)
      : h("p.muted", null, "This position is not in the book."),
  ];
}
