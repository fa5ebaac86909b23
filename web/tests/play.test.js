import assert from "node:assert/strict";
import { BEST_PLAY, ENDING } from "./games.js";
import { appTests, PHONE } from "./harness.js";

const test = appTests();

/** Starts a game from the dialog. `fields` are its lists, by label. */
async function start(tab, choices, fields = {}) {
  await tab.press("New game");
  for (const choice of choices) await tab.press(choice);
  for (const [label, option] of Object.entries(fields)) await tab.fill(label, option);
  await tab.press("Start");
  await tab.sees("dialog", "");
}

test("a newcomer on a phone reads the rules, errs, moves, asks for a hint and takes back", async (tab) => {
  await tab.open("", PHONE);
  await tab.isAccessible();
  await tab.press("How to play");
  await tab.sees("dialog", /Black plays e6, and traps .* pass/i);
  await tab.isAccessible();
  await tab.press("Got it");
  await tab.page.tap("[data-square=a1]");
  await tab.sees(".status", /a1 is not a legal move/);
  await tab.page.tap("[data-square=f5]");
  await tab.sees(
    ".spoken",
    /^White played (d6|f4|f6)\. Black 3, White 3\. Black to move\. Legal moves: \w\d, /,
  );
  await tab.press("Hint");
  await tab.sees(".status", /Try \w\d/);
  assert.equal((await tab.squares(".legal:has(.hint)")).length, 1);
  await tab.press("Take back");
  await tab.hasDiscs(2, 2);
  await tab.sees(".move", "");
});

test("the keyboard alone starts a game, plays it and looks back", async (tab) => {
  await tab.open();
  await tab.keys("n");
  await tab.isAccessible();
  await tab.page.focus("[name=Opponent]:checked");
  await tab.keys("ArrowRight", "Enter");
  await tab.sees(".status h2", "Black to move");
  await tab.keys("f", "5");
  await tab.hasDiscs(4, 1);
  while (!(await tab.page.$("[data-square]:focus"))) await tab.keys("Tab");
  await tab.keys("ArrowDown", "ArrowDown", "Enter");
  await tab.sees(".move", "1 f5|2 d6");
  await tab.keys("Tab", "ArrowLeft");
  await tab.sees(".status h2", "The board after move 1");
  await tab.hasDiscs(4, 1);
  await tab.keys("u");
  await tab.sees(".status h2", "White to move");
});

test("Outflank opens as Black, from every kind of start", async (tab) => {
  await tab.open();
  for (const [name, discs] of [
    ["Handicap: Black has 3", 8],
    ["Random", 13],
    ["Mirrored", 5],
    ["Reversi", 1],
    ["Annexation", 1],
  ]) {
    await start(tab, ["White"], { "Start from": name, Strength: "Level 2" });
    await tab.until(async () => assert.equal((await tab.squares(":has(.disc)")).length, discs));
    await tab.sees(".status h2", "Your move");
  }
  assert.equal((await tab.squares("")).length, 64);
  assert.equal((await tab.squares("[data-square=d10]")).length, 1);
  await tab.sees(".player", "1 Level 2 31 left|0 You 32 left to move");
  await tab.isAccessible();
  // A game in which the person made no move gives way to the next.
  await tab.keys("m");
  await tab.sees(".games bdi", "Outflank level 2 – You");
});

test("a game is played to its end through a pass, and then reviewed", async (tab) => {
  await tab.open(`#analyse?game=${ENDING}`);
  await tab.press("More for this game");
  await tab.press("Play from this position");
  await tab.press("A friend");
  await tab.press("Start");
  await tab.sees(".status h2", "Black to move");
  const moves = BEST_PLAY.match(/../g);
  await tab.play(...moves.slice(0, 3));
  await tab.sees(".status", /White has no move, and passes/);
  await tab.play(...moves.slice(3));
  await tab.sees(".status h2", "Black wins by 2");
  await tab.press("Review the game");
  await tab.sees(".step-head", /./);
  await tab.isAt(new RegExp(`^#review\\?game=${ENDING}${BEST_PLAY}`));
});

test("a clock runs, waits while the game is not on show, and falls", async (tab) => {
  await tab.open();
  const skip = (seconds) =>
    tab.page.evaluate((seconds) => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 1000 * seconds;
    }, seconds);
  await start(tab, ["A friend"], { Clock: "5 minutes", "Added each move": "30" });
  await tab.play("f5");
  await tab.hasDiscs(4, 1);
  await skip(60);
  await tab.sees(".clock", /^5:00\|(4:00|3:[345]\d)$/);
  await tab.press("Analyse");
  await skip(600);
  await tab.press("Play");
  await tab.play("d6");
  await tab.sees(".white .clock", /^4:[0-3]\d$/);
  await skip(301);
  await tab.sees(".status h2", "White wins on time");
  await tab.page.reload();
  await tab.sees(".black .clock", "0.0");
});

test("a resignation can be undone, and analysis leaves the game as it is", async (tab) => {
  await tab.open();
  await start(tab, ["A friend"]);
  await tab.play("f5", "d6");
  await tab.press("Resign");
  await tab.sees(".status h2", "Black resigned");
  await tab.press("Undo");
  await tab.sees(".status h2", "Black to move");
  await tab.press("Analyse");
  await tab.play("c3");
  await tab.hasDiscs(5, 2);
  await tab.open("#play");
  await tab.sees(".move", "1 f5|2 d6");
});
