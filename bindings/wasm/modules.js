// Builds what the static site and the npm package share: the WebAssembly modules and the worker.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
const TARGET = "wasm32-wasip1-threads";
/** The level of the link-time pass. At one for size, the search is three times as slow. */
const LEVELS = { engine: "3", rules: "z", unpack: "3" };

/** @type {(program: string, ...args: string[]) => string} */
export const run = (program, ...args) =>
  execFileSync(program, args, { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", 2] });

/** @type {{ target_directory: string, packages: { name: string, version: string }[] }} */
export const workspace = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version=1"));

/** @type {typeof import("../../web/node_modules/esbuild/lib/main.js")} */
export const esbuild = createRequire(join(ROOT, "web/"))("esbuild");

/** What a bundle with `js/runtime.js` in it needs to have defined. */
export function definitions() {
  const entryPoints = [join(import.meta.dirname, "js/worker.js")];
  const { outputFiles } = esbuild.buildSync({
    entryPoints,
    bundle: true,
    minify: true,
    write: false,
  });
  return { WORKER_SCRIPT: JSON.stringify(outputFiles[0]?.text) };
}

/** @param {keyof typeof LEVELS} name */
export function buildModule(name) {
  if (!existsSync(run("rustc", "--print=target-libdir", `--target=${TARGET}`).trim())) {
    run("rustup", "target", "add", TARGET);
  }
  const options = ["--locked", "--package=outflank-wasm", "--profile=wasm", `--target=${TARGET}`];
  run("cargo", "rustc", ...options, `--bin=${name}`, "--", `-Copt-level=${LEVELS[name]}`);
  return readFileSync(join(workspace.target_directory, TARGET, "wasm", `${name}.wasm`));
}
