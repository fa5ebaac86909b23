// One dialog at a time, over the page.

import { iconButton } from "./buttons.js";
import { h, redraw } from "./dom.js";
import { noticeView } from "./notices.js";

/** @import { Child } from "./dom.js" */

/** @type {{ title: string, view: () => Child } | undefined} */
let dialog;

/**
 * @param {string} title
 * @param {() => Child} view
 */
export function openDialog(title, view) {
  dialog = { title, view };
  redraw();
}

export function closeDialog() {
  // The browser gives the focus back to what had it.
  document.querySelector("dialog")?.close();
  dialog = undefined;
  redraw();
}

/** With the notice, which only within a dialog can be seen over it. */
export function dialogView() {
  if (!dialog) return noticeView();
  const props = {
    key: dialog.title,
    "aria-labelledby": "dialog-title",
    drawn: (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal(),
    // A file chooser that is closed sends this too.
    oncancel: (/** @type {Event} */ event) => event.target === event.currentTarget && closeDialog(),
    onmousedown: (/** @type {Event} */ event) =>
      event.target === event.currentTarget && closeDialog(),
  };
  const close = iconButton("close", "Close", closeDialog, { class: "quiet" });
  const heading = h(
    ".dialog-head",
    null,
    h("h2", { id: "dialog-title", tabindex: -1 }, dialog.title),
    close,
  );
  return h("dialog", props, heading, h(".dialog-body.stack", null, dialog.view()), noticeView());
}
