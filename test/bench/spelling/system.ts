import type { Speller } from "../../../server/src/rules/spelling/speller.js";

export interface Misspelled {
  wrong: string;
  right: string;
  context?: string;
}

export interface System {
  name: string;
  /** Best first, and none for a word that it does not flag. */
  suggest(rows: Misspelled[]): Promise<string[][]>;
  /** Each word that it flags, as often as it flags it. */
  flag(text: string): Promise<string[]>;
}

const OPTIONS = { accepted: [] };

export function ossicle(speller: Speller): System {
  const suggest = ({ wrong, context = wrong }: Misspelled) => {
    const finding = speller.check(context, OPTIONS).find(({ word }) => word === wrong);
    return finding ? speller.advise(context, finding, OPTIONS).suggestions.map(({ text }) => text) : [];
  };
  return {
    name: "Ossicle",
    suggest: async (rows) => rows.map(suggest),
    flag: async (text) => speller.check(text, OPTIONS).map(({ word }) => word),
  };
}

/** For a system that reads no context, and is slow enough to be asked about each word only once. */
export function byWord(suggest: (words: string[]) => Promise<string[][]> | string[][]): System["suggest"] {
  return async (rows) => {
    const words = [...new Set(rows.map(({ wrong }) => wrong))];
    const answers = await suggest(words);
    return rows.map(({ wrong }) => answers[words.indexOf(wrong)]);
  };
}
