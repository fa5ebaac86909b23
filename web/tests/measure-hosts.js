// Times the app's commands in Chromium: on the server, and on the site's first and later visits.
//
//   web/build
//   OUTFLANK=target/release/outflank node web/tests/measure-hosts.js GAMES [BASE]
//
// The first ten games are reviewed, and the base is a file of many. Memory is read from Linux's /proc.

import { readFileSync } from "node:fs";
import { launch, startServer } from "./harness.js";
import { isKept, openHost, startSite } from "./static-host.js";

const [games, base] = process.argv
  .slice(2)
  .map((file) => ({ bytes: readFileSync(file, "base64") }));

/** Runs in the page. Each time is in milliseconds, as the median and the worst. */
async function measure(source, isBase) {
  const time = async (items, work, pause = 0) => {
    const times = [];
    for (const item of items) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      const start = performance.now();
      await work(item);
      times.push(Math.round(performance.now() - start));
    }
    return `${times.sort((a, b) => a - b)[times.length >> 1]}, ${times.at(-1)}`;
  };
  const { games } = await host.run("read_games", { source, count: 10 });
  const line = games[0].nodes.slice(1).map((node) => node.move);
  const positions = (from) =>
    Array.from({ length: 12 }, (_, ply) => ({ moves: line.slice(0, from + ply) }));
  if (isBase) {
    return {
      "load base": await time([source], (source) => host.run("add_games", { source })),
      "look up": await time(positions(0), (position) => host.run("find_games", { position })),
    };
  }
  let solve = new AbortController();
  const firstScores = (position) => {
    solve.abort();
    solve = new AbortController();
    return new Promise((onEvent) => {
      host.run("solve", { position, top: 100 }, { onEvent, signal: solve.signal }).catch(onEvent);
    });
  };
  const review = (game) => host.run("review", { games: [game] });
  await host.run("start_drill", { side: "black", games });
  await firstScores({});
  const scores = await time(positions(20), firstScores, 500);
  solve.abort();
  return {
    "first scores": scores,
    "one review": await time(games, review),
    "all reviews": await time([games], (all) => Promise.all(all.map(review))),
  };
}

/** The most that any tab's process has had, apart from the browser's own code. */
async function peakMegabytes(browser) {
  const devtools = await browser.target().createCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => {
      const status = readFileSync(`/proc/${id}/status`, "utf8");
      const kilobytes = (name) => status.match(`${name}:\\s*(\\d+)`)[1];
      return kilobytes("VmHWM") - kilobytes("RssFile");
    });
  return Math.max(...peaks) >> 10;
}

const rows = {};
for (const name of ["server", "first visit", "later visit"]) {
  const server = await (name === "server" ? startServer() : startSite());
  const browser = await launch();
  let page = await browser.newPage();
  await openHost(page, server.address);
  if (name === "later visit") {
    await isKept(page);
    await page.close();
    page = await browser.newPage();
    await openHost(page, server.address);
  }
  rows[name] = { ...(await page.evaluate(measure, games)), MB: await peakMegabytes(browser) };
  if (base) Object.assign(rows[name], await page.evaluate(measure, base, true));
  await Promise.all([browser.close(), server.stop()]);
}
console.table(rows);
