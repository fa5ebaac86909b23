import assert from "node:assert/strict";
import { AWKWARD_NAME } from "./games.js";
import { appTests, PHONE, startServer } from "./harness.js";

const test = appTests();
/** White's last move lets Black take every disc. */
const WIPED_OUT = "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]";
const ggf = (black, white, year, moves) => {
  return `(;GM[Othello]PB[${black}]PW[${white}]DT[${year}]${moves};)\n`;
};
const BASE = [
  ...[2020, 2021, 2022, 2023].map((year) => ggf(AWKWARD_NAME, "Byron Zoë", year, WIPED_OUT)),
  ggf("Byron Cy", "Byron Zoë", 2019, "RE[-2:s]B[f5]W[f6]"),
  ggf("Rex (roe)", "Byron Cy", 2018, "RE[+8:s]B[d3]W[c5]"),
].join("");

async function addBase(tab, hash) {
  await tab.open(hash, PHONE);
  await tab.give(BASE, "club.ggf");
  await tab.press("Use as the base");
  await tab.sees(".base-files", /club.ggf 6 games/);
  await tab.isAccessible();
  await tab.press("Close");
}

test("the base shows what was played, is filtered, and outlives a reload", async (tab) => {
  await addBase(tab, "#analyse?game=f5");
  await tab.page.reload();
  await tab.press("Games");
  await tab.sees(".played b", "d6|f6");
  await tab.sees(".played .unseen", /5 games, White won 0, drew 0 and lost 5/);
  await tab.isAccessible();

  await tab.press("Filter");
  await tab.fill("Player", "byron");
  await tab.press("Leave out programs");
  await tab.press("Show the games");
  await tab.sees(".name-field .button", "Byron Zoë|Byron Cy");
  await tab.isAccessible();
  await tab.press("Byron Cy");
  await tab.sees(".base-panel", /Byron Cy, in 1 game: 0 won, 0 drawn, 1 lost/);
  await tab.press("Remove the filter");

  await tab.sees(".games li:first-child", /Byron Zoë Black \+64 · 2023 d6/);
  await tab.press("</script>");
  await tab.sees(".player .name", `${AWKWARD_NAME}|Byron Zoë`);
  await tab.isAt(/game=f5d6c5f6e7f4g5e6e3.*at=1/);
  await tab.press("Base: 6 games");
  await tab.press("Remove club.ggf");
  await tab.sees("dialog", /Add a base of games/);
});

test("a player is scouted, drilled against and played", async (tab) => {
  await addBase(tab, "#scout");
  await tab.sees(".name-field .button", /^Byron Zoë\|.*\|Byron Cy$/);
  await tab.fill("Player", "ZOE byron");
  await tab.keys("Enter");
  await tab.sees(".example:first-child", /e6 as White.*in 4 of 4 games, last in 2023.*Answer e3/);
  await tab.isAccessible();
  await tab.page.reload();
  await tab.press("Openings");
  await tab.sees(".openings tbody b", "f5|d6 c5 f6 e7 f4 g5 e6 e3");
  await tab.isAccessible();
  await tab.press("Phases");
  await tab.sees(".panel", /Opening.*Byron Zoë.*The base/);
  await tab.press("Trend");
  await tab.sees(".trends", /2019 to 2020.*Overlooking a wipe-out 4 moves in 4 games/);
  await tab.isAccessible();

  await tab.press("Learn the answers");
  assert.match((await tab.download("Save as PGN")).text, /\[Black "Repertoire"\].*e6\?/s);
  await tab.press("Drill");
  await tab.sees(".exercise", /Against Byron Zoë.*Your move, as Black/);

  await tab.page.goBack();
  await tab.press("Play their openings");
  await tab.press("Start");
  await tab.sees(".player .name", "You|Outflank as Byron Zoë");
  await tab.play("d3");
  await tab.isAt(/game=d3c[35]/);
});

test("the base comes back after the server has stopped", async (tab) => {
  let server = await startServer();
  try {
    tab.address = server.address;
    await addBase(tab, "#analyse?game=f5");
    await tab.press("Games");
    await tab.sees(".played b", "d6|f6");
    await server.stop();
    await tab.sees(".panel", /The base cannot be read/);
    server = await startServer(["--port", new URL(tab.address).port]);
    const second = await tab.another();
    await second.page.goto(server.address);
    await tab.page.bringToFront();
    await tab.sees(".played b", "d6|f6");
  } finally {
    await server.stop();
  }
});
