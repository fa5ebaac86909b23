// Which screen is on show. The address is `#SCREEN?FIELDS`.

import { keepAddress, watchAddress, writeAddress } from "../ui/address.js";
import { act } from "../ui/dom.js";

/**
 * @typedef {Record<string, string | undefined>} Fields
 * @typedef {object} Screen
 * @property {string} name In the address.
 * @property {string} title
 * @property {() => import("../ui/dom.js").Child} view
 * @property {(fields: Fields) => unknown} [enter] With no fields it goes on where it left off.
 * @property {() => void} [leave] Stops its searches and timers.
 * @property {() => Fields} [address] What `enter` needs to come back to this state.
 * @property {() => import("../ui/keys.js").Keys} [keys]
 * @property {() => import("api").Game | undefined} [game] What Save saves.
 */

/** @type {Screen[]} */
let screens = [];
/** @type {Screen | undefined} */
let shown;
/** How many screens are being entered. Until they have been, their addresses are out of date. */
let entering = 0;

/** @param {Screen[]} all The first is shown if the address names none. */
export function startRouter(all) {
  screens = all;
  watchAddress(() => {
    const [, name = "", query] = /^#([^?]*)\??(.*)$/.exec(location.hash) ?? [];
    show(name, Object.fromEntries(new URLSearchParams(query)));
  });
}

export function currentScreen() {
  return shown;
}

/**
 * Goes to a screen, in such a way that Back returns.
 * @param {string} name
 * @param {Fields} [fields]
 */
export function navigate(name, fields = {}) {
  keepAddress();
  scrollTo(0, 0);
  return show(name, fields);
}

/**
 * @param {string} name
 * @param {Fields} fields
 */
function show(name, fields) {
  shown?.leave?.();
  shown = screens.find((screen) => screen.name === name) ?? screens[0];
  return act(async () => {
    entering++;
    try {
      await shown?.enter?.(fields);
    } finally {
      entering--;
    }
  });
}

/**
 * @param {string} name
 * @param {Fields} [fields]
 */
export function addressOf(name, fields = {}) {
  const given = Object.entries(fields).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return given.length > 0 ? `#${name}?${new URLSearchParams(given)}` : `#${name}`;
}

/** Called after each draw. */
export function syncAddress() {
  if (shown && entering === 0) writeAddress(addressOf(shown.name, shown.address?.()));
}
