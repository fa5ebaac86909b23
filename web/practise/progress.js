// The answers so far, from which the engine works out what is due.
//
// Each answer stores a whole copy beside the others, in one step, and the copies are then merged. So
// neither a second tab nor an import can lose one.

import { Shelf } from "../app/storage.js";
import { host, Refused } from "../host/index.js";

const KEY = "copies";

/** @type {Shelf<string[]>} */
const shelf = new Shelf("progress", {
  accepts: (value) => Array.isArray(value) && value.every((copy) => typeof copy === "string"),
  merge: (mine, imported) => [...new Set([...mine, ...imported])],
});

/** The copies as one. One that the engine cannot read stays stored, and counts for nothing. */
export async function readProgress() {
  const stored = (await shelf.get(KEY)) ?? [];
  let [progress, merged] = ["", /** @type {string[]} */ ([])];
  for (const copy of stored) {
    try {
      progress = await host.run("merge_progress", { copies: [progress, copy] });
      merged.push(copy);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
  }
  if (merged.length > 1) {
    await shelf.update(KEY, (now = []) => [progress, ...now.filter((it) => !merged.includes(it))]);
  }
  return progress;
}

/** @param {string} progress */
export async function keepProgress(progress) {
  await shelf.update(KEY, (copies = []) => [...copies, progress]);
  await readProgress();
}
