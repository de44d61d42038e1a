// Builds dist/: the bundles, the compiled lexicon, the schema, this platform's ONNX Runtime and the third-party notices.
import { spawnSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { writeNotices } from "./scripts/build/notices.mjs";
import { oneFacadeChunk, requireOnce } from "./scripts/build/quick-start.mjs";
import { copyRuntime, HOST_TARGET } from "./scripts/build/runtime.mjs";
import { tokenizersOnly } from "./scripts/build/tokenizers-only.mjs";

const root = import.meta.dirname;
const sources = join(root, "server", "src");
const dist = join(root, "dist");

const COMMON = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: "node",
  // VS Code 1.91, the oldest that we support, runs extensions on this Node.
  target: "node20.9",
  mainFields: ["module", "main"],
  // Less text to parse at launch. Names stay, so that a user's stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  sourcemap: "linked",
  sourcesContent: false,
  metafile: true,
  logLevel: "warning",
};

/** Bundled CommonJS packages expect these, and an ES module has none of them. */
const COMMONJS_GLOBALS = [
  'import { createRequire as __createRequire } from "node:module";',
  'import { fileURLToPath as __fileURLToPath } from "node:url";',
  "const require = __createRequire(import.meta.url);",
  "const __filename = __fileURLToPath(import.meta.url);",
].join("");

const MODULES = { ...COMMON, format: "esm", banner: { js: COMMONJS_GLOBALS } };

/** TypeScript takes a declaration file's kind of module from its name, so `require` needs its own. */
const LIBRARY_FILES = { "index.cjs": "index.cjs", "index.d.ts": "api.d.ts", "index.d.cts": "api.d.ts" };

rmSync(join(dist, "chunks"), { recursive: true, force: true });
const bundles = await Promise.all([
  build({
    ...MODULES,
    entryPoints: {
      cli: "server/src/cli/main.ts",
      index: "server/src/index.ts",
      server: "server/src/lsp/main.ts",
    },
    // What stands behind `await import()` goes into chunks, which a plain check never reads.
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    plugins: [oneFacadeChunk(sources), requireOnce(sources)],
  }),
  build({
    ...MODULES,
    entryPoints: { inference: "server/src/inference/child/main.ts" },
    external: ["onnxruntime-node", "onnxruntime-common"],
    plugins: [tokenizersOnly],
  }),
  build({
    ...COMMON,
    entryPoints: { extension: "client/extension.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external: ["vscode"],
  }),
]);
for (const [name, source] of Object.entries(LIBRARY_FILES)) {
  copyFileSync(join(sources, "library", source), join(dist, name));
}
copyRuntime(HOST_TARGET, dist);
// These two keep a cache, so that with unchanged sources they only copy.
runScript("lexicons/compile.ts", "lexicon");
runScript("lexicons/thesaurus/compile.ts", "lexicon");
runScript("scripts/write-schema.ts", "ossicle.schema.json");
writeNotices(
  root,
  bundles.map(({ metafile }) => metafile),
  join(dist, "THIRD-PARTY-NOTICES.txt"),
);

function runScript(script, output) {
  const { status } = spawnSync(process.execPath, ["--import", "tsx", script, join(dist, output)], {
    cwd: root,
    // `npm pack` runs this build, and its stdout is the tarball's name alone.
    stdio: ["ignore", process.stderr, process.stderr],
  });
  if (status !== 0) throw new Error(`${script} failed.`);
}
