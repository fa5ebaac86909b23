import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { appTests, PHONE } from "./harness.js";

const test = appTests();
const STORED = readFileSync(new URL("data/practice-1.json", import.meta.url), "utf8");

async function addRepertoire(tab, colour, moves) {
  await tab.press("Add a repertoire");
  await tab.press(colour);
  await tab.fill("An opening's name", moves);
  await tab.keys("Enter");
  await tab.sees(".practise", new RegExp(`${moves} 1 new`));
}

test("what version 1 stored is practised, and a miss is due until it is put right", async (tab) => {
  await tab.open("", PHONE);
  await tab.give(STORED, "outflank.json");
  await tab.sees(".notice", /./);
  await tab.open("#practise", PHONE);
  await tab.sees(
    ".practise li:has(> .button) .grow",
    "Missed in my games 1 new.|First move 1 due.",
  );
  await tab.isAccessible();

  await tab.press("Missed in my games");
  await tab.play("b2");
  await tab.sees(".verdict", "No: b2 scores -6. The best move is b3 (+2).");
  assert.deepEqual(await tab.squares(":has(.ring.good)"), ["b3"]);
  await tab.sees(".exercise", /Position 1.*What b3 does/);
  await tab.isAccessible();
  await tab.press("Next");
  await tab.press("Back to Practise");
  await tab.press("Missed in my games 1 due");
  await tab.play("b3");
  await tab.sees(".verdict", /^Right/);
  await tab.press("Next");
  await tab.page.reload();
  await tab.sees(".welcome h2", "Nothing is due");
  await tab.press("Ask me everything");
  await tab.sees(".exercise", /Position 1/);
});

test("a drill is done by keyboard, in a mirror, while a second tab does another", async (tab) => {
  await tab.open("#practise");
  await addRepertoire(tab, "Black", "f5d6c3");
  await addRepertoire(tab, "White", "f5f6");
  await tab.press("f5d6c3");
  await tab.sees(".exercise", /Your move/);
  const second = await tab.another();
  await second.open("#practise");
  await second.press("f5f6");
  await second.play("f6");
  await second.sees(".exercise", /You know that line/);

  await tab.page.bringToFront();
  await tab.keys("d", "3");
  await tab.sees(".exercise", /Outflank plays c5\. Your move/);
  await tab.keys("f", "6");
  await tab.sees(".exercise", /You know that line/);
  await tab.keys("ArrowRight");
  await tab.sees(".welcome", /Lines known: 1 of 1. Mistakes: 0/);
  await tab.keys("Enter");
  await tab.sees(".practise", /f5d6c3 Nothing is due.* f5f6 Nothing is due/);
});

test("a newcomer gets puzzles that are made up, and lines from the book", async (tab) => {
  await tab.open("#practise", PHONE);
  await tab.press("Add puzzles");
  await tab.isAccessible();
  await tab.press("Make 10 puzzles");
  await tab.press("Show");
  await tab.sees(".exercise", /The best move is \w+ \(\+\d+\)/);
  await tab.press("Done");
  await tab.sees(".practise", /Endings 1 due, 9 new/);
  await tab.press("More for Endings");
  await tab.press("Remove");
  await tab.press("Undo");
  await tab.sees(".practise", /Endings 1 due, 9 new/);
  await tab.press("The book, as White");
  await tab.sees(".exercise", /Outflank plays \w+\. Your move, as White/);
});

test("a repertoire is checked, and the reply that it lacks is added", async (tab) => {
  await tab.open("#practise", PHONE);
  await addRepertoire(tab, "White", "e6f4e3f6g5d6e7f5");
  await tab.give("e6f4c3\n\nf5d6c3\n\ne6f4e3\n", "club.txt");
  await tab.press("Use as the base");
  await tab.sees(".base-files", /club.txt 3 games/);
  await tab.press("Close");
  await tab.press("More for e6");
  await tab.press("Check the lines");
  await tab.sees(".example", /White's f5 \(-64\).*No answer to c3.* in 67% of 3 games/);
  await tab.isAccessible();
  await tab.press("Add");
  await tab.sees(".example", /Added/);
  await tab.press("Done");
  await tab.sees(".practise", /2 new/);
});

test("the person's own games show the mistake that recurs", async (tab) => {
  const moves = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"];
  const nodes = [{}, ...moves.map((move, parent) => ({ parent, move }))];
  const [{ games }] = Object.values(JSON.parse(STORED).shelves.repertoires);
  const lost = (name, changed) => {
    const [black, result] = [
      { ...games[0].black, name },
      { margin: 64, ending: "played" },
    ];
    const game = { ...games[0], black, result, nodes, current: 9, end: 9 };
    return [name, { revision: name, changed, match: { side: "white" }, game }];
  };
  const shelves = { games: Object.fromEntries(["a", "b", "c", "d"].map(lost)) };
  await tab.open("", PHONE);
  await tab.give(JSON.stringify({ ...JSON.parse(STORED), shelves }), "outflank.json");
  await tab.sees(".notice", /./);
  await tab.open("#practise", PHONE);
  await tab.press("Review my last 4 games");
  await tab.sees(".trends", /No change beyond chance.*Overlooking a wipe-out 4 moves in 4 games/);
  await tab.press("Overlooking");
  await tab.isAt(/^#analyse.*at=7/);
});
