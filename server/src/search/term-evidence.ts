import type { Gap } from "./gap.js";
import type { WordSource } from "./word-source.js";

/**
 * The words that the gap's neighbours call for: in medical terms, in the usual phrases of medical prose, and in the
 * writer's own document. A general model does not know `cogwheel rigidity`, and a list does.
 */
export function termEvidence(gap: Gap, lexicon: WordSource, document = ""): Map<string, TermEvidence> {
  const evidence = new Map<string, TermEvidence>();
  const of = (word: string): TermEvidence => {
    if (!evidence.has(word)) evidence.set(word, { ...NO_EVIDENCE });
    return evidence.get(word)!;
  };
  const contexts = contextsOf(gap);
  for (const context of contexts) {
    const isPair = context.length === 2;
    for (const { word, share, isWholeTerm } of lexicon.wordsInContext("termContexts", context.join(" "))) {
      of(word)[isPair ? "termPair" : "termTriple"] += share;
      of(word).isWholeTerm ||= isWholeTerm;
    }
    if (isPair) continue;
    for (const { word, share } of lexicon.wordsInContext("collocations", context.join(" "))) of(word).prose += share;
  }
  const text = document.toLowerCase();
  for (const context of text ? contexts : []) {
    const pattern = context.map((word) => (word === "*" ? "([a-z]+)" : word)).join("[\\s-]");
    const uses = [...text.matchAll(new RegExp(`\\b${pattern}\\b`, "g"))];
    // One more use is counted than was seen, so that a single one is not taken for a rule.
    for (const [, word] of uses) of(word)[context.length === 2 ? "ownPair" : "ownTriple"] += 1 / (uses.length + 1);
  }
  return evidence;
}

/** Each number sums the word's shares of the contexts of one neighbour (a pair) or of two (a triple). */
export interface TermEvidence {
  termPair: number;
  termTriple: number;
  isWholeTerm: boolean;
  prose: number;
  ownPair: number;
  ownTriple: number;
}

export const NO_EVIDENCE: TermEvidence = {
  termPair: 0,
  termTriple: 0,
  isWholeTerm: false,
  prose: 0,
  ownPair: 0,
  ownTriple: 0,
};

/** As lexicons/build/term-contexts.ts names them. Only a space or a hyphen stands between the words of a term. */
function contextsOf({ left, right, words }: Gap): string[][] {
  const plain = (text: string): string => text.toLowerCase().replace(/['’]s\b/g, "");
  const [, farLeft, nearLeft] =
    /(?<![\p{L}\d])(?:([a-z]+)[\s-]+)?([a-z]+)[\s-]+$/u.exec(plain(left.slice(-REACH))) ?? [];
  const after = words === 1 ? plain(right.slice(0, REACH)) : "";
  const [, nearRight, farRight] = /^[\s-]+([a-z]+)(?:[\s-]+([a-z]+))?(?![\p{L}\d])/u.exec(after) ?? [];
  return [
    [nearLeft, "*"],
    ["*", nearRight],
    [farLeft, nearLeft, "*"],
    [nearLeft, "*", nearRight],
    ["*", nearRight, farRight],
  ].filter((context): context is string[] => context.every(Boolean));
}

const REACH = 80;
