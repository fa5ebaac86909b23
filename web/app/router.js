// Which screen is on show. The address is `#SCREEN?FIELDS`.

import { keepAddress, watchAddress, writeAddress } from "../ui/address.js";
import { act } from "../ui/dom.js";

/**
 * @typedef {Record<string, string | undefined>} Fields
 * @typedef {object} Screen
 * @property {string} name In the address.
 * @property {string} title
 * @property {string} [partOf] The screen under whose tab it is, if it has none of its own.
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
/** Until the last visit has been entered, the screen's state is behind the address. */
let [visits, entered] = [0, 0];

/** @param {Screen[]} all The first is shown if the address names none. */
export function startRouter(all) {
  screens = all;
  watchAddress(reenter);
}

/** Shows what the address gives. */
export function reenter() {
  const [, name = "", query] = /^#([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  show(name, Object.fromEntries(new URLSearchParams(query)));
}

export function isEntered() {
  return entered === visits;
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
  const visit = ++visits;
  return act(async () => {
    await shown?.enter?.(fields);
    entered = Math.max(entered, visit);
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
  if (shown && isEntered()) writeAddress(addressOf(shown.name, shown.address?.()));
}
