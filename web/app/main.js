// Starts the app.

import { mount } from "../ui/dom.js";
import { listenToKeys } from "../ui/keys.js";
import { notify } from "../ui/notices.js";
import { currentScreen, startRouter } from "./router.js";
import { SCREENS } from "./screens.js";
import { shellView } from "./shell.js";

// Whatever fails is told to the person here, unless it was abandoned on purpose.
addEventListener("unhandledrejection", (event) => {
  const { name, message } = event.reason;
  if (name !== "AbortError") notify(message, { isError: true });
  if (!(event.reason instanceof TypeError)) event.preventDefault();
});
listenToKeys(() => currentScreen()?.keys?.() ?? {});
startRouter(SCREENS);
mount(/** @type {Element} */ (document.getElementById("app")), shellView);
