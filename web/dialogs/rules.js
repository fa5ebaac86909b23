// The rules, for someone who has never played.

import { query } from "../app/query.js";
import { host } from "../host/index.js";
import { boardView } from "../ui/board.js";
import { button } from "../ui/buttons.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @import { Start } from "api" */

/** A position in which one move turns discs in two directions. */
const EXAMPLE = { moves: ["f5", "f4", "e3", "f6", "d3", "c5", "d6", "c4"], move: "e6" };

const rules = query((/** @type {Start | undefined} */ start) => host.run("get_rules", { start }));
const example = query(() => {
  const lines = [EXAMPLE.moves, [...EXAMPLE.moves, EXAMPLE.move]];
  return Promise.all(lines.map((moves) => host.run("describe", { position: { moves } })));
});

/** @param {Start} [start] */
export function showRules(start) {
  rules.forget();
  example.forget();
  openDialog("How to play", () => {
    const { answer, error } = rules(start);
    const [first = error ?? "Loading…", ...rest] = answer?.paragraphs ?? [];
    return [
      h("p", null, first),
      exampleView(),
      rest.map((text) => h("p", null, text)),
      button("Got it", closeDialog, { class: "primary" }),
    ];
  });
}

function exampleView() {
  const [before, after] = example(null).answer ?? [];
  if (!before || !after) return undefined;
  const { move } = EXAMPLE;
  const lit = before.moves.find((legal) => legal.move === move)?.flips ?? [];
  /** @type {(caption: string, options: import("../ui/board.js").BoardOptions) => import("../ui/dom.js").Child} */
  const figure = (caption, options) => {
    const picture = boardView({
      ...options,
      lit,
      isPicture: true,
      hidesMoves: true,
      name: caption,
    });
    return h("figure", null, picture, h("figcaption.muted", { "aria-hidden": true }, caption));
  };
  return h(
    ".pictures",
    null,
    figure(`Black plays ${move}, and traps ${lit.join(" and ")}.`, {
      board: before,
      marks: { [move]: "hint" },
    }),
    figure("The trapped discs turn black.", { board: after, last: move }),
  );
}
