// Games out of whatever a person has given.

import { host } from "../host/index.js";
import { sourceOf } from "./files.js";

/**
 * @import { Game, Messages, Source } from "api"
 * @typedef {{ name: string, source: Source }} Input
 */

/** The api gives no more in one reply. A base holds any number. */
const MOST_GAMES = 1000;
/** In Base64 this fits the largest command that the server takes. */
const MOST_MB = 40;

/**
 * Several files are read as a folder is, since WTHOR keeps its names apart from its games.
 * @param {File[]} files
 * @returns {Promise<Input>}
 */
export async function inputOf(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_MB << 20) {
    throw new Error(`This is past the limit of ${MOST_MB} MB. Give it as a zip file.`);
  }
  const [first] = files.toSorted((one, other) => one.name.localeCompare(other.name));
  if (first && files.length === 1) return { name: first.name, source: await sourceOf(first) };
  /** @type {(file: File) => Promise<[string, string]>} */
  const named = async (file) => [file.name, (await sourceOf(file)).bytes ?? ""];
  return {
    name: `${first?.name} and ${files.length - 1} more`,
    source: { files: await Promise.all(files.map(named)) },
  };
}

/**
 * What cannot be read is among the messages.
 * @param {Input[]} inputs
 * @param {Source} answers What the person has said of them.
 */
export async function readInputs(inputs, answers) {
  /** @type {{ games: Game[], messages: Messages, hasMore: boolean }} */
  const all = { games: [], messages: { notes: [], errors: [] }, hasMore: false };
  for (const { name, source } of inputs) {
    const count = MOST_GAMES - all.games.length;
    if (count === 0) return { ...all, hasMore: true };
    /** @param {string} message */
    const named = (message) => (name && !source.files ? `${name}: ${message}` : message);
    try {
      const reply = await host.run("read_games", { source: { ...source, ...answers }, count });
      all.games.push(...reply.games);
      all.hasMore ||= reply.has_more;
      all.messages.notes.push(...reply.messages.notes.map(named));
      all.messages.errors.push(...reply.messages.errors.map(named));
    } catch (error) {
      all.messages.errors.push(named(/** @type {Error} */ (error).message));
    }
  }
  if (all.games.length + all.messages.errors.length === 0) {
    all.messages.errors.push("There is no game or position in this.");
  }
  return all;
}
