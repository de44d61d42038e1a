import { frequentWords } from "../../../lexicons/build/committed-sources.js";
import { medicalWords } from "../../../lexicons/build/packaged-sources.js";
import { isWithinEdits, matchingRatio } from "../../../server/src/rules/spelling/aliases/similarity.js";
import { readLexiconFiles } from "../../../server/src/lexicon/files.js";
import { byWord, type System } from "./system.js";

/** He et al. 2021, section 3.2. */
const MOST_EDITS = 2;
const AFFIX = { words: 3, aliases: 5 };

/**
 * The paper's cascade as it stands: Hunspell flags a word, and the first step with an answer wins. Our bundled aliases
 * take the place of Wikipedia's, and the paper's matching ratio orders the answers of every step.
 */
export function paperCascade(checker: System, lexiconFolder: string): System {
  const table = Buffer.from(readLexiconFiles(lexiconFolder).aliases).toString().trim().split("\n");
  const aliases = new Map(table.map((line) => line.split("\t") as [string, string]));
  const [medical, frequent] = [medicalWords(), frequentWords()].map((list) => [
    ...new Set(list.map((word) => word.toLowerCase())),
  ]);
  const consonants = (word: string) => word.replace(/[aeiou]/g, "");
  const correct = (query: string): string[] => {
    const sharesAffix = (word: string, length: number) =>
      word.startsWith(query.slice(0, length)) || word.endsWith(query.slice(-length));
    const search = (list: string[], isEligible: (word: string) => boolean) =>
      list
        .filter((word) => isEligible(word) && isWithinEdits(query, word, MOST_EDITS))
        .sort((a, b) => matchingRatio(query, b) - matchingRatio(query, a));
    const steps = [
      () => (aliases.has(query) ? [query] : []),
      () => search(medical, (word) => sharesAffix(word, AFFIX.words)),
      () => search(frequent, (word) => sharesAffix(word, AFFIX.words)),
      () =>
        search(
          [...aliases.keys()],
          (word) =>
            query.length > AFFIX.aliases &&
            (sharesAffix(word, AFFIX.aliases) || consonants(word) === consonants(query)),
        ),
    ];
    const found = steps.reduce((answer: string[], step) => (answer.length > 0 ? answer : step()), []);
    return found.map((word) => aliases.get(word) ?? word);
  };
  return {
    name: "the paper's cascade",
    suggest: byWord(async (words) => {
      const flagged = new Set(await checker.flag(words.join("\n")));
      return words.map((word) => (flagged.has(word) && /^[a-z]+$/i.test(word) ? correct(word.toLowerCase()) : []));
    }),
    flag: checker.flag,
  };
}
