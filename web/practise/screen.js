// Practise: puzzles and opening drills, each brought back when it is due.

import { navigate } from "../app/router.js";
import { host } from "../host/index.js";
import { act } from "../ui/dom.js";
import { capital, SIDES } from "../ui/words.js";
import { Check } from "./check.js";
import { puzzleDecks, repertoireDecks } from "./decks.js";
import { Exercise } from "./exercise.js";
import { homeView, loadHome } from "./home.js";
import { readProgress } from "./progress.js";

/** @import { Fields } from "../app/router.js" */

/**
 * What is under way, with the address that started it. Coming back to that address begins an
 * exercise anew, which loses nothing: what was answered is no longer due.
 * @type {{ fields: Fields, task: Exercise | Check } | undefined}
 */
let open;
let visits = 0;

/** @type {import("../app/router.js").Screen} */
export const practise = {
  name: "practise",
  title: "Practise",
  async enter(fields) {
    const visit = ++visits;
    const task = await begin(fields);
    if (visit !== visits) return;
    open = task && { fields, task };
    // The list shows at once, and its counts as they come.
    if (!open) act(loadHome);
  },
  leave() {
    if (open?.task instanceof Check) open.task.abandon();
    open = undefined;
  },
  address: () => open?.fields ?? {},
  keys: () => open?.task.keys() ?? {},
  view: () => open?.task.view() ?? homeView(),
};

/**
 * What the address asks for, if it is there.
 * @param {Fields} fields
 */
async function begin(fields) {
  const { quiz, drill, book, check, all } = fields;
  if (!(quiz || drill || book || check)) return undefined;
  const decks = await (quiz ? puzzleDecks() : repertoireDecks());
  const deck = decks.find(({ id }) => id === (quiz ?? drill ?? check));
  const leave = () => navigate("practise");
  if (check) return deck?.repertoire && new Check(deck.id, deck.repertoire, leave);

  const [schedule, side] = [
    { progress: await readProgress(), all: Boolean(all) },
    SIDES.find((it) => it === book),
  ];
  const askAll = () => navigate("practise", { ...fields, all: "yes" });
  if (side) {
    const step = await host.run("start_drill", { side, book: {}, ...schedule });
    return new Exercise(`The book, as ${capital(side)}`, step, leave, askAll);
  }
  if (!deck) return undefined;
  const step = await ("puzzles" in deck.material
    ? host.run("start_quiz", { source: deck.material.puzzles, ...schedule })
    : host.run("start_drill", { ...deck.material.lines, ...schedule }));
  return new Exercise(deck.title, step, leave, askAll);
}
