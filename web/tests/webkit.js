// WebKit, the engine of Safari, through the WebDriver that comes with WebKitGTK. It needs a display,
// which `xvfb-run` gives.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Tab } from "./harness.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A tab whose page has only `goto`, `reload`, `evaluate` and `click`. */
export async function webKitTab() {
  const port = await freePort();
  const args = ["--auto-servernum", "WebKitWebDriver", `--port=${port}`];
  const driver = spawn("xvfb-run", args, { detached: true, stdio: "ignore" });
  await once(driver, "spawn");
  const stop = () => process.kill(-driver.pid);
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };

  const tab = new Tab();
  const begin = () => send("/session", { capabilities: {} });
  const { sessionId } = await tab.until(begin).catch((error) => stop() && Promise.reject(error));
  const session = (path, ...rest) => send(`/session/${sessionId}${path}`, ...rest);
  tab.page = {
    goto: (url) => session("/url", { url }),
    reload: () => session("/refresh", {}),
    evaluate: (code, ...args) =>
      session("/execute/sync", { script: `return (${code})(...arguments)`, args }),
    async click(value) {
      const [element] = Object.values(await session("/element", { using: "css selector", value }));
      await session(`/element/${element}/click`, {});
    },
  };
  return { tab, close: () => session("", undefined, "DELETE").finally(stop) };
}
