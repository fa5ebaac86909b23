// Line icons on a grid of 24 by 24.

import { h } from "./dom.js";

const ICON_PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  earlier: "M9 6l-6 6 6 6M13.5 9a3.3 3.3 0 1 1 5 2.8c-1.1.7-1.7 1.2-1.7 2.5m0 3.7v.1",
  later: "M15 6l6 6-6 6M4 9a3.3 3.3 0 1 1 5 2.8c-1.1.7-1.7 1.2-1.7 2.5m0 3.7v.1",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
  turn: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4 13l5 5L20 7",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M4.5 12h1M11.5 12h1M18.5 12h1",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  save: "M12 3v12M7 10l5 5 5-5M4 16v4h16v-4",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  up: "M12 20V5M6 11l6-6 6 6",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  search: "M15.5 15.5L21 21M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0",
  chart: "M3 4v16h18M7 15l4-6 4 3 5-6",
  book: "M12 6c-2-2-6-2-9-1.5v14c3-.5 7-.5 9 1.5 2-2 6-2 9-1.5v-14C18 4 14 4 12 6v14",
  keys: "M2 6h20v12H2zM6 10h.5M10 10h.5M14 10h.5M18 10h.1M8 14h8",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
};

/** @typedef {keyof typeof ICON_PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICON_PATHS[name] }),
  );
}
