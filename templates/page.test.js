// The page in headless Chromium and Firefox, opened from a file as a user opens it.
// OUTFLANK names the program. CHROMIUM and FIREFOX name browsers that are not on the path.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").KeyInput} Key */

/** At move 53 Black has b3 +2 and b2 -6. Moves 51 and 52 lose nothing. */
const ENDING =
  "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7";
/** Perfect play from there, with passes. */
const BEST_PLAY = "b3a3a8a2b2a1b1c1";
const AWKWARD_NAME = `</script><b id="bold">O'Hara & ${"son".repeat(30)}`;

const folder = mkdtempSync(join(tmpdir(), "outflank-"));
after(() => rmSync(folder, { recursive: true }));
const file = join(folder, "review.html");
const program = process.env.OUTFLANK ?? "../target/debug/outflank";
// Game 2 is of other players, so the page has games 1, 3 and 4.
const games = [
  `${ENDING}b2`,
  "(;GM[Othello]PB[Ada]PW[Bo]B[f5];)",
  `(;GM[Othello]DT[2021.05.06]PB[${AWKWARD_NAME}]B[f5]W[d6];)`,
  ENDING + BEST_PLAY,
];
const options = ["--player", "white", "--skip", "50", "--depth", "2", "--hash", "4"];
execFileSync(program, ["review", "-", ...options, "--html", file], { input: games.join("\n\n") });

/** @type {import("puppeteer-core").Page} */
let page;
/** Errors, messages and requests, of which the page must make none. @type {string[]} */
const faults = [];

/**
 * @param {string} hash
 * @param {number} [width]
 * @param {number} [height]
 */
async function open(hash, width = 1280, height = 800) {
  await page.goto("about:blank");
  await page.setViewport({ width, height });
  await page.goto(pathToFileURL(file).href + hash);
}

/** @param {...Key} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @param {string} selector */
function text(selector) {
  return page.$$eval(selector, (found) => {
    const shown = found.filter((one) => one.checkVisibility());
    return shown.map((one) => one.textContent).join("|");
  });
}

/** @param {RegExp} heading */
async function expectStep(heading) {
  assert.match(await text("h2"), heading);
}

/** @param {string} selector */
function squares(selector) {
  return page.$$eval(`.square:has(${selector})`, (cells) => {
    return cells.map((cell) => cell.getAttribute("title")).join(" ");
  });
}

/**
 * The matches that are not wholly on the screen.
 * @param {string} selector
 * @param {boolean} [acrossOnly]
 */
function offScreen(selector, acrossOnly = false) {
  return page.$$eval(
    selector,
    (found, acrossOnly) => {
      const outside = found.filter((one) => {
        const { left, right, top, bottom } = one.getBoundingClientRect();
        const isCut = left < 0 || right > innerWidth || one.scrollWidth > one.clientWidth + 1;
        return isCut || (!acrossOnly && (top < 0 || bottom > innerHeight));
      });
      return outside.map((one) => `${one.className}: ${one.textContent}`);
    },
    acrossOnly,
  );
}

/** @type {Record<string, () => Promise<void>>} */
const checks = {
  "it opens at the deciding move, and keys step and stop at the ends": async () => {
    await open("");
    await expectStep(/^53\. Black plays b2 mistake, decides/);
    assert.deepEqual([await squares(".played"), await squares(".better")], ["b2", "b3"]);
    assert.match(await text(".step"), /Black 14, White 42\. Loss: 8 \(exact\).*X-square/s);
    assert.equal(
      await text(".mistakes li"),
      "? 53. Black's b2 (-6) loses 8 discs: b3 (+2) is best",
    );
    await press("Home", "ArrowLeft");
    assert.equal(await squares(".black:not(.played)"), "e4 d5");
    await press("ArrowRight");
    assert.equal(await squares(".black"), "e4 d5 e5 e6");
    await press("ArrowDown");
    await expectStep(/^53\./);
    await press("End", "ArrowRight");
    await expectStep(/^Last position/);
  },

  "both lines are stepped through apart from the game, with a way back": async () => {
    await open("#1-53");
    await page.click(".square[title=b3]");
    await expectStep(/^Better line: 53\. Black b3/);
    assert.equal(await squares(".last"), "b3");
    await press("End");
    assert.equal(await text(".facts"), "Black 33, White 31. The game is over.");
    await page.click(".back");
    await expectStep(/^53\. Black plays b2/);
    await page.click(".lines .played .first");
    await press("End");
    assert.equal(await text(".facts"), "Black 29, White 35. The game is over.");
    await press("Home", "ArrowLeft");
    await expectStep(/^53\. Black plays b2/);
  },

  "after a game is picked, keys step through it and Back returns": async () => {
    await open("#1-10");
    await press("ArrowRight");
    await page.focus("select");
    await page.select("select", "3");
    await press("ArrowRight");
    await expectStep(/^2\. White plays d6/);
    await page.focus("select");
    await press("ArrowLeft");
    await expectStep(/^1\. Black plays f5/);
    await page.evaluate(() => {
      history.back();
      return new Promise((resolve) => addEventListener("hashchange", () => resolve(true)));
    });
    await expectStep(/^11\. Black plays f3/);
  },

  "games have the terminal's numbers, and an address finds one or says why not": async () => {
    await open("#3");
    const list = await page.$$eval("option", (all) => all.map((one) => one.textContent));
    assert.match(list[1] ?? "", /^3\. .* · 3-3, not played out · 2021-05-06 · Perpendicular$/);
    assert.equal(await text("h1 bdi"), `${AWKWARD_NAME}|White`);
    for (const [hash, heading, notice] of /** @type {const} */ ([
      ["#4-30.", /^30\./, ""],
      ["#2-4", /^53\./, "This page has no game 2. Showing game 1."],
      ["#3-9", /^Last position/, "Game 3 has no move 9."],
    ])) {
      await open(hash);
      await expectStep(heading);
      assert.equal(await text(".notice"), notice);
    }
  },

  "stepping does not change the address each time": async () => {
    await open("#1-1");
    const changes = await page.evaluate(async () => {
      let count = 0;
      const replace = history.replaceState.bind(history);
      await new Promise((resolve) => {
        history.replaceState = (...given) => resolve([replace(...given), count++]);
        for (let step = 0; step < 40; step++) {
          dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        }
      });
      return [count, location.hash];
    });
    assert.deepEqual(changes, [1, "#1-41"]);
  },

  "on a phone, taps on one spot go on rewinding past a ring": async () => {
    await open("#1-54", 390, 664);
    for (const heading of [/^53\./, /^52\./, /^51\./]) {
      await page.click(".square[title=b2]");
      await expectStep(heading);
    }
    await page.click(".square[title=a5]");
    await expectStep(/^52\./);
    await page.click(".graph", { offset: { x: 1, y: 50 } });
    await expectStep(/^1\./);
  },

  "the board and the explanation are in view together at every size": async () => {
    for (const [width, height] of [
      [1280, 800],
      [390, 664],
      [740, 360],
    ]) {
      await open("#1-1", width, height);
      await page.click(".mistakes button");
      await expectStep(/^53\./);
      assert.deepEqual(await offScreen(".board, nav, .step"), []);
    }
  },

  "a phone shows every column and each pass, however long a name is": async () => {
    await open("#4-56", 360, 664);
    assert.match(await text(".moves > *"), /\|pass\|/);
    assert.match(await text(".facts"), /had to pass/);
    await page.select("select", "3");
    await page.click("summary");
    await page.waitForSelector("details td");
    assert.deepEqual(await offScreen("main, th, td, .moves > *", true), []);
    assert.equal(await page.$("#bold"), null);
  },

  "the board keeps its colours in print and under a contrast theme": async () => {
    await open("");
    const kept = await page.$eval(".square .disc", (disc) => {
      const style = getComputedStyle(disc);
      return ["print-color-adjust", "forced-color-adjust"].map((it) => style.getPropertyValue(it));
    });
    assert.deepEqual(kept, ["exact", "none"]);
  },
};

/** Chromium's sandbox does not start as root. */
const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
/** The page needs no network, so the browsers get none. */
const OFFLINE = {
  chrome: { args: ["--host-resolver-rules=MAP * ~NOTFOUND", ...sandbox] },
  firefox: { extraPrefsFirefox: { "network.dns.disabled": true } },
};

for (const [browser, variable, commands] of /** @type {const} */ ([
  ["chrome", "CHROMIUM", "command -v chromium"],
  ["firefox", "FIREFOX", "command -v firefox-esr || command -v firefox"],
])) {
  describe(browser, () => {
    /** @type {import("puppeteer-core").Browser | undefined} */
    let running;
    before(async () => {
      const executablePath = process.env[variable] ?? `${execSync(commands)}`.trim();
      const setup = { browser, executablePath, timeout: 120_000, ...OFFLINE[browser] };
      running = await puppeteer.launch(setup);
      page = await running.newPage();
      page.on("pageerror", (error) => faults.push(`${error}`));
      page.on("console", (message) => faults.push(message.text()));
      page.on("request", (it) => /^(file|data|about):/.test(it.url()) || faults.push(it.url()));
    });
    after(() => running?.close());
    for (const [name, check] of Object.entries(checks)) {
      test(name, async () => {
        await check();
        assert.deepEqual(faults.splice(0), []);
      });
    }
  });
}
