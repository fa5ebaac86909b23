// A quiz or a drill under way. The engine asks and judges, and this shows it a step at a time.

import { query } from "../app/query.js";
import { isOthello } from "../app/tree.js";
import { showExample } from "../base/examples.js";
import { host } from "../host/index.js";
import { boardView } from "../ui/board.js";
import { button } from "../ui/buttons.js";
import { h, redraw } from "../ui/dom.js";
import { placed } from "../ui/lines.js";
import { notify } from "../ui/notices.js";
import { litSquares, reasonsView } from "../ui/reasons.js";
import { playersView, stage } from "../ui/stage.js";
import { capital } from "../ui/words.js";
import { keepProgress } from "./progress.js";

/**
 * @import { Explain, GameView, Move, Remark, Step } from "api"
 * @import { SquareMark } from "../ui/board.js"
 * @typedef {object} Scene
 * @property {GameView} view
 * @property {Remark[]} remarks
 * @property {Record<Move, SquareMark>} [marks]
 * @property {Remark[]} [rest] If the person is to look before going on: what is said then.
 */

const explained = query((/** @type {Explain} */ fields, signal) => {
  return host.run("explain", fields, { signal });
});

/** A right move stays on the board this long before the reply. */
const REPLY_MS = 350;

export class Exercise {
  /** @type {Scene | undefined} */
  #scene;
  #isBusy = false;
  /** Which position or line this is. */
  #heading = "";

  /**
   * @param {string} title
   * @param {Step} step The first.
   * @param {() => unknown} leave
   * @param {() => unknown} askAll Starts again with everything, due or not.
   */
  constructor(title, step, leave, askAll) {
    this.title = title;
    this.step = step;
    this.leave = leave;
    this.askAll = askAll;
    this.hasAsked = step.question !== null;
    /** What is said at the end. */
    this.lastWords = step.remarks;
    this.#ask(step.remarks);
  }

  /** @param {Remark[]} remarks */
  #ask(remarks) {
    const view = this.step.question;
    this.#heading = remarks.findLast((it) => it.is_heading)?.text ?? this.#heading;
    this.#scene = view ? { view, remarks: remarks.filter((it) => !it.is_heading) } : undefined;
    this.lastWords = remarks;
  }

  /** @param {Move} [move] Without one, the person is told the answer. */
  async #answer(move) {
    const asked = this.#scene?.view;
    if (!asked || this.#isBusy) return;
    this.#isBusy = true;
    redraw();
    try {
      this.step = await host.run("answer", { move });
      keepProgress(this.step.progress).catch(({ message }) => notify(message, { isError: true }));
      await this.#showVerdict(asked, move);
    } finally {
      this.#isBusy = false;
    }
  }

  /**
   * @param {GameView} asked
   * @param {Move} [move]
   */
  async #showVerdict(asked, move) {
    const all = this.step.remarks;
    const [verdict, end] = [all[0], all.findIndex((remark) => remark.is_conclusion) + 1];
    const [remarks, rest] = [all.slice(0, end || 1), all.slice(end || 1)];
    if (!move || !verdict?.is_right || verdict.move) {
      /** @type {Record<Move, SquareMark>} */
      const marks = {};
      if (move) marks[move] = verdict?.is_right ? "next" : "bad";
      if (verdict?.move) marks[verdict.move] = "good";
      // Who asks to be shown has made no mistake to be shown in red.
      const told = move ? remarks : remarks.map((remark) => ({ ...remark, is_right: null }));
      this.#scene = { view: asked, remarks: told, marks, rest };
      return;
    }
    const view = await host.run("edit_game", { game: asked.game, edit: { play: { move } } });
    this.#scene = { view, remarks, rest };
    if (end) return;
    redraw();
    await new Promise((resolve) => setTimeout(resolve, REPLY_MS));
    this.#ask(all);
  }

  /** Goes on after a verdict. */
  #next() {
    if (this.#scene?.rest && !this.#isBusy) this.#ask(this.#scene.rest);
  }

  /** @returns {import("../ui/keys.js").Keys} */
  keys() {
    return { ArrowRight: () => this.#next(), Escape: this.leave };
  }

  view() {
    if (!this.#scene) return this.#endView();
    const { view, remarks, marks, rest } = this.#scene;
    const { board, position, opening } = view;
    const isWaiting = rest !== undefined;
    const onward = isWaiting
      ? button("Next", !this.#isBusy && (() => this.#next()), { icon: "next", class: "primary" })
      : button("Show", !this.#isBusy && (() => this.#answer()), { icon: "hint" });
    const said = remarks.map(({ text, is_right }) => {
      return h("p", { class: is_right !== null && `verdict ${is_right ? "good" : "bad"}` }, text);
    });
    const task = !isWaiting && !this.#isBusy && `Your move, as ${capital(board.side)}.`;
    const [moves, why] = [placed(position.moves ?? []), whyOf(this.#scene)];
    return stage({
      top: playersView({ board }),
      board: boardView({
        board,
        marks,
        last: moves.at(-1),
        lit: litSquares(why?.explain),
        hidesMoves: isWaiting,
        onMove: isWaiting ? undefined : (move) => this.#answer(move),
        onSquare: isWaiting ? () => this.#next() : undefined,
      }),
      controls: h(
        ".toolbar",
        null,
        onward,
        button("Analyse", () => showExample(view), { icon: "search" }),
        button("Done", this.leave, { icon: "check" }),
      ),
      side: h(
        ".card.fill.stack.exercise",
        null,
        h("div", null, h("h2", null, this.title), h("p.muted", null, this.#heading)),
        h(".stack", { role: "status" }, said, task && h("p.task", null, task)),
        why?.explain && [h("h3", null, `What ${why.move} does`), reasonsView(why.explain)],
        moves.length > 0 && h("p.muted", null, opening && `${opening}: `, moves.join(" ")),
        h("p.muted", null, this.step.summary),
      ),
    });
  }

  #endView() {
    return h(
      ".card.stack.welcome",
      null,
      h("h2", null, this.hasAsked ? "All done" : "Nothing is due"),
      h(
        ".stack",
        { role: "status" },
        this.hasAsked && h("p", null, this.step.summary),
        this.lastWords.map(({ text }) => h("p.muted", null, text)),
      ),
      h(
        ".row",
        null,
        button("Back to Practise", this.leave, { class: "primary", drawn: takeFocus }),
        button("Ask me everything", this.askAll),
      ),
    );
  }
}

/**
 * What the move that was wanted does, once the person has been told it.
 * @param {Scene} scene
 */
function whyOf({ view: { game, position }, remarks, marks }) {
  const move = remarks[0]?.move;
  if (!marks || !move || !isOthello(game)) return undefined;
  const { answer, isStale } = explained({ position, move });
  return isStale ? undefined : answer?.asked;
}

/**
 * The button that had the focus has gone with the board.
 * @param {HTMLElement} element
 */
function takeFocus(element) {
  if (document.activeElement === document.body) element.focus();
}
