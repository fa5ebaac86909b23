// Buttons.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @import { Props } from "./dom.js"
 * @import { Icon } from "./icons.js"
 * @typedef {(() => unknown) | false | undefined} Action Without one, a button is greyed out.
 */

/**
 * One that is greyed out can still hold the focus, which a keyboard would otherwise lose.
 * @param {string} label
 * @param {Action} action
 * @param {Props & { icon?: Icon }} [options] The class `primary`, `quiet` or `wide` changes its look.
 */
export function button(label, action, { icon: name, ...props } = {}) {
  const onclick = action && (() => action());
  const all = { type: "button", onclick, "aria-disabled": !action || undefined, ...props };
  return h("button.button", all, name && icon(name), label && h("span", null, label));
}

/**
 * @param {Icon} name
 * @param {string} label For the tooltip and for screen readers.
 * @param {Action} action
 * @param {Props} [props]
 */
export function iconButton(name, label, action, props) {
  return button("", action, { icon: name, title: label, "aria-label": label, ...props });
}
