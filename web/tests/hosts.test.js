// What `host` promises the page, wherever the engine runs, and what each way of running it adds.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, startServer } from "./harness.js";
import { isKept, openHost, startSite } from "./static-host.js";

/** FFO problem 1, whose published answer is g8 with +18. */
const ENDING = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A page with empty storage that has opened the app from a server, both for the test's length. */
async function visit(t, server, on = browser) {
  const context = await on.createBrowserContext();
  t.after(() => Promise.all([context.close(), server.stop()]));
  const page = await context.newPage();
  await openHost(page, server.address);
  return page;
}

const hasStatus = (page, status) => page.waitForFunction(`host.status === "${status}"`);
const failureOf = (page, name) => page.evaluate(`host.run("${name}", {}).catch((it) => it.name)`);

/** Runs in the page. */
async function exercise(ending) {
  const position = { moves: ["f5"] };
  const solveUntilStopped = async (how) => {
    const [control, seen] = [new AbortController(), { events: 0 }];
    await new Promise((resolve) => {
      const onEvent = () => resolve(seen.events++);
      const options = { onEvent, [how]: control.signal };
      seen.end = host.run("solve", { position, top: 100 }, options).catch((error) => error.name);
    });
    // None of these may wait for the solve, which would take for ever.
    const { game } = await host.run("new_game", { xot: true });
    const [, , review] = await Promise.all([
      host.run("edit_game", { game }),
      host.run("add_games", { source: { text: "f5d6" } }),
      host.run("review", { games: [game], depth: 2, skip: 0 }),
    ]);
    control.abort();
    const events = seen.events;
    const solved = await host.run("solve", { position: { start: ending } });
    const end = await seen.end;
    return {
      end: end.kind ?? end,
      reviewed: review.games[0].review.moves.length,
      isQuiet: how === "stop" || seen.events === events,
      solved: `${solved.move} ${solved.score} ${solved.kind}`,
    };
  };
  return {
    stopped: await solveUntilStopped("stop"),
    abandoned: await solveUntilStopped("signal"),
    found: (await host.run("find_games", { position })).next.games,
    refusal: await host.run("solve", { position: { moves: ["a1"] } }).catch((error) => error.name),
  };
}

async function keepsItsPromises(page) {
  const both = { reviewed: 8, isQuiet: true, solved: "g8 18 exact" };
  assert.deepEqual(await page.evaluate(exercise, ENDING), {
    stopped: { end: "midgame", ...both },
    abandoned: { end: "AbortError", ...both },
    found: 2,
    refusal: "Refused",
  });
}

test("a page outlives its server, and gets the inputs once for each start", async (t) => {
  const first = await startServer(["--port", "0"]);
  const page = await visit(t, first);
  assert.ok(!page.url().includes("token"));
  await keepsItsPromises(page);
  await page.evaluate("host.addEventListener('reset', () => { window.wasReset = true; })");

  await first.stop();
  await hasStatus(page, "unreachable");
  await page.waitForFunction("window.wasReset");
  assert.equal(await failureOf(page, "new_game"), "Unreachable");

  const second = await startServer(["--port", new URL(first.address).port, "f5f6"]);
  t.after(second.stop);
  // Without the app, which would take the inputs for itself.
  const other = await page.browserContext().newPage();
  await other.goto(second.address.replace("/?", "/icon.svg?"));
  const inputs = `import("/host/index.js").then(({ host }) => host.inputs())`;
  assert.deepEqual(await other.evaluate(inputs), [{ name: "f5f6", source: { text: "f5f6" } }]);
  assert.deepEqual(await other.evaluate(inputs), []);
  await page.bringToFront();
  await hasStatus(page, "ready");
  assert.equal(await page.evaluate("host.run('new_game', {}).then((it) => it.is_over)"), false);
  assert.ok((await page.reload()).ok());
});

test("with two threads on the server, a review does not wait for another", async (t) => {
  const page = await visit(t, await startServer(["--port", "0"], ["--threads", "2"]));
  await hasStatus(page, "ready");
  const reviewed = await page.evaluate(async () => {
    const { games } = await host.run("read_games", { source: { text: "f5d6c3" } });
    host.run("review", { games, depth: 60 }).catch(() => {});
    return (await host.run("review", { games, depth: 2 })).games[0].review.moves.length;
  });
  assert.equal(reviewed, 3);
});

for (const name of ["chromium", "firefox"]) {
  test(`in ${name} the site works at once, and from then on offline with threads`, async (t) => {
    const own = name === "chromium" ? undefined : await launch(name);
    const site = await startSite();
    const page = await visit(t, site, own);
    t.after(() => own?.close());
    assert.equal(await page.evaluate("crossOriginIsolated"), false);
    await keepsItsPromises(page);
    await isKept(page);
    assert.equal(site.sent.filter((file) => file.startsWith("engine")).length, 1);

    site.stop();
    await openHost(page, `${site.address}?from=a-link`);
    assert.equal(await page.evaluate("crossOriginIsolated"), true);
    await keepsItsPromises(page);
  });
}

test("the rules work without the engine, whose download is tried again", async (t) => {
  let isDown = true;
  const site = await startSite((name, bytes) =>
    isDown && name.startsWith("engine") ? bytes.subarray(0, 1000) : bytes,
  );
  const page = await visit(t, site);
  await hasStatus(page, "unreachable");
  assert.equal(await page.evaluate("host.run('new_game', {}).then((it) => it.is_over)"), false);
  assert.equal(await failureOf(page, "list_openings"), "Unreachable");
  isDown = false;
  assert.ok(await page.evaluate("host.run('list_openings', {}).then((all) => all.length)"));

  await isKept(page);
  site.stop();
  await openHost(page, site.address);
  await hasStatus(page, "ready");
});

test("the site can be installed, and a new version takes the old one's place", async (t) => {
  let edit = (_name, bytes) => bytes;
  const site = await startSite((name, bytes) => edit(name, bytes));
  t.after(site.stop);
  // A private context cannot install anything.
  let page = await browser.newPage();
  await openHost(page, site.address);
  await isKept(page);
  await openHost(page, site.address);
  const devtools = await page.createCDPSession();
  assert.deepEqual(await devtools.send("Page.getInstallabilityErrors"), {
    installabilityErrors: [],
  });

  edit = (name, bytes) =>
    name === "service-worker.js"
      ? `${bytes}`.replace(/version:"/, "$&new")
      : name === "index.html"
        ? `${bytes}`.replace("<html", '<html data-new="yes"')
        : bytes;
  await page.evaluate("navigator.serviceWorker.ready.then((it) => void it.update())");
  await page.waitForFunction("navigator.serviceWorker.ready.then((it) => !!it.waiting)");
  for (let tries = 0; !(await page.$("html[data-new]")); tries++) {
    assert.ok(tries < 20);
    await page.close();
    page = await browser.newPage();
    await openHost(page, site.address);
  }
  await page.waitForFunction("caches.keys().then((names) => names.length === 1)");
  assert.equal(site.sent.filter((file) => file.startsWith("engine")).length, 1);
});
