import assert from "node:assert/strict";
import { ENDING } from "./games.js";
import { appTests, PHONE } from "./harness.js";

const test = appTests();

/** The position of move 53 as the start, so that a review is all exact and takes no time. */
async function openEnding(tab, viewport) {
  await tab.open(`#analyse?game=${ENDING}`, viewport);
  await tab.press("More for this game");
  await tab.press("Set up a position");
  await tab.press("Analyse it");
  await tab.sees(".move", "");
  await tab.play("b2", "a1");
  await tab.sees(".move", "1 b2|2 a1");
  await tab.press("Review");
  await tab.sees(".step-head", "1. Black plays b2 mistake, decides");
}

test("a mistake is tried again with the answer hidden", async (tab) => {
  await openEnding(tab, PHONE);
  await tab.isAccessible();
  await tab.press("Retry as Black");
  await tab.sees(".retry h2", "Find a better move for Black");
  await tab.play("c1");
  await tab.sees(".verdict", "No, c1 loses 4 discs. Try another.");
  assert.doesNotMatch(await tab.text("main"), /b3/);
  assert.deepEqual(await tab.squares(":has(.ring)"), ["b2", "c1"]);
  await tab.isAccessible();
  await tab.play("b3");
  await tab.sees(".verdict", "Yes, b3 is best.");
  await tab.press("Done");
  await tab.sees(".step-head", /^1\. Black/);
});

test("a line is kept over a reload, and taken to Analyse", async (tab) => {
  await openEnding(tab);
  await tab.keys("b", "ArrowRight");
  await tab.isAt(/move=1b2$/);
  await tab.page.reload();
  await tab.sees(".step-head h2", "Better line: 2. a3");
  await tab.press("Analyse here");
  await tab.sees(".variation", "1 b3 2 a3");
  await tab.sees(".move.key-move", "1 b2?");
});

test("the notes are written into a copy of the game", async (tab) => {
  await openEnding(tab);
  await tab.press("Write the notes into the game");
  await tab.sees(".comment", /Black's b2 \(-6\) loses 8 discs/);
  await tab.sees(".variation", /^1 b3 /);
});

test("a missed win becomes a puzzle", async (tab) => {
  await openEnding(tab);
  await tab.press("Practise the missed wins");
  await tab.isAt(/^#practise/);
  await tab.play("b3");
  await tab.sees(".verdict", /^Right/);
});

test("a whole game's results come in from its end, and it can be stopped", async (tab) => {
  await tab.open("#review");
  await tab.sees(".welcome h2", "Review a game");
  await tab.isAccessible();
  await tab.give(`${ENDING}b2`);
  await tab.sees(".summary", /Decided at move 53: b2 lost 8 discs/);
  await tab.press("Review deeper");
  await tab.page.waitForSelector("progress[value]:not([value='0'])");
  await tab.sees(".mistakes li:last-child", /53\. b2\?/);
  await tab.press("Stop");
  await tab.sees(".summary", /Decided at move 53/);
});
