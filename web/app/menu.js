// The menu and the keys that every screen has.

import { showKeys } from "../dialogs/keys.js";
import { showLibrary } from "../dialogs/library.js";
import { showOpen } from "../dialogs/open.js";
import { showRules } from "../dialogs/rules.js";
import { showSave } from "../dialogs/save.js";
import { turnBoard } from "../ui/board.js";
import { openDialog } from "../ui/dialog.js";
import { choice, toggle } from "../ui/forms.js";
import { menuView } from "../ui/menu.js";
import { currentScreen } from "./router.js";
import { changeSetting, settings } from "./settings.js";

/** @type {import("../ui/keys.js").Keys} */
export const APP_KEYS = {
  o: showOpen,
  s: () => saveAction()?.(),
  m: showLibrary,
  r: turnBoard,
  "?": showKeys,
};

export function saveAction() {
  const game = currentScreen()?.game?.();
  return game && (() => showSave(game));
}

export function showMenu() {
  /** @type {[typeof settings.theme, string][]} */
  const themes = [
    ["system", "Automatic"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  openDialog("Outflank", () => [
    menuView([
      ["open", "Open a game or position", showOpen],
      ["save", "Save or share this game", saveAction()],
      ["list", "My games", showLibrary],
      ["turn", "Turn the board", turnBoard],
      ["book", "How to play", () => showRules(currentScreen()?.game?.()?.start)],
      ["keys", "Keys", showKeys],
    ]),
    choice("Colours", themes, settings.theme, (theme) => changeSetting("theme", theme)),
    toggle("Show my legal moves in Play", settings.showsMoves, (isOn) =>
      changeSetting("showsMoves", isOn),
    ),
  ]);
}
