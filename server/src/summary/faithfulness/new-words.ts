import { editDistance } from "../../lexicon/edit-distance.js";
import { personOf } from "./kin.js";
import { readSentences } from "./scope.js";
import usualRoots from "./usual-new-words.json";

/** A question may bring in `treatment` or `safe`. Any other new word is likely an illness that nobody named. */
export class NewWords {
  private readonly roots: string[];

  constructor(text: string) {
    this.roots = [...new Set(readSentences(text).flatMap(({ tokens }) => tokens.map(({ root }) => root)))];
  }

  allows(question: string): boolean {
    return this.in(question).every((root) => USUAL.has(root));
  }

  /** The roots of a summary's words that the text has in no form or spelling. */
  in(summary: string): string[] {
    const tokens = readSentences(summary).flatMap((sentence) => sentence.tokens);
    const roots = tokens.filter(({ isContent, word }) => isContent && !personOf(word)).map(({ root }) => root);
    return [...new Set(roots)].filter((root) => !this.roots.some((known) => areAlike(root, known)));
  }
}

/** models/train/examples/count-added-words.ts writes the list. */
const USUAL = new Set<string>(usualRoots);
const SHARED_OPENING = 5;
const LETTERS_PER_SLIP = 4;

function areAlike(root: string, other: string): boolean {
  if (root.slice(0, SHARED_OPENING) === other.slice(0, SHARED_OPENING)) return true;
  return root[0] === other[0] && editDistance(root, other) <= root.length / LETTERS_PER_SLIP;
}
