import { DRUG_ENDING } from "../../lexicon/drugs.js";
import { fold, type SummaryLexicon, wordsOf } from "../words.js";

/**
 * Finds drugs that a summary names and its text does not. No name stands for another: a brand for its generic, or
 * the right spelling of a misspelled drug, is the model's guess, and only the writer may choose between drugs.
 */
export class NameCheck {
  private readonly words = new Set<string>();
  private readonly vitamins: Set<string>;

  constructor(
    private readonly lexicon: SummaryLexicon,
    text: string,
  ) {
    const folded = fold(text);
    const words = wordsOf(folded).map(singular);
    words.forEach((word, index) => {
      // A summary may close up `B 12` or `co-codamol`, and part `metformin500mg`.
      const joined = word + (words[index + 1] ?? "");
      for (const form of [word, joined, ...word.split(/[\d']+/)]) this.words.add(singular(form));
    });
    this.vitamins = new Set([...folded.matchAll(VITAMIN_LIST)].flatMap(([, list]) => list.match(VITAMIN_LETTER) ?? []));
    if (NUMBERED_B_VITAMIN.test(folded)) this.vitamins.add("b");
  }

  faultOf(summary: string): string | undefined {
    for (const word of wordsOf(summary)) {
      const folded = fold(word).replace(/'s$/, "");
      // What starts with a digit is a number, and is checked as one.
      if (this.words.has(singular(folded)) || /^\d/.test(folded)) continue;
      if (this.isDrug(word, folded)) return `Names the drug "${word}", which the text does not.`;
      if (/\d/.test(folded)) return `Names "${word}", which the text does not.`;
      if (folded.length >= SHORTEST_DRUG_NAME && !this.isKnown(word, folded)) {
        return `Has the unknown word "${word}", which the text does not.`;
      }
    }
    for (const [name, letter] of fold(summary).matchAll(/\bvitamins?[ -]([a-ek])(?![a-z])/g)) {
      if (!this.vitamins.has(letter)) return `Names "${name}", which the text does not.`;
    }
    return undefined;
  }

  private isDrug(word: string, folded: string): boolean {
    return [word, folded, singular(folded)].some((form) => this.lexicon.isDrug(form)) || DRUG_ENDING.test(folded);
  }

  private isKnown(word: string, folded: string): boolean {
    return [word, folded, singular(folded)].some((form) => this.lexicon.has(form));
  }
}

function singular(word: string): string {
  return word.replace(/(?<=...)'?s$/, "");
}

/** Any unknown word of this length may be a drug that is newer than the lexicon, or one that a model has garbled. */
const SHORTEST_DRUG_NAME = 4;

const VITAMIN_LIST = /\bvit\w*\.?((?:[\s,&/-]{0,3}(?:(?:and|or) )?[a-ek](?![a-z])-?\d{0,2})+)/g;
/** These are vitamins without that word. `D3` may be the third day. */
const NUMBERED_B_VITAMIN = /\bb-?(?:6|12)\b/;
const VITAMIN_LETTER = /(?<![a-z])[a-ek](?![a-z])/g;
