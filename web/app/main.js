// Starts the app.

import { listenForFiles, openInputs } from "../dialogs/open.js";
import { host } from "../host/index.js";
import { mount, redraw } from "../ui/dom.js";
import { listenToKeys } from "../ui/keys.js";
import { dismissNotice, notify } from "../ui/notices.js";
import { APP_KEYS } from "./menu.js";
import { currentScreen, reenter, startRouter } from "./router.js";
import { SCREENS } from "./screens.js";
import { loadSettings } from "./settings.js";
import { shellView } from "./shell.js";

// Whatever fails is told to the person here, unless it was abandoned or the banner says it.
addEventListener("unhandledrejection", (event) => {
  const { name, message } = event.reason;
  const isKnown =
    name === "AbortError" || (name === "Unreachable" && host.status === "unreachable");
  if (!isKnown) notify(message, { isError: true });
  if (!(event.reason instanceof TypeError)) event.preventDefault();
});

let wasUnreachable = false;
host.addEventListener("status", () => {
  if (wasUnreachable && host.status === "ready") {
    dismissNotice();
    reenter();
  }
  if (host.status !== "loading") wasUnreachable = host.status === "unreachable";
  redraw();
});

await loadSettings();
listenToKeys(() => ({ ...APP_KEYS, ...currentScreen()?.keys?.() }));
listenForFiles();
startRouter(SCREENS);
mount(/** @type {Element} */ (document.getElementById("app")), shellView);
const inputs = await host.inputs();
if (inputs.length > 0) await openInputs(inputs);
