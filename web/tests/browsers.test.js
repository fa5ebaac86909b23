// The main paths, in each browser and in both ways of running.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENDING } from "./games.js";
import { launch, startServer, Tab } from "./harness.js";
import { startSite } from "./static-host.js";
import { webKitTab } from "./webkit.js";

async function puppeteerTab(name) {
  const browser = await launch(name);
  return { tab: await Tab.create(browser), close: () => browser.close() };
}

const BROWSERS = {
  Chromium: () => puppeteerTab("chromium"),
  Firefox: () => puppeteerTab("firefox"),
  WebKit: webKitTab,
};

async function mainPaths(tab, address) {
  const click = (selector) => tab.until(() => tab.page.click(selector));
  await tab.page.goto(address);
  await click("[data-square=f5].legal");
  await tab.hasDiscs(3, 3);
  await tab.page.reload();
  await tab.sees(".move", /^1 f5\|2 \w\d$/);
  await click(".stage-controls .button");
  await tab.sees(".status", /Try \w\d/);

  await tab.give(`[Black "Ada"]\n\n1. ${ENDING} *`, "game.pgn");
  await tab.sees(".label", "−4 proved|−2 proved|−6 proved|0 proved|+2 proved");
  await click("[data-square=b2]");
  await tab.sees(".engine-head", /White \+6 Proved$/);
  await click("a[href='#review']");
  await tab.sees(".step-head", "53. Black plays b2 mistake, decides");
  await click("[data-square=b3]");
  await tab.sees(".step-head h2", "Better line: 53. b3");
  await click("[aria-label=Menu]");
  await click("dialog li:nth-child(2) button");
  await tab.until(async () => {
    const saved = await tab.page.evaluate(() => document.querySelector("dialog textarea").value);
    assert.match(saved, /\[Black "Ada"\].* b2 /s);
  });
  await tab.sees(".notice.error", "");
  const isWhole = () => {
    const { width, height, bottom } = document.querySelector(".board").getBoundingClientRect();
    return width > 200 && Math.abs(width - height) < 1 && bottom <= innerHeight;
  };
  assert.ok(await tab.page.evaluate(isWhole));
}

for (const [name, open] of Object.entries(BROWSERS)) {
  test(`in ${name}`, async (t) => {
    const { tab, close } = await open();
    t.after(close);
    for (const [way, serve] of Object.entries({
      "outflank app": startServer,
      "the site": startSite,
    })) {
      await t.test(`${way} plays, keeps, opens, analyses, reviews and saves`, async (t) => {
        const server = await serve();
        t.after(server.stop);
        await mainPaths(tab, server.address);
        assert.deepEqual(tab.faults ?? [], []);
      });
    }
  });
}
