// Times the base of games in the static site: node web/tests/time-base.js wthor.zip 'PLAYER'

import { readFileSync } from "node:fs";
import { launch } from "./harness.js";
import { openHost, startSite } from "./static-host.js";

const [file, player] = process.argv.slice(2);
const RUNS = 5;
const line = (moves) => ({ moves: moves.match(/../g) ?? [] });

const [site, browser] = await Promise.all([startSite(), launch()]);
try {
  const page = await browser.newPage();
  await openHost(page, `${site.address}#practise`);
  const time = async (label, runs, name, fields) => {
    const times = [];
    for (let run = 0; run < runs; run++) {
      const measure = async (name, fields) => {
        const began = performance.now();
        await window.host.run(name, fields);
        return performance.now() - began;
      };
      times.push(await page.evaluate(measure, name, fields));
    }
    console.log(
      `${Math.min(...times)
        .toFixed(0)
        .padStart(6)} ms  ${label}`,
    );
  };
  await time("starting the engine", 1, "clear_games", {});
  await time("reading", 1, "add_games", { source: { bytes: readFileSync(file, "base64") } });
  for (const moves of ["", "f5", "f5d6c3d3c4", "f5d6c5f4e3c6d3f6e6d7g3c4"]) {
    await time(`looking up ${moves || "the start"}`, RUNS, "find_games", { position: line(moves) });
  }
  for (const filter of [{ no_programs: true, years: "2000.." }, { player }, { event: "open" }]) {
    const label = `looking up f5 with ${JSON.stringify(filter)}`;
    await time(label, RUNS, "find_games", { position: line("f5"), filter });
  }
  await time("scouting", 1, "scout", { filter: { player }, depth: 16, reviews: 60 });
  await time("the trend", 1, "find_trends", { filter: { player } });
  await time("ten expert puzzles", 1, "make_puzzles", { count: 10, empties: 14 });
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
