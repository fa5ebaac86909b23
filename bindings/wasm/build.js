// Writes the npm package to bindings/wasm/dist/.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { constants, deflateSync } from "node:zlib";
import { buildModule, definitions, esbuild, ROOT, run, workspace } from "./modules.js";

const HERE = import.meta.dirname;
const DIST = join(HERE, "dist");
const TYPES = join(DIST, "types");

/** @type {(name: string, content: string | Uint8Array) => void} */
const write = (name, content) => writeFileSync(join(DIST, name), content);

rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
// Among the weights a short match is mostly chance, and the file is smaller without those.
write("engine.bin", deflateSync(buildModule("engine"), { strategy: constants.Z_FILTERED }));

await esbuild.build({
  entryPoints: [join(HERE, "js/index.js")],
  define: definitions(),
  absWorkingDir: ROOT,
  outdir: DIST,
  bundle: true,
  format: "esm",
});

const tsc = [join(ROOT, "web/node_modules/typescript/bin/tsc"), "-p", join(HERE, "js")];
run(process.execPath, ...tsc, "--noEmit", "false", "--emitDeclarationOnly", "--outDir", TYPES);
for (const file of ["api/types.d.ts", "web/host/types.d.ts"]) {
  cpSync(join(ROOT, file), join(TYPES, file));
}
write(
  "index.d.ts",
  `export * from "./types/bindings/wasm/js/index.js";
export type * from "./types/api/types.js";
export type { RunOptions } from "./types/web/host/types.js";
`,
);

// In the checkout the package is private, so that its sources are not published by mistake.
const { private: _, ...manifest } = JSON.parse(readFileSync(join(HERE, "package.json"), "utf8"));
const version = workspace.packages.find(({ name }) => name === "outflank-wasm")?.version;
write("package.json", JSON.stringify({ ...manifest, version }, null, 2));
cpSync(join(ROOT, "docs/javascript.md"), join(DIST, "README.md"));
for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(ROOT, file), join(DIST, file));
