// What surrounds every screen.

import { dialogView } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { noticesView } from "../ui/notices.js";
import { currentScreen, syncAddress } from "./router.js";
import { SCREENS } from "./screens.js";

export function shellView() {
  const screen = currentScreen();
  const tabs = SCREENS.map(({ name, title }) => {
    return h("a", { href: `#${name}`, "aria-current": name === screen?.name && "page" }, title);
  });
  return [
    h("header.bar", null, h("nav", { "aria-label": "Screens" }, tabs)),
    h(
      "main",
      { key: screen, drawn: syncAddress },
      h("h1.unseen", null, screen?.title),
      screen?.view(),
    ),
    dialogView(),
    noticesView(),
  ];
}
