import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ESLint } from "eslint";
import { expect, onTestFinished, test } from "vitest";
import { expectMarked, newAssistant } from "./marked-document.js";

const ROOT = join(import.meta.dirname, "..", "..");
const eslint = new ESLint({ cwd: ROOT });

async function isRefused(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: join(ROOT, "server/src", file) });
  return messages.some(({ ruleId }) => ruleId?.startsWith("no-restricted-"));
}

test.each([
  ["index.ts", "./rules/registry.js", true],
  ["lsp/new.ts", "../assistant.js", false],
  ["lsp/new.ts", "../assistant/scheduler.js", true],
  ["cli/new.ts", "../rules/registry.js", true],
  ["assistant/new.ts", "../rules/registry.js", false],
  ["assistant/new.ts", "../lsp/positions.js", true],
  ["rules/new.ts", "./spelling/speller.js", false],
  ["rules/medication/new.ts", "../../lexicon/units.js", false],
  ["rules/medication/new.ts", "../spelling/speller.js", true],
  ["rules/spelling/fix/new.ts", "../../../search/gap.js", true],
  ["rules/context/new.ts", "../../search/gap.js", false],
  ["summary/new.ts", "../rules/rule.js", true],
  ["lexicon/new.ts", "../prose/span.js", true],
])("ESLint holds the arrows: from %s, %s is refused: %s", async (file, path, expected) => {
  expect(await isRefused(file, `import "${path}";`)).toBe(expected);
  expect(await isRefused(file, `await import("${path}");`)).toBe(expected);
});

test("checking and suggesting read none of the files that only search needs", async () => {
  const root = mkdtempSync(join(tmpdir(), "ossicle-no-search-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [built, spared] = [ROOT, root].map((folder) => join(folder, "dist", "lexicon"));
  mkdirSync(spared, { recursive: true });
  for (const name of readdirSync(built).filter(
    (name) => !/^(phrases|soundAlikes|termContexts|collocations|thesaurus)\./.test(name),
  )) {
    symlinkSync(join(built, name), join(spared, name));
  }
  await expectMarked("Give «asprin».", "Give aspirin.", { using: newAssistant({ root }), rules: [{ all: "on" }] });
});
