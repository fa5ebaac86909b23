// Short messages: shown for a while, or only spoken by a screen reader.

import { button, iconButton } from "./buttons.js";
import { h, redraw } from "./dom.js";

const NOTICE_MS = 8000;

/** @typedef {{ isError?: boolean, undo?: () => unknown }} NoticeOptions */

/** @type {(NoticeOptions & { text: string }) | undefined} */
let notice;
let noticeTimer = 0;
let spoken = "";

/**
 * Shows a message. An error stays until it is closed or replaced.
 * @param {string} text
 * @param {NoticeOptions} [options]
 */
export function notify(text, options = {}) {
  clearTimeout(noticeTimer);
  notice = { text, ...options };
  if (!options.isError) noticeTimer = setTimeout(dismissNotice, NOTICE_MS);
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

export function noticeView() {
  const undo = notice?.undo;
  const undoAndClose = () => {
    dismissNotice();
    return undo?.();
  };
  const shown =
    notice &&
    h(
      ".notice",
      { class: notice.isError && "error" },
      h("p", null, notice.text),
      undo && button("Undo", undoAndClose),
      iconButton("close", "Close the message", dismissNotice),
    );
  return h(".notices", { role: "alert" }, shown);
}

export function spokenView() {
  return h(".unseen.spoken", { role: "status" }, spoken);
}
