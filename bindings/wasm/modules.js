// Builds what the static site and the npm package share: the WebAssembly modules and the worker.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { constants, gzipSync } from "node:zlib";

export const ROOT = resolve(import.meta.dirname, "../..");
const TARGET = "wasm32-wasip1-threads";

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

/** Each module as a gzip file. */
export function buildModules() {
  if (!existsSync(run("rustc", "--print=target-libdir", `--target=${TARGET}`).trim())) {
    run("rustup", "target", "add", TARGET);
  }
  run("cargo", "build", "--locked", "-p=outflank-wasm", "--profile=wasm", `--target=${TARGET}`);
  /** @param {string} name */
  const read = (name) => readFileSync(join(workspace.target_directory, TARGET, "wasm", name));
  return {
    rules: gzipSync(read("rules.wasm"), { level: 9 }),
    // Short matches among the weights are chance, and the file is smaller without them.
    engine: gzipSync(read("engine.wasm"), { strategy: constants.Z_FILTERED }),
  };
}
