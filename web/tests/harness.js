// Starts the app and a browser for a test, and works the page as a person would.
//
// OUTFLANK names the program, and OUTFLANK_SITE a folder that web/build has written. CHROMIUM and
// FIREFOX name browsers that are not on the path. PATIENCE_MS is how long to wait for anything.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const PROGRAM =
  process.env.OUTFLANK ?? fileURLToPath(new URL("../../target/debug/outflank", import.meta.url));
export const DESKTOP = { width: 1280, height: 760 };
export const PHONE = { width: 360, height: 664, hasTouch: true, isMobile: true };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 20_000);

/** Runs `outflank app`. */
export async function startServer(
  args = ["--port", "0"],
  engine = ["--threads", "1", "--hash", "16"],
) {
  const all = ["app", "--no-open", ...engine, ...args];
  const server = spawn(PROGRAM, all, { stdio: ["ignore", "pipe", "ignore"] });
  const exit = once(server, "exit");
  const failure = exit.then(() => assert.fail("outflank app has ended"));
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), failure]);
  return { address, stop: () => server.kill() && exit };
}

export function launch(name = "chromium", options = {}) {
  const find = (programs) => execSync(programs.map((it) => `command -v ${it}`).join(" || "));
  if (name === "firefox") {
    const executablePath = process.env.FIREFOX ?? `${find(["firefox-esr", "firefox"])}`.trim();
    return puppeteer.launch({ browser: "firefox", executablePath });
  }
  const executablePath = process.env.CHROMIUM ?? `${find(["chromium"])}`.trim();
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({ executablePath, args: ["--disable-gpu", ...asRoot], ...options });
}

/**
 * Gives a function like `test`, whose tests each get a `Tab` with empty storage. A test also fails
 * if the page throws an error.
 */
export function appTests({ browser: name = "chromium", serve = startServer } = {}) {
  let [server, browser] = [];
  before(async () => {
    [server, browser] = await Promise.all([serve(), launch(name)]);
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));
  return (title, check) =>
    test(title, async () => {
      const context = await browser.createBrowserContext();
      const tab = await Tab.create(context, server.address);
      try {
        await check(tab);
        assert.deepEqual(tab.faults, []);
      } finally {
        await context.close();
      }
    });
}

export class Tab {
  static async create(context, address, faults = []) {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(`${error}`));
    return Object.assign(new Tab(), { context, address, page, faults });
  }

  /** A second tab with the same storage. */
  another() {
    return Tab.create(this.context, this.address, this.faults);
  }

  /** Loads the page anew. */
  async open(hash = "", viewport = DESKTOP) {
    await this.page.goto("about:blank");
    await this.page.setViewport(viewport);
    await this.page.goto(this.address + hash);
    await this.page.waitForSelector("main > :not(h1, .waiting)");
  }

  /** Tries `check` until it passes. */
  async until(check) {
    for (const end = Date.now() + PATIENCE_MS; ; ) {
      try {
        return await check();
      } catch (error) {
        if (Date.now() > end) throw error;
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
    }
  }

  /** The text of all that matches and can be seen, with `|` between. */
  text(selector) {
    return this.page.evaluate((selector) => {
      const texts = [...document.querySelectorAll(selector)]
        .filter((it) => it.checkVisibility())
        .map((it) => it.innerText);
      return texts.map((text) => text.replace(/\s+/g, " ").trim()).join("|");
    }, selector);
  }

  /** Waits for a text, or for one that matches a pattern. */
  sees(selector, expected) {
    const compare = expected instanceof RegExp ? assert.match : assert.equal;
    return this.until(async () => compare(await this.text(selector), expected));
  }

  /** Clicks the control whose label, or else text, starts with `name`. A dialog hides the rest. */
  async press(name) {
    // A control may be drawn anew between being found and being clicked.
    await this.#click(name).catch((error) => {
      return /detached/.test(error.message) ? this.press(name) : Promise.reject(error);
    });
    await this.drawn();
  }

  async #click(name) {
    const handle = await this.page.waitForFunction(
      (name) => {
        const root = document.querySelector("dialog[open]") ?? document;
        const controls = [...root.querySelectorAll("button, a, label, summary")];
        const usable = controls.filter((it) => it.checkVisibility() && !it.ariaDisabled);
        const nameOf = (it) => it.ariaLabel ?? it.innerText.replace(/\s+/g, " ").trim();
        const exact = usable.find((it) => nameOf(it) === name);
        return exact ?? usable.find((it) => nameOf(it).startsWith(name));
      },
      {},
      name,
    );
    await handle.evaluate((it) => it.scrollIntoView({ block: "nearest" }));
    await handle.click();
  }

  /** The input, list or text area with this label. */
  field(label) {
    return this.page.waitForFunction(
      (label) => {
        const labels = [...document.querySelectorAll("label")];
        return labels.findLast((it) => it.textContent.startsWith(label))?.control;
      },
      {},
      label,
    );
  }

  /** Types into a field in place of what it has, or picks the option that starts with `text`. */
  async fill(label, text) {
    const field = await this.field(label);
    const option = await field.evaluate((it, text) => {
      it.focus();
      it.select?.();
      return [...(it.options ?? [])].find((option) => option.text.startsWith(text))?.value;
    }, text);
    await (option === undefined ? this.page.keyboard.sendCharacter(text) : field.select(option));
    await this.drawn();
  }

  /** Clicks each square once it is a legal move. */
  async play(...squares) {
    for (const square of squares) {
      await (await this.page.waitForSelector(`.live [data-square=${square}].legal`)).click();
      await this.drawn();
    }
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.drawn();
  }

  /** The names of the squares that match, such as `.legal` or `:has(.ring.good)`. */
  squares(selector) {
    const names = (found) => found.map((it) => it.dataset.square).sort();
    return this.page.$$eval(`[data-square]${selector}`, names);
  }

  /** The place and size of the first match. */
  box(selector) {
    return this.page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());
  }

  /** Waits until the part of the address from # on matches. */
  isAt(pattern) {
    return this.until(async () => assert.match(await this.page.evaluate("location.hash"), pattern));
  }

  /** Waits for these numbers of black and white discs. */
  hasDiscs(black, white) {
    return this.sees(".count", `${black}|${white}`);
  }

  /** Pastes text, or with a name drops it as a file. */
  give(text, name) {
    return this.page.evaluate(
      (text, name) => {
        const data = new DataTransfer();
        if (name)
          data.items.add(new File([Array.isArray(text) ? Uint8Array.from(text) : text], name));
        else data.setData("text/plain", text);
        const event = new Event(name ? "drop" : "paste", { bubbles: true, cancelable: true });
        document.body.dispatchEvent(
          Object.assign(event, { dataTransfer: data, clipboardData: data }),
        );
      },
      text,
      name,
    );
  }

  /** Presses a button, and gives the name and text of the file that it saves. */
  async download(name) {
    await this.page.evaluate(() => {
      const create = URL.createObjectURL;
      let blob;
      URL.createObjectURL = (given) => {
        blob = given;
        return create(given);
      };
      window.saved = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = async function () {
          resolve({ name: this.download, text: await blob.text() });
        };
      });
    });
    await this.press(name);
    return this.page.evaluate("window.saved");
  }

  drawn() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Fails if axe-core finds a barrier in light or dark, or if the page is wider than the screen. */
  async isAccessible() {
    const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
    if (!(await this.page.evaluate("window.axe !== undefined"))) await this.page.evaluate(axe);
    for (const value of ["light", "dark"]) {
      await this.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      const found = await this.page.evaluate(async (isAgain) => {
        const options = { preload: false, ...(isAgain && { runOnly: ["color-contrast"] }) };
        const { violations } = await window.axe.run(options);
        return violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
        );
      }, value === "dark");
      assert.deepEqual(found, []);
    }
    const width = await this.page.evaluate("document.documentElement.scrollWidth");
    assert.ok(width <= this.page.viewport().width, `the page is ${width} px wide`);
  }
}
