// A list of things to do, for a dialog.

import { closeDialog } from "./dialog.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * Each closes the dialog. One that has no action is left out.
 * @param {[import("./icons.js").Icon, string, import("./buttons.js").Action][]} items
 */
export function menuView(items) {
  const rows = items.map(([name, label, action]) => {
    if (!action) return undefined;
    const onclick = () => {
      closeDialog();
      return action();
    };
    return h("li", null, h("button", { onclick }, icon(name), label));
  });
  return h("ul.list", null, rows);
}
