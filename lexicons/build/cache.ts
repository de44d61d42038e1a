import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { lock } from "proper-lockfile";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CACHE = join(ROOT, "node_modules/.cache/ossicle");
const INPUT_FOLDERS = ["lexicons/build", "lexicons/extracted", "lexicons/written", "server/src/lexicon"];
const INPUT_PACKAGES = /dict|nspell|symspell|cspell-trie/;
/** Compiling holds the event loop, so the lock cannot be refreshed meanwhile. */
const LOCK = { stale: 300_000, retries: { retries: 400, minTimeout: 1000, maxTimeout: 1000 } };

/** The folder of the lexicon for today's sources, which is compiled only if they have changed. */
export async function compiledLexicon(): Promise<string> {
  const folder = join(CACHE, hashOfInputs());
  const finished = `${folder}.finished`;
  if (existsSync(finished)) return folder;
  mkdirSync(folder, { recursive: true });
  const release = await lock(folder, LOCK);
  try {
    if (existsSync(finished)) return folder;
    const { buildLexicon } = await import("./build-lexicon.js");
    for (const [name, array] of Object.entries(buildLexicon())) writeFileSync(join(folder, `${name}.bin`), array);
    writeFileSync(finished, "");
    return folder;
  } finally {
    await release();
  }
}

function hashOfInputs(): string {
  const hash = createHash("sha256");
  const inFolders = INPUT_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder)).map((name) => join(folder, name)),
  );
  for (const path of inFolders.sort()) hash.update(readFileSync(join(ROOT, path)));
  const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8")) as { packages: object };
  hash.update(JSON.stringify(Object.entries(packages).filter(([name]) => INPUT_PACKAGES.test(name))));
  return hash.digest("hex").slice(0, 16);
}
