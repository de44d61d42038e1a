/** The compiled thesaurus, which lexicons/thesaurus/ writes as JSON into the lexicon's folder. */
export interface ThesaurusFile {
  version: number;
  entries: Entry[];
}

/** One word of one word class. */
export type Entry = [
  wordClass: WordClass,
  /**
   * Its forms with commas between them, and a slash between two spellings of one. A noun has singular and plural; a verb
   * base, -s, past, participle and -ing; an adjective plain, -er and -est.
   */
  forms: string,
  /** How common it is, beside other entries that share a form with it. */
  uses: number,
  /** For each synonym, its entry's number and then its weight out of 100. */
  synonyms: number[],
];

export const WORD_CLASSES = ["noun", "verb", "adjective", "adverb", "other"] as const;
export type WordClass = (typeof WORD_CLASSES)[number];

export const THESAURUS_FILE = "thesaurus.json";
export const THESAURUS_VERSION = 1;
