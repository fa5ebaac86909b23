// The base of games. The browser keeps its files, and the engine reads them when they are first needed.

import { inputOf } from "../app/reading.js";
import { Shelf } from "../app/storage.js";
import { host, Refused } from "../host/index.js";
import { redraw } from "../ui/dom.js";
import { notify } from "../ui/notices.js";

/**
 * @import { Commands, Messages, Source } from "api"
 * @import { Input } from "../app/reading.js"
 * @import { RunOptions } from "../host/types.d.ts"
 * @typedef {{ name: string, games: number, messages: Messages }} BaseFile
 */

/** By name. They are copies of the person's files, and so are not exported. @type {Shelf<Source>} */
const shelf = new Shelf("base");

export const base = {
  /** @type {BaseFile[]} */
  files: [],
  games: 0,
  isLoading: true,
  /** New whenever the games are others, or have other numbers. */
  revision: 0,
  /** Why the files could not be read. They are not tried again unasked. @type {string | undefined} */
  failure: undefined,
};

/** The files, also those that the browser could not keep. @type {Map<string, Source> | undefined} */
let sources;
/** @type {Promise<void> | undefined} */
let loading;

host.addEventListener("reset", () => {
  loading = undefined;
});

host.addEventListener("status", () => {
  if (host.status === "ready") base.failure = undefined;
});

/** Settles once the engine has the games. */
export function loadBase() {
  loading ??= afterLoading(readAll);
  return loading;
}

/** For a view: whether there are games, which starts reading them. */
export function hasGames() {
  if (!base.failure) loadBase().catch(() => {});
  return base.games > 0;
}

/**
 * Runs a command that needs the base.
 * @template {keyof Commands} N
 * @param {N} name
 * @param {Commands[N]["fields"]} fields
 * @param {RunOptions} [options]
 */
export async function askBase(name, fields, options) {
  await loadBase();
  return host.run(name, fields, options);
}

/** @param {File[]} files */
export async function addFiles(files) {
  return addToBase([await inputOf(files)]);
}

/**
 * A file takes the place of one with the same name.
 * @param {Input[]} inputs
 */
export async function addToBase(inputs) {
  const { name, source } = joined(inputs);
  await loadBase();
  loading = afterLoading(async () => {
    const [known, before] = [sources?.has(name), base.games];
    const file = await read(name, source);
    if (base.games === before) {
      const why = file.messages.errors[0] ?? "it has no game of Othello";
      base.files.pop();
      return notify(`${name} is not added: ${why}.`, { isError: true });
    }
    sources?.set(name, source);
    await shelf.put(name, source).catch(({ message }) => notify(message, { isError: true }));
    if (known) await readAll();
  });
  return loading;
}

/** @param {string} name */
export async function removeFromBase(name) {
  sources?.delete(name);
  await shelf.remove(name);
  loading = afterLoading(readAll);
  return loading;
}

/** The way out if the files are too many for this device. */
export async function emptyBase() {
  for (const name of sources?.keys() ?? []) await shelf.remove(name);
  sources?.clear();
  return loadBase();
}

/**
 * The program's inputs, as one entry of the base.
 * @param {Input[]} inputs
 * @returns {Input}
 */
function joined(inputs) {
  const [first, ...others] = inputs.toSorted((one, other) => one.name.localeCompare(other.name));
  if (first && others.length === 0) return { ...first, name: first.name || "Pasted games" };
  /** @type {[string, string][]} */
  const files = inputs.flatMap(({ name, source }) => source.files ?? [[name, source.bytes ?? ""]]);
  return { name: `${first?.name} and ${others.length} more`, source: { files } };
}

/**
 * Does `work` when the work before it has ended.
 * @param {() => Promise<void>} work
 */
async function afterLoading(work) {
  await loading?.catch(() => {});
  Object.assign(base, { isLoading: true, failure: undefined });
  redraw();
  try {
    await work();
  } catch (error) {
    [loading, base.failure] = [undefined, /** @type {Error} */ (error).message];
    throw error;
  } finally {
    Object.assign(base, { isLoading: false, revision: base.revision + 1 });
    redraw();
  }
}

async function readAll() {
  sources ??= await shelf.all();
  if (base.files.length > 0) await host.run("clear_games", {});
  Object.assign(base, { files: [], games: 0 });
  for (const name of [...sources.keys()].sort()) await read(name, sources.get(name) ?? {});
}

/**
 * @param {string} name
 * @param {Source} source
 */
async function read(name, source) {
  const before = base.games;
  /** @param {import("api").Event} event */
  const onEvent = (event) => {
    if (event.event === "reading") base.games = event.games;
    redraw();
  };
  /** @type {BaseFile} */
  const file = { name, games: 0, messages: { notes: [], errors: [] } };
  base.files.push(file);
  try {
    const { games, messages } = await host.run("add_games", { source }, { onEvent });
    Object.assign(file, { games: games - before, messages });
    base.games = games;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    file.messages.errors.push(error.message);
  }
  return file;
}
