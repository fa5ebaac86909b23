// The address ends in #GAME-MOVE, so that a position can be linked to and Back returns to it.

/** Safari allows 100 changes of address in 30 seconds, which a held key would soon pass. */
const PAUSE_MS = 350;

/** @type {{ address: string, timer: ReturnType<typeof setTimeout> } | undefined} */
let pending;

/** @returns {{ game: number, move?: number } | undefined} */
export function readAddress() {
  // A link pasted into a sentence often takes the full stop along.
  const [, game, move] = /^#(\d+)(?:-(\d+))?(?:\W|%\w\w)*$/.exec(location.hash) ?? [];
  return game ? { game: Number(game), move: move ? Number(move) : undefined } : undefined;
}

/** Forgets a change that is waiting, because the browser has gone to another address. */
export function dropAddress() {
  clearTimeout(pending?.timer);
  pending = undefined;
}

/** Makes a change that is waiting. */
export function flushAddress() {
  if (pending && pending.address !== location.hash) history.replaceState(null, "", pending.address);
  dropAddress();
}

/**
 * Changes the address once the stepping pauses.
 * @param {number} game
 * @param {number} move
 */
export function writeAddress(game, move) {
  dropAddress();
  pending = { address: `#${game}-${move}`, timer: setTimeout(flushAddress, PAUSE_MS) };
}

/** Keeps the present address in the history, for Back. */
export function keepAddress() {
  flushAddress();
  history.pushState(null, "", location.hash);
}
