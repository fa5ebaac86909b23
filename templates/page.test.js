// The page in headless Chromium, opened from a file as a user opens it.
// OUTFLANK names the program, and CHROMIUM the browser if it is not on the path as `chromium`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** At move 53 Black has b3 +2 and plays b2 -6. Moves 51 and 52 lose nothing. */
const MOVES =
  "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b2";
const AWKWARD_NAME = `</script><b id="bold">O'Hara & ${"son".repeat(30)}`;

const folder = mkdtempSync(join(tmpdir(), "outflank-"));
const file = join(folder, "review.html");
const games = `${MOVES}\n\n(;GM[Othello]PB[${AWKWARD_NAME}]PW[Ada]B[f5]W[d6];)\n`;
const options = ["--skip", "50", "--depth", "2", "--hash", "4", "--html", file];
execFileSync(process.env.OUTFLANK ?? "../target/debug/outflank", ["review", "-", ...options], {
  input: games,
});

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? `${execFileSync("which", ["chromium"])}`.trim(),
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs `check` on the page, and fails if the page reports an error or asks for anything more.
 * @param {string} name
 * @param {number} width
 * @param {(page: import("playwright-core").Page) => Promise<void>} check
 */
function onPage(name, width, check) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width, height: 800 }, offline: true });
    const address = pathToFileURL(file).href;
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url() === address || faults.push(request.url()));
    await page.goto(address);
    await check(page);
    assert.deepEqual(faults, []);
  });
}

/**
 * @param {import("playwright-core").Page} page
 * @param {RegExp} heading
 */
async function expectStep(page, heading) {
  assert.match(await page.locator(".step:visible h2").innerText(), heading);
}

/**
 * The squares on show that hold a match for `selector`.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 * @returns {Promise<string>}
 */
function squares(page, selector) {
  const found = page.locator(`.square:visible:has(${selector})`);
  return found.evaluateAll((cells) => cells.map((cell) => cell.getAttribute("title")).join(" "));
}

onPage("it opens at the deciding move, with the better one marked", 1200, async (page) => {
  await expectStep(page, /^53\. Black plays b2 mistake, decides/);
  assert.equal(await squares(page, ".played"), "b2");
  assert.equal(await squares(page, ".better"), "b3");
  assert.match(await page.locator(".step:visible").innerText(), /Loss: 8 \(exact\).*X-square/s);
});

onPage("keys step through the game and stop at its ends", 1200, async (page) => {
  for (const key of ["Home", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await squares(page, ".black:not(.played)"), "e4 d5");
  await page.keyboard.press("ArrowRight");
  assert.equal(await squares(page, ".black"), "e4 d5 e5 e6");
  await page.keyboard.press("ArrowDown");
  await expectStep(page, /^53\./);
  for (const key of ["End", "ArrowRight"]) await page.keyboard.press(key);
  await expectStep(page, /^Last position/);
});

onPage("on a phone, everything is reached by a tap", 360, async (page) => {
  await page.getByRole("button", { name: "Previous move" }).click();
  await expectStep(page, /^52\./);
  await page.locator(".square:visible[title=a7]").click();
  await expectStep(page, /^53\./);
  await page.locator(".graph:visible").click({ position: { x: 1, y: 50 } });
  await expectStep(page, /^1\./);
  await page.locator(".moves:visible button").nth(9).click();
  await page.reload();
  await expectStep(page, /^10\. White plays f2/);
  await page.locator(".mistakes:visible button").click();
  await expectStep(page, /^53\./);
});

onPage("a name stays text, and does not widen a phone's page", 360, async (page) => {
  await page.selectOption("select", { index: 1 });
  await page.locator("summary").click();
  assert.equal(await page.locator("h1:visible bdi").first().textContent(), AWKWARD_NAME);
  assert.equal(await page.locator("#bold").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
