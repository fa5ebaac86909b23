// Measures the app as a person meets it, in Chromium on Linux:
//
//     node web/tests/measure.js site|server GAMES
//
// GAMES is a file whose first eight games are used. `site` needs web/build to have run, and
// `server` a release build, named by OUTFLANK.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launch, PROGRAM, startServer, Tab } from "./harness.js";
import { isKept, SITE, startSite } from "./static-host.js";

const [way, file] = process.argv.slice(2);
const transcripts = execFileSync(PROGRAM, ["convert", file, "--to", "transcript"], {
  maxBuffer: 1 << 28,
});
const games = `${transcripts}`.match(/([a-h][1-8]){50,}/g).slice(0, 8);
// Watching the network would keep a copy of every download in the tab.
const browser = await launch("chromium", { networkEnabled: false });

function report(name, times) {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  console.log(
    `${name}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${sorted.length}`,
  );
}

/** What a first visit fetches until a move has been made, with the engine held back. */
async function measureDownload() {
  const isEngine = (name) => /^(engine|unpack)-/.test(name);
  const site = await startSite((name, bytes) => (isEngine(name) ? new Promise(() => {}) : bytes));
  const tab = await Tab.create(await browser.createBrowserContext(), site.address);
  await tab.open();
  await tab.play("f5");
  await tab.hasDiscs(4, 1);
  const size = (names) =>
    names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  const [early, all] = [site.sent.filter((name) => !isEngine(name)), [...new Set(site.sent)]];
  console.log(
    `Download with gzip: ${size(early)} bytes before the board works, ${size(all)} with the engine`,
  );
  await tab.context.close();
  site.stop();
}

/** From the click to the frame in which every legal square of the next position has a score. */
function timeMove(tab, square) {
  return tab.page.evaluate(async (square) => {
    const count = (selector) => document.querySelectorAll(selector).length;
    const start = performance.now();
    document.querySelector(`[data-square=${square}]`).click();
    while (!count(`[data-square=${square}].last`) || count(".legal:not(:has(.label))")) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    return performance.now() - start;
  }, square);
}

const session = await browser.target().createCDPSession();

/**
 * The largest process that runs pages, which is the tab's. Its own memory is what Chromium's task
 * manager shows. The rest of its proportional set size is its share of the browser's code and pictures.
 */
async function tabProcess() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id, cpuTime }) => {
      const sizes = readFileSync(`/proc/${id}/smaps_rollup`, "utf8");
      const megabytes = (name) =>
        Math.round(0.001024 * new RegExp(`^${name}: +(\\d+)`, "m").exec(sizes)?.[1]) || 0;
      return { own: megabytes("Anonymous"), withShare: megabytes("Pss"), busyMs: 1000 * cpuTime };
    });
  return renderers.toSorted((one, other) => one.own - other.own).at(-1);
}

async function measureVisit(name, tab, games) {
  console.log(name);
  const [moves, reviews, work, memory] = [[], [], [], []];
  for (const game of games) {
    // Moves 25 to 36 each break off a search that is far from its end.
    await tab.give(game.slice(0, 48));
    await tab.isAt(new RegExp(`game=${game.slice(0, 48)}&`));
    await tab.page.waitForSelector(".label");
    for (const square of game.slice(48, 72).match(/../g)) {
      await setTimeout(400);
      moves.push(await timeMove(tab, square));
    }
    await tab.keys("l");
    await tab.give(game);
    await tab.isAt(new RegExp(`game=${game}&`));
    const before = await tabProcess();
    const start = performance.now();
    await tab.press("Review");
    await tab.page.waitForSelector(".mistakes, .summary");
    // A review's session is given up when it ends, so the peak is before that.
    memory.push(await tabProcess());
    await tab.page.waitForSelector(".summary");
    reviews.push(performance.now() - start);
    const after = await tabProcess();
    work.push(after.busyMs - before.busyMs);
    memory.push(before, after);
    await tab.press("Analyse");
    await tab.keys("l");
  }
  report("  A move to scores on every square", moves);
  report("  A review", reviews);
  report("  The tab's processor time for a review", work);
  const most = (name) => Math.max(...memory.map((it) => it[name]));
  console.log(
    `  Memory: at most ${most("own")} MB of its own, ${most("withShare")} MB with its share`,
  );
}

if (way === "site") await measureDownload();
const server = await (way === "site" ? startSite() : startServer(["--port", "0"], []));
const tab = await Tab.create(await browser.createBrowserContext(), server.address);
await tab.open("#analyse");
if (way === "site") {
  await measureVisit("First visit", tab, games.slice(0, 4));
  await isKept(tab.page);
  const later = await tab.another();
  await tab.page.close();
  await later.open("#analyse");
  await measureVisit("Later visit, with threads", later, games.slice(4));
} else await measureVisit("outflank app", tab, games);
await Promise.all([browser.close(), server.stop()]);
