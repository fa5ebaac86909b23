import assert from "node:assert/strict";
import { AWKWARD_NAME } from "./games.js";
import { appTests, PHONE, startServer } from "./harness.js";
import { startSite } from "./static-host.js";

const test = appTests();
const ggf = (black, moves) => `(;GM[Othello]PB[${black}]PW[Bo]${moves};)\n`;

test("a game is pasted anywhere, and saved in each format so that it opens again", async (tab) => {
  await tab.open();
  await tab.give('[Black "Ada"]\n[White "Bo"]\n\n1. F5 d6 {Usual} (1... f6) 2. c3 *');
  await tab.sees(".moves-panel .moves:not(.variation)", "1 f5 2 d6 Usual 2 f6 3 c3");
  const files = [];
  await tab.press("Save");
  await tab.isAccessible();
  for (const format of ["PGN", "SGF", "GGF", "Transcript", "OBF"]) {
    await tab.fill("Format", format);
    files.push(await tab.download("Download"));
  }
  assert.equal(
    `${files.map(({ name }) => name)}`,
    "Ada-Bo.pgn,Ada-Bo.sgf,Ada-Bo.ggf,Ada-Bo.txt,Ada-Bo.obf",
  );
  for (const { name, text } of files) {
    await tab.give("f5");
    await tab.hasDiscs(4, 1);
    await tab.give(text, name);
    await tab.hasDiscs(5, 2);
    await tab.sees(".comment", /pgn|sgf/.test(name) ? "Usual" : "");
  }
});

test("a file of many games is listed, searched and reviewed, and names stay text", async (tab) => {
  await tab.open("", PHONE);
  const games = Array.from({ length: 9 }, (_, index) => ggf(`Zoë x${index}`, "B[f5]W[d6]"));
  await tab.give([ggf(AWKWARD_NAME, "B[f5]"), ...games, ggf("Cy", "B[a1]")].join(""), "club.ggf");
  await tab.sees("dialog .bad", /^club\.ggf: .*a1/);
  await tab.sees("dialog h3", "10 games");
  await tab.sees(".games li:first-child bdi", `${AWKWARD_NAME} – Bo`);
  await tab.fill("Search", "zoe X7");
  await tab.press("Review the 1 game");
  await tab.press("Each player's totals");
  await tab.sees(".totals .name", "Zoë x7 1 game|Bo 1 game");
  await tab.isAccessible();
  await tab.press("Zoë x7");
  await tab.sees(".player .name", "Zoë x7|Bo");
  await tab.page.reload();
  await tab.press("Menu");
  await tab.press("Open a game");
  await tab.sees("dialog h3", "10 games");
});

test("a copied link opens the same place, and several files open together", async (tab) => {
  await tab.open("#analyse?start=reversi&game=d4d5e4e5&white=Bo&at=2");
  await tab.page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
  });
  await tab.press("Save");
  await tab.press("Copy link");
  const link = await tab.page.evaluate("window.copied");
  assert.doesNotMatch(link, /token|id=/);
  await tab.open("#play");
  await tab.give(link);
  await tab.sees(".player", "1 Black 31 left to move|1 Bo 31 left");

  await tab.page.evaluate(() => {
    const files = [
      new File(["f5d6"], "a.txt"),
      new File(["f5f5"], "b.txt"),
      new File([`X${"O-".padEnd(63, "-")} X`], "c.obf"),
    ];
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { files, getData: () => "" } }));
  });
  await tab.sees("dialog .bad", /^b\.txt.*f5 is occupied/);
  await tab.sees(".games li", "f5 d6 No. 1 · 2 moves|62 empty squares, Black to move No. 2");
});

test("the reader's questions are answered in the dialog, with no word of options", async (tab) => {
  await tab.open();
  await tab.press("Open");
  await tab.fill("Paste", `${"0 ".repeat(27)}2 1 ${"0 ".repeat(6)}1 2 ${"0 ".repeat(27)}`);
  await tab.keys("Enter");
  await tab.sees("dialog .bad", /different meanings: choose below$/);
  await tab.fill("What do the numbers mean?", "0 is empty, 1 is Black, 2");
  await tab.until(async () =>
    assert.deepEqual(await tab.squares(".legal"), ["c4", "d3", "e6", "f5"]),
  );
  await tab.sees("dialog", "");

  await tab.give("no game here");
  await tab.sees("dialog .bad", /is not a game, a board or the name of an opening/);
  await tab.give("", "empty.txt");
  await tab.sees("dialog .bad", /no game/);

  // Иван in Windows-1251.
  const [before, after] = ggf("#", "B[f5]")
    .split("#")
    .map((text) => [...Buffer.from(text)]);
  await tab.give([...before, 0xc8, 0xe2, 0xe0, 0xed, ...after], "old.ggf");
  await tab.fill("Which alphabet", "Cyrillic");
  await tab.sees(".player .name", "Иван|Bo");
});

test("what the program was started with is opened, and is still there after a reload", async (tab) => {
  const server = await startServer(["--port", "0", "f5d6c3"]);
  try {
    tab.address = server.address;
    await tab.open();
    await tab.sees(".moves-panel .move", "1 f5|2 d6|3 c3");
    await tab.open("#analyse");
    await tab.hasDiscs(5, 2);
  } finally {
    await server.stop();
  }
});

test("on the site, a link of moves works before the engine has come", async (tab) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const site = await startSite((name, bytes) =>
    name.startsWith("engine") ? held.then(() => bytes) : bytes,
  );
  try {
    tab.address = site.address;
    await tab.open("#analyse?game=f5d6c3&at=1");
    await tab.sees(".engine", /Downloading the engine/);
    await tab.play("f6");
    await tab.sees(".variation", "2 f6");
    release();
    await tab.until(async () =>
      assert.deepEqual(await tab.squares(":has(.label)"), ["c4", "d3", "e6", "f7"]),
    );
  } finally {
    site.stop();
  }
});
