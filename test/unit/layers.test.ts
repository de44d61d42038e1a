import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ESLint } from "eslint";
import { expect, onTestFinished, test } from "vitest";
import { expectMarked, newAssistant } from "./marked-document.js";

const ROOT = join(import.meta.dirname, "..", "..");
const eslint = new ESLint({ cwd: ROOT });

async function isRefused(folder, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: join(ROOT, "server/src", folder, "new.ts") });
  return messages.some(({ ruleId }) => ruleId?.startsWith("no-restricted-"));
}

test.each([
  ["lsp", "../assistant.js", false],
  ["lsp", "../assistant/scheduler.js", true],
  ["cli", "../rules/registry.js", true],
  ["assistant", "../rules/registry.js", false],
  ["assistant", "../lsp/positions.js", true],
  ["rules", "./spelling/speller.js", false],
  ["rules/medication", "../../lexicon/units.js", false],
  ["rules/medication", "../spelling/speller.js", true],
  ["rules/spelling/fix", "../../../search/gap.js", true],
  ["rules/context", "../../search/gap.js", false],
  ["summary", "../rules/rule.js", true],
  ["lexicon", "../prose/span.js", true],
])("ESLint holds the arrows: from %s/, %s is refused: %s", async (folder, path, expected) => {
  expect(await isRefused(folder, `import "${path}";`)).toBe(expected);
  expect(await isRefused(folder, `await import("${path}");`)).toBe(expected);
});

test("checking and suggesting read none of the files that only search needs", async () => {
  const root = mkdtempSync(join(tmpdir(), "ossicle-no-search-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [built, spared] = [ROOT, root].map((folder) => join(folder, "dist", "lexicon"));
  mkdirSync(spared, { recursive: true });
  for (const name of readdirSync(built).filter((name) => !/^(phrases|soundAlikes|thesaurus)\./.test(name))) {
    symlinkSync(join(built, name), join(spared, name));
  }
  await expectMarked("Give «asprin».", "Give aspirin.", { using: newAssistant({ root }), rules: [{ all: "on" }] });
});
