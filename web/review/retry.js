// Trying again where a mistake was made, with the answer hidden.

import { host } from "../host/index.js";
import { showNewGame } from "../play/new-game.js";
import { boardView } from "../ui/board.js";
import { button } from "../ui/buttons.js";
import { h, redraw } from "../ui/dom.js";
import { placed } from "../ui/lines.js";
import { litSquares, reasonsView } from "../ui/reasons.js";
import { playersView, stage } from "../ui/stage.js";
import { capital } from "../ui/words.js";
import { lossText } from "./comparison.js";
import { isMistake, movesAt } from "./model.js";
import { judge } from "./reviews.js";

/**
 * @import { Board, Move, Start } from "api"
 * @import { SquareMark } from "../ui/board.js"
 * @import { Note, Review } from "./model.js"
 * @typedef {{ mark: SquareMark, text: string, reasons?: Note["explain"] }} Verdict
 */

export class Retry {
  #index = 0;
  /** @type {Board | undefined} */
  #board;
  /** @type {(Verdict & { move: Move }) | undefined} */
  #attempt;

  /**
   * @param {Start} start
   * @param {Review} review
   * @param {Note[]} notes The moves to try again, in order.
   * @param {(number: number) => unknown} leave Returns to the review at that move.
   */
  constructor(start, review, notes, leave) {
    this.start = start;
    this.review = review;
    this.notes = notes;
    this.leave = () => leave(this.#note.number);
  }

  get #note() {
    return /** @type {Note} */ (this.notes[this.#index]);
  }

  get #position() {
    return this.#positionAt(this.#index);
  }

  /** @param {number} index */
  #positionAt(index) {
    const number = this.notes[index]?.number ?? 1;
    return { start: this.start, moves: movesAt(this.review, { number }) };
  }

  /** @param {number} index */
  async ask(index) {
    const board = await host.run("describe", { position: this.#positionAt(index) });
    [this.#index, this.#board, this.#attempt] = [index, board, undefined];
  }

  /** @param {Move} move */
  async try(move) {
    /** @type {Verdict & { move: Move }} */
    const attempt = { move, mark: "next", text: `Looking at ${move}…` };
    this.#attempt = attempt;
    redraw();
    Object.assign(attempt, await this.#verdictOn(move));
  }

  /**
   * @param {Move} move
   * @returns {Promise<Verdict | undefined>}
   */
  async #verdictOn(move) {
    const [note, { start, moves }] = [this.#note, this.#position];
    if (move === note.best)
      return { mark: "good", text: `Yes, ${move} is best.`, reasons: note.best_explain };
    const judged = move === note.move ? note : await judge({ start, moves: [...moves, move] });
    if (!judged) return undefined;
    if (isMistake(judged)) {
      const reasons = without(judged.explain, [judged.best, note.best]);
      return { mark: "bad", text: `No, ${move} loses ${lossText(judged)}. Try another.`, reasons };
    }
    const how = judged.loss > 0 ? `loses only ${lossText(judged)}` : "is as good as any";
    return { mark: "good", text: `Yes, ${move} ${how}.`, reasons: judged.explain };
  }

  #reveal() {
    const { best: move, best_explain: reasons } = this.#note;
    this.#attempt = { move, mark: "good", text: `The best move is ${move}.`, reasons };
  }

  view() {
    const [note, position, board, attempt] = [
      this.#note,
      this.#position,
      this.#board,
      this.#attempt,
    ];
    if (!board) return undefined;
    const next = this.#index + 1 < this.notes.length && (() => this.ask(this.#index + 1));
    const onward = { class: attempt?.mark === "good" && "primary" };
    return stage({
      top: playersView({ board, name: (side) => this.review.names[side] }),
      board: boardView({
        board,
        marks: {
          [note.move]: isMistake(note) ? "bad" : "next",
          ...(attempt && { [attempt.move]: attempt.mark }),
        },
        last: placed(position.moves).at(-1),
        lit: litSquares(attempt?.reasons),
        onMove: (move) => this.try(move),
      }),
      controls: h(
        ".toolbar",
        null,
        button("Show", () => this.#reveal(), { icon: "hint" }),
        button("Play on", () => showNewGame(position, note.side), { icon: "play" }),
        this.notes.length > 1 && button("Next", next, { icon: "next", ...(next && onward) }),
        button("Done", this.leave, { icon: "check", ...(!next && onward) }),
      ),
      side: this.#card(),
    });
  }

  #card() {
    const [note, attempt, { length }] = [this.#note, this.#attempt, this.notes];
    const task = isMistake(note) ? `Find a better move for ${capital(note.side)}` : "Try any move";
    const cost = note.loss > 0 && `, which lost ${lossText(note)}`;
    return h(
      ".card.fill.stack.retry",
      { role: "status" },
      h(
        ".row.spread",
        null,
        h("h2", null, task),
        length > 1 && h("span.muted", null, `${this.#index + 1} of ${length}`),
      ),
      h("p.muted", null, `Move ${note.number} of the game was ${note.move}`, cost, "."),
      attempt && h("p.verdict", { class: attempt.mark }, attempt.text),
      reasonsView(attempt?.reasons),
    );
  }
}

/**
 * The reasons that do not give these moves away.
 * @param {Note["explain"]} reasons
 * @param {Move[]} moves
 */
function without(reasons, moves) {
  /** @type {(reason: unknown, index: number) => boolean} */
  const keeps = (_, index) => !moves.some((move) => reasons?.text[index]?.includes(move));
  return reasons && { text: reasons.text.filter(keeps), squares: reasons.squares.filter(keeps) };
}
