import json
import re

import pytest

LIFE = """
import assert from "node:assert/strict";
import { Engine, Refused, Unreachable } from "outflank";

await assert.rejects(new Engine({ thread: 2 }).run("new_game", {}), /unknown field `thread`/);
await assert.rejects(new Engine({ hash_mb: 3000 }).run("new_game", {}), /not enough memory/);

const [busy, free] = [new Engine({ threads: 2 }), new Engine({ threads: 1 })];
const endless = busy.run("solve", { position: {} });
await assert.rejects(free.run("describe", { position: { moves: ["a1"] } }), Refused);
await assert.rejects(free.run("new_game", {}, { signal: AbortSignal.abort() }), /abort/);
const hasty = await free.run("solve", { position: {} }, { stop: AbortSignal.abort() });
assert.ok(["d3", "c4", "f5", "e6"].includes(hasty.move));
busy.close();
await assert.rejects(endless, Unreachable);

// Together these tables would not fit, so each must have been freed.
for (let round = 0; round < 20; round++) {
  const engine = new Engine({ threads: 2, hash_mb: 128 });
  await engine.run("analyze", { position: {}, depth: 8, book: false });
  engine.close();
}
console.log((await busy.run("new_game", {})).board.side);
"""

IN_A_BROWSER = """
import { launch } from "./web/tests/harness.js";
import { startSite } from "./web/tests/static-host.js";

const [folder, example] = process.argv.slice(1);
const [site, browser] = [await startSite(undefined, folder), await launch()];
try {
  const page = await browser.newPage();
  await page.goto(`${site.address}README.md`);
  await page.evaluate("lines = []; console.log = (...words) => lines.push(words.join(' '))");
  const imports = { outflank: "./index.js" };
  await page.addScriptTag({ type: "importmap", content: JSON.stringify({ imports }) });
  await page.addScriptTag({ type: "module", content: `${example}; window.isDone = true;` });
  await page.waitForFunction("window.isDone");
  console.log(await page.evaluate("lines.join('\\\\n')"));
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
"""

WRONG_TYPES = """
import type { Analysis } from "outflank";
const typed: Analysis = last;
// @ts-expect-error
await engine.run("analyse", { position });
// @ts-expect-error
await engine.run("analyze", { position, depth: "12" });
// @ts-expect-error
last.best;
"""


def example(root):
    return re.findall(r"```js\n(.*?)```", (root / "docs/javascript.md").read_text(), re.DOTALL)[0]


@pytest.mark.parametrize("where", ["node", "chromium"])
def test_the_example_runs(where, root, npm_project, run):
    node, package = ["node", "--input-type=module", "--eval"], npm_project / "node_modules/outflank"
    if where == "node":
        lines = run(*node, example(root), cwd=npm_project).splitlines()
    else:
        lines = run(*node, IN_A_BROWSER, package, example(root), cwd=root).splitlines()
    assert all(re.fullmatch(r"[a-h][1-8] -?[\d.]+", line) for line in lines[:3])
    assert re.fullmatch("best [a-h][1-8] midgame", lines[-1])


def test_the_types_fit_the_example_and_catch_mistakes(root, npm_project, run):
    (npm_project / "example.ts").write_text(example(root) + WRONG_TYPES)
    options = {"strict": True, "noEmit": True, "module": "nodenext", "target": "es2023"}
    (npm_project / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    assert run(root / "web/node_modules/.bin/tsc", cwd=npm_project) == ""


def test_engines_work_side_by_side_and_let_node_exit(npm_project, run):
    assert run("node", "--input-type=module", "--eval", LIFE, cwd=npm_project) == "black\n"
