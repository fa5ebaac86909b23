// Keeps the part of the address after # in step with what is on show.

/** Safari allows 100 changes of address in 30 seconds, which a held key would soon pass. */
const PAUSE_MS = 350;

/** The change that is waiting for the pause to end. @type {string | undefined} */
let waiting;
let pauseTimer = 0;
let startsEntry = false;
/** The address that was last written or followed. */
let knownHash = "";

/**
 * Changes the address, now or after the pause.
 * @param {string} hash
 */
export function writeAddress(hash) {
  if (startsEntry) changeAddress("pushState", hash);
  startsEntry = false;
  waiting = hash;
  if (!pauseTimer) flushAddress();
}

/** Keeps the present address in the history, so that Back returns to it from the next one. */
export function keepAddress() {
  flushAddress();
  startsEntry = true;
}

/**
 * Calls `follow` now, and whenever the person goes to another address.
 * @param {() => void} follow
 */
export function watchAddress(follow) {
  addEventListener("hashchange", () => {
    [waiting, startsEntry, knownHash] = [undefined, false, location.hash];
    follow();
  });
  addEventListener("blur", flushAddress);
  addEventListener("beforeunload", flushAddress);
  knownHash = location.hash;
  follow();
}

function flushAddress() {
  clearTimeout(pauseTimer);
  pauseTimer = 0;
  if (waiting !== undefined && changeAddress("replaceState", waiting)) {
    pauseTimer = setTimeout(flushAddress, PAUSE_MS);
  }
  waiting = undefined;
}

/**
 * Says whether it did. An address that the person has just gone to is left for `follow`, which
 * hears of it a little later.
 * @param {"pushState" | "replaceState"} method
 * @param {string} hash
 */
function changeAddress(method, hash) {
  if (hash === location.hash || location.hash !== knownHash) return false;
  history[method](null, "", hash);
  knownHash = location.hash;
  return true;
}
