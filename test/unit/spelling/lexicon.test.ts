import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { encodeTrie } from "../../../lexicons/build/encode.js";
import { encodeTrieWords } from "../../../lexicons/build/encode-trie.js";
import { editDistance, wordsWithin } from "../../../server/src/lexicon/edit-distance.js";
import { editCost } from "../../../server/src/lexicon/error-model.js";
import { readLexiconFiles } from "../../../server/src/lexicon/files.js";
import { SortedTable } from "../../../server/src/lexicon/tables.js";
import { NOT_A_WORD, Trie } from "../../../server/src/lexicon/trie.js";
import { NearWordSearch } from "../../../server/src/lexicon/near-words.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { UserError } from "../../../server/src/user-error.js";
import { lexiconFolder, speller } from "./marked-speller.js";

const SEEDED = { seed: 4, numRuns: 150 };
const OPTIONS = { accepted: [] };
const { lexicon } = speller;

describe("what the lexicon knows of words", () => {
  it("completes a beginning, commonest first", () => {
    expect(lexicon.withPrefix("tachyc", 1)).toEqual(["tachycardia"]);
    const frequencies = lexicon.withPrefix("Hyper", 30).map((word) => lexicon.logFrequency(word));
    expect(frequencies).toEqual(frequencies.toSorted((a, b) => b - a));
    expect(lexicon.withPrefix("Hyper", 30)).toEqual(lexicon.withPrefix("hyper", 5000).slice(0, 30));
    expect(lexicon.withPrefix("zzqx", 30)).toEqual([]);
  });

  it("finds words of a shape", () => {
    expect(lexicon.matching("c", "itis", 10)).toEqual(expect.arrayContaining(["colitis", "cellulitis"]));
    expect(lexicon.matching("", "ectomy", 5)).toHaveLength(5);
  });

  it("tells drugs from words, and gives a brand's generic", () => {
    expect(["Aspirin", "lasix", "water", "today", "asthma"].map((word) => lexicon.isDrug(word))).toEqual([
      true,
      true,
      false,
      false,
      false,
    ]);
    expect(["Eliquis", "PERCOCET", "apixaban"].map((word) => lexicon.genericName(word))).toEqual([
      "apixaban",
      "oxycodone and acetaminophen",
      undefined,
    ]);
  });

  it("knows which real words are confused", () => {
    for (const [typed, meant] of [
      ["lumber", "lumbar"],
      ["ilium", "ileum"],
      ["mummer", "murmur"],
      ["there", "their"],
    ]) {
      expect(lexicon.confusables(typed).map(({ word }) => word)).toContain(meant);
    }
  });

  it("knows which words go together", () => {
    expect(lexicon.association("Blood", "pressure")).toBeGreaterThan(3);
    expect(lexicon.association("the", "of")).toBeLessThan(0);
  });

  it("names the file that is missing", () => {
    expect(() => new Speller(`${lexiconFolder}/nowhere`)).toThrow(UserError);
  });
});

describe("the structures agree with a plain search", () => {
  const key = fc.stringMatching(/^[abc']{1,6}$/);

  it("a sorted table", () => {
    const property = fc.property(fc.uniqueArray(key), key, (keys, other) => {
      const table = new SortedTable(SortedTable.encode(keys.map((each) => [each, `é${each}`])));
      for (const each of [...keys, other]) expect(table.get(each)).toBe(keys.includes(each) ? `é${each}` : undefined);
    });
    fc.assert(property, SEEDED);
  });

  it("the words within some edits", () => {
    const property = fc.property(
      fc.uniqueArray(key, { minLength: 30 }),
      key,
      fc.constantFrom(1, 2),
      (keys, typed, edits) => {
        const trie = encodeTrie(keys.map((each) => [each, { frequency: 0.01, flags: 0 }]));
        expect(wordsWithin(trie, typed, edits).sort()).toEqual(
          keys.filter((each) => editDistance(typed, each) <= edits).sort(),
        );
      },
    );
    fc.assert(property, SEEDED);
  });

  it("each word's own cost and flags, though words share their endings", () => {
    const entries = fc.uniqueArray(fc.tuple(key, fc.constantFrom(3, 9), fc.constantFrom(0, 1)), {
      minLength: 30,
      selector: ([each]) => each,
    });
    const property = fc.property(entries, (words) => {
      const trie = encodeTrieWords(words);
      const walked = [];
      trie.walk("", (each, node) => (walked.push([each, trie.costs[node], trie.flags[node]]), NOT_A_WORD));
      expect(walked.sort()).toEqual(words.toSorted());
    });
    fc.assert(property, SEEDED);
  });

  it("the costs of near words", () => {
    const { words, edits } = readLexiconFiles(lexiconFolder);
    const search = new NearWordSearch(new Trie(words), edits);
    for (const typed of ["pnuemonia", "physisian", "hemorage", "teh"]) {
      const [best] = search.find(typed, { editCost: 14, cost: 30, margin: 3 });
      expect(best.editCost).toBeCloseTo(editCost(edits, typed, best.key));
    }
  });
});

describe("any text", () => {
  const pieces = [
    "asprin",
    "hyper",
    "tention",
    "Dr.",
    "Sjögren",
    "PNUEMONIA",
    "anemia",
    "u",
    "pls",
    "’s",
    "'",
    "-",
    "/",
    "5",
    "mg",
    "é",
    "\u0301",
    "İ",
    "ß",
    "😀",
    "\ud83d",
    "\uFFFC",
    " ",
    " ",
    " ",
    "\n",
    "\r\n",
    ".",
    "www.",
  ];
  const text = fc
    .array(
      fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 5 }, fc.string({ unit: "binary", maxLength: 4 })),
      { maxLength: 25, size: "max" },
    )
    .map((parts) => parts.join(""));

  it("gives ordered findings inside it, each of which can be advised on", () => {
    const property = fc.property(text, (prose) => {
      let end = 0;
      for (const finding of speller.check(prose, { ...OPTIONS, dialect: "en-GB" })) {
        expect(finding.start).toBeGreaterThanOrEqual(end);
        expect(prose.slice(finding.start, (end = finding.end))).toBe(finding.word);
        const { suggestions, fix } = speller.advise(prose, finding, OPTIONS);
        expect(suggestions.map(({ text }) => text)).not.toContain(finding.word);
        expect([undefined, suggestions[0]?.text]).toContain(fix);
      }
    });
    fc.assert(property, SEEDED);
  });

  it("gives a line the same findings whatever the lines around it", () => {
    const words = (prose) => speller.check(prose, OPTIONS).map(({ word }) => word);
    fc.assert(
      fc.property(text, text, (a, b) => void expect(words(`${a}\n${b}`)).toEqual([...words(a), ...words(b)])),
      SEEDED,
    );
  });

  it.each(["é", "a'", "x_", "a.", "qz-"])("may be a very long run of %s", (piece) => {
    const prose = `${piece.repeat(piece === "qz-" ? 5_000 : 300_000)} asprin`;
    expect(speller.check(prose, OPTIONS).at(-1).word).toBe("asprin");
  });
});
