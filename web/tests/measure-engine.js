// Times the npm package on one thread, in Node and in Chromium, beside the native program.
//
//   bindings/wasm/build
//   OUTFLANK=target/release/outflank node web/tests/measure-engine.js ENDINGS GAMES
//
// The endings are solved, and the first ten games are searched after 20 moves.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../../bindings/wasm/dist/index.js";
import { launch, PROGRAM } from "./harness.js";
import { startSite } from "./static-host.js";

const SETUP = { threads: 1, hash_mb: 256 };
const NODES = 2e6;

/** The command line in the shape of an `Engine`. */
class Native {
  run(name, { position, nodes }) {
    const limits = nodes ? [`--nodes=${nodes}`, "--no-book"] : [];
    const options = [`--threads=${SETUP.threads}`, `--hash=${SETUP.hash_mb}`, "--json", ...limits];
    const input = position.start ?? position.moves.join("");
    return JSON.parse(execFileSync(PROGRAM, [name, ...options, "-"], { input }));
  }
  close() {}
}

/** The first command is also run beforehand, so that a browser has compiled the hot code. */
async function search(Engine, setup, commands) {
  const replies = [];
  const warm = new Engine(setup);
  await warm.run(...commands[0]);
  for (const command of commands) {
    const engine = new Engine(setup);
    replies.push(await engine.run(...command));
    engine.close();
  }
  warm.close();
  const sum = (field) => replies.reduce((total, reply) => total + reply[field], 0);
  return { seconds: sum("seconds"), nodes: sum("nodes") };
}

async function read(file, count) {
  const source = { bytes: readFileSync(file, "base64") };
  return (await new Engine({ hash_mb: 1 }).run("read_games", { source, count })).games;
}

const [endings, games] = [await read(process.argv[2]), await read(process.argv[3], 10)];
const work = {
  endings: endings.map(({ start }) => ["solve", { position: { start } }]),
  midgame: games.map(({ nodes }) => {
    const moves = nodes.slice(1, 21).map((node) => node.move);
    return ["analyze", { position: { moves }, nodes: NODES, book: false }];
  }),
};

const site = await startSite(undefined, join(import.meta.dirname, "../../bindings/wasm/dist"));
const browser = await launch();
const page = await browser.newPage();
await page.goto(`${site.address}README.md`);
const rows = {};
for (const [name, commands] of Object.entries(work)) {
  const values = JSON.stringify([SETUP, commands]);
  const inPage = `import("./index.js").then((it) => (${search})(it.Engine, ...${values}))`;
  const results = {
    native: await search(Native, SETUP, commands),
    Node: await search(Engine, SETUP, commands),
    Chromium: await page.evaluate(inPage),
  };
  for (const [where, { seconds, nodes }] of Object.entries(results)) {
    const ratio = +(seconds / results.native.seconds).toFixed(2);
    rows[`${name}, ${where}`] = { seconds: +seconds.toFixed(2), nodes, "over native": ratio };
  }
}
console.table(rows);
await browser.close();
site.stop();
