// Release dbbcab6 wrote test/fixtures/released/: the store with `models install search --from test/fixtures/tiny`, the
// index with `aliases import`, and the word lists with its `ossicle.addWord` command.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { machine, QUERY, ROOT } from "./ossicle.js";

const RELEASED = join(ROOT, "test/fixtures/released");

/** A stamp holds a file's modification time, which a copy changes. */
function contents(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".stamp"))
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((path) => [relative(folder, path), readFileSync(path, "base64")]));
}

test("the released word lists and alias index are read as they are", async () => {
  const { env, path, json } = machine({
    "note.txt": "Give zorblatinib, vbnqxumab or Xqzörb's drug after the foo barq test, for xanthiquaa.",
  });
  cpSync(join(RELEASED, "home"), env.OSSICLE_HOME, { recursive: true });
  cpSync(join(RELEASED, "workspace"), path("."), { recursive: true });
  const findings = await json(["check", "note.txt"]);
  expect(findings.map(({ word, suggestions }) => [word, suggestions[0]])).toEqual([["xanthiquaa", "xanthiqua"]]);
  expect(contents(env.OSSICLE_HOME)).toEqual(contents(join(RELEASED, "home")));
});

test("the released model store answers with no download", async () => {
  const { env, json } = machine();
  cpSync(join(RELEASED, "store"), env.OSSICLE_MODELS, { recursive: true });
  expect((await json(["fill", QUERY])).results).not.toEqual([]);
  expect(contents(env.OSSICLE_MODELS)).toEqual(contents(join(RELEASED, "store")));
});
