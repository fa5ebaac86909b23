// What surrounds every screen.

import { showOpen } from "../dialogs/open.js";
import { host } from "../host/index.js";
import { button, iconButton } from "../ui/buttons.js";
import { dialogView } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { spokenView } from "../ui/notices.js";
import { saveAction, showMenu } from "./menu.js";
import { currentScreen, navigate, syncAddress } from "./router.js";
import { SCREENS } from "./screens.js";

/** @import { Screen } from "./router.js" */

const UNREACHABLE = {
  server:
    "Outflank is not running here. Your work is kept. Start “outflank app”, and use the address that it prints.",
  browser:
    "The engine could not be loaded. Your work is kept. It needs a connection once, and a recent browser.",
};

export function shellView() {
  const screen = currentScreen();
  const drawn = () => {
    syncAddress();
    document.title = `${screen?.title} · Outflank`;
  };
  const bar = h(
    ".bar",
    null,
    h(".brand", null, h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }), "Outflank"),
    h("nav", { "aria-label": "Screens" }, SCREENS.filter((it) => !it.partOf).map(tabView)),
    button("Open", showOpen, { icon: "open", class: "quiet roomy" }),
    button("Save", saveAction(), { icon: "save", class: "quiet roomy" }),
    iconButton("menu", "Menu", showMenu, { class: "quiet" }),
  );
  const banner =
    host.status === "unreachable" && h("p.banner", { role: "alert" }, UNREACHABLE[host.kind]);
  return [
    h("header", null, bar, banner),
    h(
      "main",
      { key: screen, drawn },
      h("h1.unseen", null, screen?.title),
      screen?.view() ?? waitingView(),
    ),
    dialogView(),
    spokenView(),
  ];
}

/** @param {Screen} screen */
function tabView({ name, title }) {
  const shown = currentScreen();
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return undefined;
    event.preventDefault();
    return navigate(name);
  };
  const isShown = name === (shown?.partOf ?? shown?.name);
  return h("a", { href: `#${name}`, "aria-current": isShown ? "page" : undefined, onclick }, title);
}

function waitingView() {
  return host.status === "loading" && h("p.waiting.muted", null, "Loading…");
}
