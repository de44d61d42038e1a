import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { isWithinEdits } from "../../../server/src/rules/spelling/aliases/similarity.js";
import { phraseCovers } from "../../../server/src/rules/spelling/user-words/phrases.js";
import { WordList } from "../../../server/src/rules/spelling/user-words/word-list.js";

vi.mock("../../../server/src/rules/spelling/aliases/similarity.js", { spy: true });

const word = (letters, minLength, maxLength) => fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength });
const sample = (numRuns) => fc.sample(fc.noBias(word("abcdefghijklmnopqrstuvwxyz", 6, 12)), { numRuns, seed: 1 });

test("a list's suggestions are those that a look at every entry gives", () => {
  const short = word("abcDéü", 5, 8);
  const property = fc.property(short, fc.uniqueArray(short, { minLength: 150, maxLength: 200 }), (typed, entries) => {
    const within = (edits) => entries.filter((entry) => isWithinEdits(typed.toLowerCase(), entry.toLowerCase(), edits));
    const expected = [...new Set([...within(1), ...within(typed.length < 7 ? 1 : 2)])].slice(0, 10);
    expect(new WordList(entries).suggest(typed)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a misspelling is compared with few of a long list's words", () => {
  const list = new WordList([...sample(20_000), "zorbatinib"]);
  vi.mocked(isWithinEdits).mockClear();
  expect(list.suggest("zorbatnib")).toEqual(["zorbatinib"]);
  expect(vi.mocked(isWithinEdits).mock.calls.length).toBeLessThan(200);
});

test("among thousands of phrases that share a word, only a whole one covers it", () => {
  const names = sample(10_000);
  const list = new WordList([...names.map((name) => `${name} zorb`), "left zorb lobe", "right zorb wall"]);
  const covers = (prose) =>
    phraseCovers(list, prose, { start: prose.indexOf("zorb"), end: prose.indexOf("zorb") + 4 }, "zorb");
  const covered = [`The ${names[9000]}  zorb.`, "left zorb lobe", "(Right-zorb wall)"];
  const others = ["zorb", `x${names[9000]} zorb`, "left zorb wall", "left zorb lobes", "cleft zorb lobe"];
  expect([...covered, ...others].filter(covers)).toEqual(covered);
});
