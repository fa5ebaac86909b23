// Sessions in `outflank app`, each behind a WebSocket.

/** @import { Backend, Channel, Listener } from "./types.d.ts" */

import { Unreachable } from "./errors.js";

const MAX_COMMAND_MB = 64;
/** Each has a socket, and a browser allows about 200 for all its tabs. */
const MOST_REVIEWERS = 32;
const RETRY_MS = 1000;
const GONE = "Outflank has stopped. Start it again with “outflank app”, and this page will go on.";
const TOKEN_KEY = "outflank-token";
const OPENED_KEY = "outflank-inputs-opened";

// Stored, the token outlasts a reload and reaches the tabs that are left from an earlier start.
// Taken out of the address, it is not passed on with a link to a game.
const address = new URL(location.href);
const given = address.searchParams.get("token");
if (given) {
  localStorage.setItem(TOKEN_KEY, given);
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
}

const token = () => localStorage.getItem(TOKEN_KEY) ?? "";

/** @param {string} path */
const apiAddress = (path) => `${location.host}/api/${path}?token=${encodeURIComponent(token())}`;

/** @param {"small" | "single" | "full"} size */
const connect = (size) => new WebSocket(`ws://${apiAddress(`session/${size}`)}`);

/** @param {string} path */
async function get(path) {
  const response = await fetch(`http://${apiAddress(path)}`).catch(() => undefined);
  if (!response?.ok) throw new Unreachable(GONE);
  return response.json();
}

/** @type {Backend} */
export const backend = {
  kind: "server",
  reviewers: 1,

  start(onStatus) {
    const socket = connect("small");
    socket.onopen = async () => {
      backend.reviewers = Math.min(await get("threads").catch(() => 1), MOST_REVIEWERS);
      if (socket.readyState === WebSocket.OPEN) onStatus("ready");
    };
    socket.onclose = () => {
      onStatus("unreachable");
      setTimeout(() => backend.start(onStatus), RETRY_MS);
    };
  },

  open(lane, listener, others) {
    const size = lane === "rules" || lane === "quick" ? "small" : others > 0 ? "single" : "full";
    return channel(connect(size), listener);
  },

  async inputs() {
    const start = token();
    if (localStorage.getItem(OPENED_KEY) === start) return [];
    const inputs = await get("inputs");
    localStorage.setItem(OPENED_KEY, start);
    return inputs;
  },
};

/**
 * @param {WebSocket} socket
 * @param {Listener} listener
 * @returns {Channel}
 */
function channel(socket, { onMessage, onLoss }) {
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  socket.onmessage = ({ data }) => onMessage(data);
  socket.onclose = () => onLoss(new Unreachable(GONE));
  /** @param {string} text */
  const send = (text) => {
    const refused = `This is past the limit of ${MAX_COMMAND_MB} MB. Open it as a zip file.`;
    if (new Blob([text]).size > MAX_COMMAND_MB << 20) onMessage(JSON.stringify({ refused }));
    else socket.send(text);
  };
  return {
    send: (command) => opened.then(() => send(command)),
    stop: () => opened.then(() => socket.send("stop")),
    close: () => socket.close(),
  };
}
