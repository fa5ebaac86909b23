// All that the browser keeps, as one file to carry to another browser.

import { newKey, shelves, VERSION } from "./storage.js";

const FORMAT = "outflank-app";

export async function exportAll() {
  /** @type {Record<string, unknown>} */
  const contents = {};
  for (const [name, shelf] of shelves) {
    if (shelf.options.accepts) contents[name] = Object.fromEntries(await shelf.all());
  }
  return JSON.stringify({ format: FORMAT, version: VERSION, shelves: contents });
}

/**
 * Whether a file starts as an export does.
 * @param {Blob} file
 */
export async function isExport(file) {
  return (await file.slice(0, 100).text()).includes(`"${FORMAT}"`);
}

/**
 * Adds what a file has to what is here, and removes nothing. A damaged file adds nothing.
 * @param {string} text
 */
export async function importAll(text) {
  for (const { shelf, values } of parse(text)) {
    const { merge, isOther } = shelf.options;
    const mine = await shelf.all();
    for (const [key, value] of values) {
      if (!isOther) {
        await shelf.update(key, (old) =>
          old === undefined ? value : (merge?.(old, value) ?? old),
        );
      } else if ([...mine.values()].every((old) => isOther(old, value))) {
        await shelf.put(mine.has(key) ? newKey() : key, value);
      }
    }
  }
}

/** @param {string} text */
function parse(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error("This is not a file that Export has written, or it is cut short.");
  }
  if (file?.format !== FORMAT) throw new Error("This is not a file that Export has written.");
  if (file.version > VERSION) throw new Error("This file needs a later Outflank.");
  return Object.entries(file.shelves ?? {}).map(([name, contents]) => {
    const [shelf, values] = [shelves.get(name), Object.entries(contents ?? {})];
    const damaged = values.find(([, value]) => !shelf?.options.accepts?.(value));
    if (shelf && !damaged) return { shelf, values };
    throw new Error(`The file is damaged at ${name} ${damaged?.[0] ?? ""}, so nothing was added.`);
  });
}
