import { type Entry, THESAURUS_VERSION, type ThesaurusFile } from "../../server/src/search/thesaurus-format.js";
import { inflect } from "./inflect.js";
import { readWordNet } from "./wordnet.js";
import { type Headword, headwordFor, keyOf, wordNetSynonyms } from "./wordnet-synonyms.js";
import { readWrittenGroups } from "./written-groups.js";

/** Joins WordNet and the written groups, and inflects every word. */
export function buildThesaurus(): ThesaurusFile {
  const headwords = wordNetSynonyms(readWordNet());
  addWrittenGroups(headwords);
  const kept = new Map([...headwords].map(([key, headword]) => [key, bestSynonyms(headword)]));
  const offered = new Set([...kept.values()].flatMap((synonyms) => synonyms.map(([key]) => key)));
  const keys = [...headwords.keys()].filter((key) => kept.get(key)!.length > 0 || offered.has(key));
  const numbers = new Map(keys.map((key, number) => [key, number]));
  const entries = keys.map((key): Entry => {
    const { wordClass, word, uses } = headwords.get(key)!;
    const forms = inflect(wordClass, word).map((spellings) => spellings.join("/"));
    const synonyms = kept.get(key)!.flatMap(([other, weight]) => [numbers.get(other)!, Math.round(100 * weight)]);
    return [wordClass, forms.join(","), Math.ceil(uses), synonyms];
  });
  return { version: THESAURUS_VERSION, entries };
}

// The weights were chosen by reading the results for medical and everyday sentences.
const SAME = 1;
const LOOSER = 0.3;
/** WordNet's weight where no written group has the word, and where one has. */
const WORDNET_ALONE = 0.8;
const WORDNET_BESIDE_GROUPS = 0.25;
/** WordNet's tagged texts are not medical, so a word that a group has is taken to be at least this common. */
const USES_OF_A_WRITTEN_WORD = 20;
const LEAST_WEIGHT = 0.02;
const MOST_SYNONYMS = 30;

function addWrittenGroups(headwords: Map<string, Headword>): void {
  const groups = readWrittenGroups();
  const written = new Set(groups.flatMap(({ wordClass, same }) => same.map((word) => keyOf(wordClass, word))));
  for (const [key, { synonyms }] of headwords) {
    const scale = written.has(key) ? WORDNET_BESIDE_GROUPS : WORDNET_ALONE;
    for (const [word, weight] of synonyms) synonyms.set(word, scale * weight);
  }
  for (const { wordClass, same, looser } of groups) {
    for (const word of same) {
      const headword = headwordFor(headwords, wordClass, word);
      headword.uses = Math.max(headword.uses, USES_OF_A_WRITTEN_WORD);
      for (const other of [...same, ...looser].filter((each) => each !== word)) {
        headwordFor(headwords, wordClass, other);
        const weight = same.includes(other) ? SAME : LOOSER;
        headword.synonyms.set(other, Math.max(weight, headword.synonyms.get(other) ?? 0));
      }
    }
  }
}

function bestSynonyms({ wordClass, word, synonyms, antonyms }: Headword): [key: string, weight: number][] {
  return [...synonyms]
    .filter(([other, weight]) => weight >= LEAST_WEIGHT && !antonyms.has(other) && !differByPrefix(word, other))
    .sort((left, right) => right[1] - left[1])
    .slice(0, MOST_SYNONYMS)
    .map(([other, weight]) => [keyOf(wordClass, other), weight]);
}

/** These prefixes change a meaning, though WordNet has `subacute` near `acute`, or seem to, as in `inflammable`. */
function differByPrefix(word: string, other: string): boolean {
  const [short, long] = word.length < other.length ? [word, other] : [other, word];
  return (
    long.endsWith(short) &&
    /^(?:un|in|im|ir|il|non|dis|de|anti|sub|semi|pre|post|over|under|hyper|hypo)-?$/.test(long.slice(0, -short.length))
  );
}
