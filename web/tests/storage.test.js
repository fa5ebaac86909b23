import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { appTests, startServer } from "./harness.js";

const test = appTests();
const VERSION_1 = readFileSync(new URL("data/version-1.json", import.meta.url), "utf8");

async function hasVersion1(tab) {
  await tab.open("#analyse");
  await tab.sees(".variation", "2 f4?! Rare");
  await tab.sees(".player .name", "Ada|Bo");
  assert.equal(await tab.page.evaluate("document.documentElement.dataset.theme"), "dark");
  await tab.press("Play");
  await tab.sees(".player", /^3 You to move 9:[1-4]\d\|3 Level 3 9:55$/);
  await tab.press("New game");
  await tab.sees("dialog :checked + span", "Outflank|White");
}

test("a database of version 1 opens whole", async (tab) => {
  await tab.page.goto(new URL("icon.svg", tab.address).href);
  await tab.page.evaluate(({ shelves }) => {
    const request = indexedDB.open("outflank", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("values");
      for (const [shelf, values] of Object.entries(shelves)) {
        for (const [key, value] of Object.entries(values)) store.put(value, [shelf, key]);
      }
    };
    return new Promise((resolve) =>
      request.addEventListener("success", () => resolve(request.result.close())),
    );
  }, JSON.parse(VERSION_1));
  await hasVersion1(tab);
});

test("a file of version 1 is imported once beside one's own games, and exported again", async (tab) => {
  await tab.open("#analyse?game=f5f6e6");
  for (const added of ["2 new games", "0 new games"]) {
    await tab.give(VERSION_1, "outflank.json");
    await tab.sees(".notice", `Imported, with ${added}.`);
  }
  await tab.isAccessible();
  await tab.press("Delete f5 f6 e6");
  await tab.sees(".games bdi", "Ada – Bo|You – Outflank level 3");
  const { shelves } = JSON.parse((await tab.download("Export all")).text);
  for (const [name, values] of Object.entries(JSON.parse(VERSION_1).shelves)) {
    assert.deepEqual(shelves[name], values);
  }
  await hasVersion1(tab);
});

test("a damaged or later file is refused whole", async (tab) => {
  await tab.open();
  for (const [text, message] of [
    [VERSION_1.slice(0, 300), /cut short/],
    [VERSION_1.replace('"version":1', '"version":2'), /needs a later Outflank/],
    [VERSION_1.replace('"parent":1,"move":"f6"', '"parent":2'), /damaged at games match001/],
  ]) {
    await tab.give(text, "outflank.json");
    await tab.sees(".notice", message);
  }
  await tab.keys("m");
  await tab.sees("dialog", /There are none yet/);
});

test("two tabs that change one game both keep their work", async (tab) => {
  await tab.open("#analyse?game=f5");
  await tab.isAt(/id=/);
  const second = await tab.another();
  await second.open(await tab.page.evaluate("location.hash"));
  // As in two windows side by side, neither is told that it has come into view.
  await tab.page.evaluate(() =>
    addEventListener("visibilitychange", (it) => it.stopPropagation(), true),
  );
  await second.play("d6");
  await second.isAt(/game=f5d6/);
  await tab.page.bringToFront();
  await tab.play("f6");
  await tab.sees(".notice", /Both versions/);
  await tab.keys("m");
  await tab.sees(".games bdi", "f5 f6|f5 d6");
  await tab.keys("Escape");

  // A tab that comes into view takes over what the other has done, and no copy is needed.
  await tab.open(await second.page.evaluate("location.hash"));
  await tab.play("c3");
  await tab.isAt(/game=f5d6c3/);
  await second.page.bringToFront();
  await second.sees(".move", "1 f5|2 d6|3 c3");
});

test("a game outlives its tab and its server", async (tab) => {
  let server = await startServer();
  try {
    tab.address = server.address;
    const first = await tab.another();
    await first.open();
    await first.play("f5");
    await first.isAt(/game=f5&/);
    await first.page.close();
    await tab.open();
    await tab.hasDiscs(3, 3);
    await tab.press("Analyse");
    await tab.sees(".label", /./);

    await server.stop();
    await tab.sees(".banner", /Outflank is not running/);
    await tab.page.type("textarea", "Typed with no server");
    await tab.keys("Escape", "m");
    await tab.sees(".games li:nth-child(2) bdi", /^You/);
    server = await startServer(["--port", new URL(tab.address).port]);
    tab.address = server.address;
    await tab.open("#analyse");
    await tab.sees(".comment", "Typed with no server");
  } finally {
    await server.stop();
  }
});

test("where nothing can be stored, the app says so and works on", async (tab) => {
  await tab.page.evaluateOnNewDocument(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  });
  await tab.open("#analyse");
  await tab.play("f5", "d6");
  await tab.sees(".notice", "This browser cannot keep your work: its storage is not available.");
  await tab.isAt(/game=f5d6$/);
});
