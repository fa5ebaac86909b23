// Short messages: shown for a while, or only spoken by a screen reader.

import { iconButton } from "./buttons.js";
import { h, redraw } from "./dom.js";

const NOTICE_MS = 6000;

/** @type {{ text: string, isError: boolean } | undefined} */
let notice;
let noticeTimer = 0;
let spoken = "";

/**
 * Shows a message. An error stays until it is closed or replaced.
 * @param {string} text
 * @param {{ isError?: boolean }} [options]
 */
export function notify(text, { isError = false } = {}) {
  clearTimeout(noticeTimer);
  notice = { text, isError };
  if (!isError) noticeTimer = setTimeout(dismissNotice, NOTICE_MS);
  redraw();
}

export function dismissNotice() {
  notice = undefined;
  redraw();
}

/**
 * Has a screen reader say what has just changed on the board.
 * @param {string} text
 */
export function announce(text) {
  spoken = text;
  redraw();
}

export function noticesView() {
  const shown = notice && [h("p", null, notice.text), iconButton("close", "Close", dismissNotice)];
  return [
    h(
      ".notices",
      { role: "alert" },
      shown && h(".notice", { class: notice?.isError && "error" }, shown),
    ),
    h(".unseen.spoken", { role: "status" }, spoken),
  ];
}
