import assert from "node:assert/strict";
import { BEST_PLAY, ENDING } from "./games.js";
import { appTests, PHONE } from "./harness.js";

const test = appTests();

test("every legal square gets its proved score, and a line is played by pressing it", async (tab) => {
  await tab.open(`#analyse?game=${ENDING}`);
  await tab.sees(".label", "−4 proved|−2 proved|−6 proved|0 proved|+2 proved");
  assert.deepEqual(await tab.squares(":has(.best)"), ["b3"]);
  await tab.sees(".engine-head", /Black \+2 Proved$/);
  await tab.isAccessible();
  await tab.page.click(".engine li:first-child button:last-of-type");
  await tab.hasDiscs(33, 31);
  await tab.isAt(new RegExp(`game=${ENDING}${BEST_PLAY}&`));
  await tab.keys("Home", "l");
  await tab.sees(".engine h2", "Scores are off");
  await tab.sees(".label", "");
});

test("the book names the opening, and the graph covers the whole game", async (tab) => {
  await tab.open(`#analyse?game=${ENDING}&at=2`, PHONE);
  await tab.sees(".opening-name", "Diagonal");
  await tab.press("Book");
  await tab.sees(".book", /\w\d/);
  await tab.isAccessible();
  const outline = () => tab.page.$eval(".graph .area", (it) => it.style.clipPath.split(",").length);
  await tab.until(async () => assert.ok((await outline()) > 53));
  const { right, top } = await tab.box(".graph");
  await tab.page.touchscreen.tap(right - 3, top + 20);
  await tab.hasDiscs(14, 42);
});

test("Why sets the last move beside the best, and lights the squares of a reason", async (tab) => {
  await tab.open(`#analyse?game=${ENDING}b2`);
  await tab.press("Why");
  await tab.sees(".panel", /53\. b2 mistake It loses 8 discs \(proved\).*Better: b3 \+2/);
  await tab.press("Lets White take the corner a1");
  assert.deepEqual(await tab.squares(".lit"), ["a1"]);
  await tab.page.click(".better .line button");
  await tab.sees(".panel h3", "53. b3 best");
});

test("variations are made, commented on, promoted, deleted and restored", async (tab) => {
  await tab.open("#analyse?game=f5d6c3&at=1");
  await tab.play("f6", "e6");
  await tab.sees(".variation", "2 f6 3 e6");
  await tab.page.type("[aria-label='Comment on e6']", "<i>Sharp</i> f5");
  await tab.page.select("[aria-label=Mark]", "interesting");
  await tab.keys("Escape");
  await tab.sees(".variation", "2 f6 3 e6!? <i>Sharp</i> f5");
  await tab.isAt(/game=f5d6c3&.*line=f5f6e6$/);
  await tab.isAccessible();
  await tab.keys("ArrowLeft", "ArrowUp");
  await tab.sees(".move[aria-current]", "2 d6");
  await tab.keys("ArrowDown");
  await tab.press("Make this the main line");
  await tab.sees(".variation", "2 d6 3 c3");
  await tab.press("Delete from this move on");
  await tab.sees(".move", "1 f5|2 d6|3 c3");
  await tab.press("Undo");
  await tab.sees(".comment", "<i>Sharp</i> f5");
  await tab.open("#analyse");
  await tab.sees(".moves-panel > .scrolls", /1 f5 2 f6 2 d6 3 c3 3 e6!\? <i>Sharp<\/i> f5$/);
});

test("an address gives the game, its players and the place in a variation", async (tab) => {
  await tab.open("#analyse?game=f5d6c3&black=Ada&line=f5f6e6f4&at=3");
  await tab.sees(".move[aria-current]", "3 e6");
  await tab.sees(".variation", "2 f6 3 e6 4 f4");
  await tab.sees(".name", "Ada|White");
  await tab.keys("Escape");
  await tab.sees(".move[aria-current]", "2 d6");
  await tab.play("c5");
  await tab.isAt(/line=f5d6c5/);
  await tab.page.evaluate("history.back()");
  await tab.sees(".move[aria-current]", "2 d6");

  await tab.open("#analyse?start=annexation&game=e5f5e6f6g5");
  await tab.hasDiscs(4, 1);
  await tab.open("#analyse?game=f5d6&line=f5f4a1e3");
  await tab.sees(".notice", /illegal move/);
  await tab.sees(".variation", "2 f4");
  await tab.open("#analyse?game=Tiger");
  await tab.sees(".opening-name", "Tiger");
  await tab.page.evaluate("location.hash = '#analyse?game=f5f5&line=f5f4'");
  await tab.sees(".notice", /cannot be opened: .*move 2: f5 is occupied/);
  await tab.sees(".variation", "");
});

test("a position is set up, survives a reload, and is analysed on a turned board", async (tab) => {
  await tab.open("#analyse", PHONE);
  await tab.press("More for this game");
  await tab.press("Set up a position");
  await tab.press("Clear");
  await tab.page.tap("[data-square=a1]");
  await tab.press("White");
  await tab.page.tap("[data-square=b1]");
  await tab.isAt(/board=XO-{62}\+X/);
  await tab.page.reload();
  await tab.hasDiscs(1, 1);
  await tab.isAccessible();
  await tab.press("Analyse it");
  await tab.sees(".label", "+64 proved");
  await tab.press("Turn the board");
  await tab.sees(".letters", "8 7 6 5 4 3 2 1");
  assert.deepEqual(await tab.squares(":is(.rank:first-child > :last-child)"), ["a1"]);
  await tab.play("c1");
  await tab.sees(".engine-head", /Black \+64 The game is over/);
});
