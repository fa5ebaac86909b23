// The page of `review --html`, opened from a file as a person opens it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { AWKWARD_NAME, BEST_PLAY, ENDING, NEVER_CLOSE } from "./games.js";
import { appTests, PHONE, PROGRAM } from "./harness.js";

function serve() {
  const folder = mkdtempSync(join(tmpdir(), "outflank-"));
  const file = join(folder, "review.html");
  // Game 2 is of other players, so the page has games 1, 3, 4 and 5.
  const games = [
    `${ENDING}b2`,
    "(;GM[Othello]PB[Ada]PW[Bo]B[f5];)",
    `(;GM[Othello]DT[2021.05.06]PB[${AWKWARD_NAME}]B[f5]W[d6];)`,
    ENDING + BEST_PLAY,
    NEVER_CLOSE,
  ];
  const options = ["--player", "white", "--skip", "52", "--depth", "2", "--hash", "4"];
  execFileSync(PROGRAM, ["review", "-", ...options, "--html", file], { input: games.join("\n\n") });
  assert.ok(statSync(file).size < 80_000);
  return { address: pathToFileURL(file).href, stop: () => rmSync(folder, { recursive: true }) };
}

const TITLE = ".step-head";

async function stepsAndFollowsLines(tab) {
  const requests = [];
  tab.page.on("request", (it) => /^(file|data|about):/.test(it.url()) || requests.push(it.url()));
  await tab.open();
  await tab.sees(TITLE, "53. Black plays b2 mistake, decides");
  await tab.hasDiscs(14, 42);
  assert.deepEqual(await tab.squares(":has(.ring)"), ["b2", "b3"]);
  assert.deepEqual(await tab.squares(".legal"), ["a3", "b1", "b2", "b3", "c1"]);
  await tab.page.click("[data-square=b3]");
  await tab.sees(TITLE, /^Better line: 53\. b3/);
  await tab.keys("End");
  await tab.hasDiscs(33, 31);
  await tab.press("Back to the game");
  await tab.keys("p", "End");
  await tab.hasDiscs(29, 35);
  await tab.keys("Escape", "Home", "ArrowLeft", "ArrowRight");
  assert.deepEqual(await tab.squares(":has(.black)"), ["d5", "e4", "e5", "e6"]);
  await tab.keys("ArrowDown");
  await tab.sees(TITLE, /^53\./);
  await tab.keys("End", "ArrowRight");
  await tab.sees(TITLE, "The last position");
  assert.deepEqual(requests, []);
}

describe("in Firefox", () => {
  appTests({ browser: "firefox", serve })(
    "keys and rings step and follow both lines",
    stepsAndFollowsLines,
  );
});

describe("in Chromium", () => {
  const test = appTests({ serve });

  test("keys and rings step and follow both lines", stepsAndFollowsLines);

  test("a played line goes on through passes with the best play of later moves", async (tab) => {
    await tab.open("#4-53");
    await tab.sees(".played .line", "b3 a3 a8 pass a2 b2 a1 b1 c1");
    await tab.keys("p", "End");
    await tab.hasDiscs(33, 31);
  });

  test("a reason lights its squares", async (tab) => {
    await tab.open();
    await tab.press("Lets White take the corner a1");
    assert.deepEqual(await tab.squares(".lit"), ["a1"]);
  });

  test("a game that no move decided opens at the loser's costliest, marked as that", async (tab) => {
    await tab.open("#5");
    await tab.sees(TITLE, "55. Black plays b5 mistake, Black's costliest");
    await tab.sees(".mistakes", /54\. a8\?\?.*−20/);
  });

  test("the link, both lists and the graph lead back to the deciding move", async (tab) => {
    await tab.open("#1-3");
    for (const way of [
      ".summary .link",
      ".mistakes .badge",
      ".move.key-move",
      ".graph .key-move",
    ]) {
      await tab.page.click(way);
      await tab.sees(TITLE, /^53\./);
      await tab.keys("Home");
    }
  });

  test("on a phone nothing moves under the finger", async (tab) => {
    await tab.open("#1-2", { ...PHONE, width: 390 });
    const graph = await tab.box(".graph");
    const key = await tab.box(".graph .key-move");
    for (const [x, title] of [
      [key.x + key.width / 2, /^53\./],
      [graph.x + 4, /^1\./],
    ]) {
      await tab.page.touchscreen.tap(x, graph.y + 10);
      await tab.sees(TITLE, title);
      assert.deepEqual(await tab.box(".graph"), graph);
    }
    await tab.keys("ArrowDown");
    const line = await tab.box(".better .line");
    await tab.keys("b");
    assert.deepEqual(await tab.box(".better .line"), line);
  });

  test("a run of taps steps past a ring, and a tap after a pause plays it", async (tab) => {
    await tab.open("#1-54", PHONE);
    await tab.page.evaluate(() => {
      for (let tap = 0; tap < 3; tap++) document.querySelector("[data-square=b3]").click();
    });
    await tab.sees(TITLE, /^51\./);
    await tab.open("#1-54", PHONE);
    await tab.page.tap("[data-square=b3]");
    await tab.sees(TITLE, /^53\./);
    await setTimeout(800);
    await tab.page.tap("[data-square=b3]");
    await tab.sees(TITLE, /^Better line/);
  });

  test("a line is in the address, and Back returns to the game", async (tab) => {
    await tab.open("#1-53");
    await tab.keys("b", "ArrowRight");
    await tab.isAt(/^#1-53b2$/);
    await tab.page.reload();
    await tab.sees(TITLE, /^Better line: 54\. a3/);
    await tab.page.evaluate("history.back()");
    await tab.sees(TITLE, /^53\. Black plays b2/);
  });

  test("after a game is picked, keys step through it and Back returns", async (tab) => {
    await tab.open("#1-10");
    await tab.keys("ArrowRight");
    await tab.page.focus("select");
    await tab.page.select("select", "3");
    await tab.keys("ArrowRight");
    await tab.sees(TITLE, "2. White plays d6");
    await tab.page.focus("select");
    await tab.keys("ArrowLeft");
    await tab.sees(TITLE, "1. Black plays f5");
    await tab.page.evaluate("history.back()");
    await tab.sees(TITLE, "11. Black plays f3");
  });

  test("games have the terminal's numbers, and an address finds one or says why not", async (tab) => {
    for (const [hash, title, notice] of [
      ["#4-30.", /^30\./, ""],
      ["#2-4", /^53\./, "This page has no game 2. Showing game 1."],
      ["#3-9", /^The last position/, "Game 3 has no move 9."],
    ]) {
      await tab.open(hash);
      await tab.sees(TITLE, title);
      await tab.sees(".notice", notice);
    }
    const option = await tab.page.$eval("option:checked", (it) => it.text);
    assert.match(option, /^3\. .* · 3-3, not played out · 2021-05-06 · Perpendicular$/);
  });

  test("an address that is gone to is not overwritten before it is followed", async (tab) => {
    await tab.open("#1-1");
    await tab.keys("ArrowRight", "ArrowRight");
    await tab.page.evaluate(() => {
      location.hash = "#1-30";
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      document.querySelector(".toolbar button").click();
      dispatchEvent(new Event("blur"));
    });
    await tab.sees(TITLE, /^30\./);
  });

  test("a held key does not change the address at every step", async (tab) => {
    await tab.open("#1-1");
    await tab.page.evaluate(async () => {
      const replace = history.replaceState.bind(history);
      window.changes = [];
      history.replaceState = (...given) =>
        window.changes.push([performance.now(), replace(...given)]);
      for (let step = 0; step < 20; step++) {
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        await new Promise(requestAnimationFrame);
      }
    });
    await tab.isAt(/^#1-21$/);
    const times = (await tab.page.evaluate("window.changes")).map(([time]) => time);
    assert.ok(times.every((time, index) => index === 0 || time - times[index - 1] > 300));
  });

  test("with a long name, all is in view and apart on a low screen and on a phone", async (tab) => {
    for (const viewport of [{ width: 1366, height: 600 }, PHONE]) {
      await tab.open("#3", viewport);
      await tab.sees(".player .name", `${AWKWARD_NAME}|White`);
      for (const part of [".board", ".graph", ".toolbar"]) {
        assert.ok((await tab.box(part)).bottom <= viewport.height, part);
      }
      await tab.open("#5", viewport);
      await tab.press("Totals over all games");
      const squeezed = await tab.page.$$eval(".totals :is(td, thead th)", (cells) => {
        const texts = cells.map((cell) => {
          const range = document.createRange();
          range.selectNodeContents(cell);
          return { cell, width: range.getBoundingClientRect().width };
        });
        return texts.filter(({ cell, width }) => width > cell.clientWidth - 2).length;
      });
      assert.equal(squeezed, 0);
      await tab.isAccessible();
    }
  });
});
