// What is wrong with a repertoire: its mistakes, and the common replies that it lacks.

import { exampleView } from "../base/examples.js";
import { baseButton, baseWanted } from "../base/files.js";
import { Job } from "../base/job.js";
import { askBase, base, loadBase } from "../base/store.js";
import { button } from "../ui/buttons.js";
import { act, h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { capital, counted } from "../ui/words.js";
import { addLine } from "./decks.js";

/**
 * @import { Example, RepertoireCheck } from "api"
 * @import { Repertoire } from "./decks.js"
 */

/** It keeps a few hundred moves to seconds on one thread. */
const DEPTH = 16;

export class Check {
  #job = new Job();
  /** @type {RepertoireCheck | undefined} */
  #found;
  /** That of the base that the lines were held against. @type {number | undefined} */
  #revision;
  /** @type {Set<Example>} */
  #added = new Set();

  /**
   * @param {string} id
   * @param {Repertoire} repertoire
   * @param {() => unknown} leave
   */
  constructor(id, repertoire, leave) {
    this.id = id;
    this.repertoire = repertoire;
    this.leave = leave;
    act(() => this.#run());
  }

  async #run() {
    const { games, side } = this.repertoire;
    this.#found = await this.#job.run(async (options) => {
      await loadBase();
      this.#revision = base.revision;
      return askBase("check_repertoire", { games, side, depth: DEPTH }, options);
    });
    const { mistakes, gaps } = this.#found;
    announce(`${counted(mistakes.length, "mistake")} and ${counted(gaps.length, "gap")}.`);
  }

  abandon() {
    this.#job.abandon();
  }

  keys() {
    return { Escape: this.leave };
  }

  view() {
    const [{ title, side }, found] = [this.repertoire, this.#found];
    const isBehind = this.#revision !== base.revision && !base.isLoading && !this.#job.isRunning;
    if (found && isBehind) act(() => this.#run());
    return h(
      ".sheet.stack",
      null,
      h(
        "section.card.stack",
        null,
        h(
          ".row.spread",
          null,
          h("h2", null, `${title}, for ${capital(side)}`),
          button("Done", this.leave, { icon: "check" }),
        ),
        this.#job.view(),
        found &&
          this.#job.wasStopped &&
          h("p.bad", null, "It was stopped, so this has only what was finished."),
      ),
      found && [this.#mistakesView(found), this.#gapsView(found)],
    );
  }

  /** @param {RepertoireCheck} found */
  #mistakesView({ mistakes }) {
    const items = mistakes.map((example) => {
      const [best = "", played] = [example.line[0], example.mistake ?? ""];
      return exampleView(example, {
        title: `${best}, not ${played}`,
        marks: { [played]: "bad", [best]: "good" },
      });
    });
    return h(
      "section.card.stack",
      null,
      h("h2", null, "Mistakes"),
      items.length > 0
        ? h("ul.examples", null, items)
        : h("p", null, "None of your moves loses 2 discs."),
    );
  }

  /** @param {RepertoireCheck} found */
  #gapsView({ gaps }) {
    const items = gaps.map((gap) => {
      const [reply = ""] = gap.line;
      const add = async () => {
        const { game, position } = gap.view;
        await addLine(this.id, game, [...(position.moves ?? []), ...gap.line]);
        this.#added.add(gap);
        announce(`${gap.line.join(" ")} is added.`);
      };
      const action = this.#added.has(gap)
        ? button("Added", false, { icon: "check" })
        : button("Add", add, { icon: "plus" });
      return exampleView(gap, {
        title: `No answer to ${reply}`,
        marks: { [reply]: "hint" },
        action,
      });
    });
    return h(
      "section.card.stack",
      null,
      h(
        ".row.spread",
        null,
        h("h2", null, "Common replies that it lacks"),
        base.games > 0 && baseButton(),
      ),
      baseWanted("see which replies people play") ??
        (items.length > 0 ? h("ul.examples", null, items) : h("p", null, "It lacks none.")),
    );
  }
}
