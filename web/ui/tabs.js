// A card with tabs.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string[]} titles
 * @param {string} chosen
 * @param {(title: string) => void} choose
 * @param {Child} content That of the chosen tab.
 */
export function tabsView(titles, chosen, choose, content) {
  const tabs = titles.map((title) => {
    return h("button", { "aria-pressed": title === chosen, onclick: () => choose(title) }, title);
  });
  return h(
    ".card.fill.tabbed",
    null,
    h(".tabs", null, tabs),
    h("section.panel.scrolls", { key: chosen, "aria-label": chosen, tabindex: 0 }, content),
  );
}
