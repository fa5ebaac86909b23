// Writes the static site to web/dist/.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { brotliCompressSync, constants, deflateSync } from "node:zlib";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { build } from "esbuild";
import { buildModule, definitions, ROOT, workspace } from "../../bindings/wasm/modules.js";

const WEB = join(ROOT, "web");
const DIST = join(WEB, "dist");
const ICON_SIZES = [192, 512];
/** The limits in bytes, on a host that does not compress: until the board works, and in all. */
const [MOST_AT_FIRST, MOST_IN_ALL] = [300_000, 8_000_000];
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; " +
  "worker-src 'self' blob:; " +
  "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'none'";
const STYLE_TAGS = /<link rel="stylesheet" href="(.+?)">\s*/g;
const SCRIPT_TAG = /<script.* src="(.+?)".*/;

/** @typedef {Record<string, Uint8Array>} Files By their addresses. */

/** @param {string} path */
const read = (path) => readFileSync(join(WEB, path));

/** @param {Uint8Array[]} contents */
const hash = (contents) =>
  createHash("sha256").update(Buffer.concat(contents)).digest("hex").slice(0, 12);

/** @param {Files} files */
const size = (files) => Object.values(files).reduce((sum, bytes) => sum + bytes.length, 0);

/** @type {import("esbuild").Plugin} */
const workersForServer = {
  name: "backend",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/server\.js$/ }, () => ({ path: join(WEB, "site/workers.js") })),
};

/**
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<Files>}
 */
async function bundle(options) {
  const { outputFiles } = await build({
    outdir: options.outfile ? undefined : DIST,
    ...options,
    absWorkingDir: WEB,
    bundle: true,
    minify: true,
    charset: "utf8",
    write: false,
  });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [basename(path), contents]));
}

/**
 * The page, with its scripts and styles. They are in a folder that is named after its content, so
 * that no cache can mix two versions.
 * @param {Uint8Array} rules
 * @param {{ engine: string, unpack: string }} modules Their addresses.
 * @returns {Promise<Files>}
 */
async function page(rules, modules) {
  const source = `${read("index.html")}`;
  const styles = [...source.matchAll(STYLE_TAGS)].map(([, path]) => `@import "./${path}";`);
  // The host is exported for tests and benchmarks.
  const main = `import "./${source.match(SCRIPT_TAG)?.[1]}"; export * from "./host/index.js";`;
  const parts = {
    "rules.bin": rules,
    ...(await bundle({
      stdin: { contents: styles.join(""), loader: "css", resolveDir: WEB },
      outfile: "style.css",
    })),
    ...(await bundle({
      stdin: { contents: main, resolveDir: WEB },
      outfile: "main.js",
      format: "esm",
      define: { ...definitions(), MODULES: JSON.stringify(modules) },
      plugins: [workersForServer],
    })),
  };
  const folder = `app-${hash(Object.values(parts))}`;
  const head = `<meta http-equiv="content-security-policy" content="${POLICY}">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-${ICON_SIZES[0]}.png">
<link rel="stylesheet" href="${folder}/style.css">
<script type="module" src="${folder}/main.js"></script>`;
  return {
    "index.html": Buffer.from(source.replace(STYLE_TAGS, "").replace(SCRIPT_TAG, head)),
    "icon.svg": read("icon.svg"),
    "manifest.json": read("site/manifest.json"),
    ...Object.fromEntries(Object.entries(parts).map(([name, it]) => [`${folder}/${name}`, it])),
  };
}

/**
 * It takes ten seconds, so the result is kept.
 * @param {Uint8Array} bytes
 */
function brotli(bytes) {
  const kept = join(workspace.target_directory, `engine-${hash([bytes])}.br`);
  if (!existsSync(kept)) {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 20 };
    writeFileSync(`${kept}.part`, brotliCompressSync(bytes, { params }));
    renameSync(`${kept}.part`, kept);
  }
  return readFileSync(kept);
}

/** @returns {Promise<Files>} */
async function icons() {
  await initWasm(read("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  /** @param {number} value */
  const draw = (value) => new Resvg(read("icon.svg"), { fitTo: { mode: "width", value } }).render();
  return Object.fromEntries(ICON_SIZES.map((side) => [`icon-${side}.png`, draw(side).asPng()]));
}

/** @param {Files} files */
function serviceWorker(files) {
  const SITE = JSON.stringify({ version: hash(Object.values(files)), files: Object.keys(files) });
  return bundle({ entryPoints: ["site/service-worker.js"], define: { SITE } });
}

const deflated = (/** @type {"rules" | "unpack"} */ name) =>
  deflateSync(buildModule(name), { level: 9 });
const [unpack, engine] = [deflated("unpack"), brotli(buildModule("engine"))];
const modules = { engine: `engine-${hash([engine])}.bin`, unpack: `unpack-${hash([unpack])}.bin` };
const first = await page(deflated("rules"), modules);
const cached = { ...first, ...(await icons()), [modules.engine]: engine, [modules.unpack]: unpack };
const all = { ...cached, ...(await serviceWorker(cached)) };

rmSync(DIST, { recursive: true, force: true });
for (const [address, bytes] of Object.entries(all)) {
  mkdirSync(dirname(join(DIST, address)), { recursive: true });
  writeFileSync(join(DIST, address), bytes);
}
console.log(`${DIST}: ${size(first)} bytes until the board works, and ${size(all)} in all`);
assert.ok(size(first) <= MOST_AT_FIRST && size(all) <= MOST_IN_ALL, "the site is past its limits");
