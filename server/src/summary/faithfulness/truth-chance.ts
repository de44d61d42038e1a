import { logistic } from "../../logistic.js";
import type { Draft } from "../candidate.js";
import { readSentences, type Sentence } from "./scope.js";
import { Matters, partsOf } from "./matters.js";
import { NewWords } from "./new-words.js";
import weights from "./truth-weights.json";

/** The chance that each judged draft of a question is true. The judge, the rules and the other drafts err in different places. */
export function chancesOfTruth(text: string, drafts: Draft[]): number[] {
  return signsOfTruth(text, drafts).map((signs) => chanceFrom(signs, weights));
}

/**
 * What the best draft must reach to be the summary, and to go with no notice. A plea such as "please help" is a poor
 * summary, so its draft stands while it is likelier true than not. The benchmark's `tune-doubt` chooses the level where
 * the writer puts a plain question, and `tune-truth` the other two.
 */
export const LEAST_CHANCES = { ofPlea: 0.5, ofPlainQuestion: 0.85, ofMessageToClinic: 0.94, unremarked: 0.93 };

/** A logistic regression, which the benchmark's `tune-truth` section fits. */
export function chanceFrom(signs: Signs, weighing: Signs): number {
  return logistic(Object.entries(signs).reduce((sum, [name, value]) => sum + value * (weighing[name] ?? 0), 0));
}

export type Signs = Record<string, number>;

export function signsOfTruth(text: string, drafts: Draft[]): Signs[] {
  const source = readSentences(text);
  const [matters, newWords] = [new Matters(text), new NewWords(text)];
  const textPairs = new Set(pairsIn(source));
  const read = drafts.map((draft) => readSentences(draft.text));
  const pairs = read.map(pairsIn);
  return drafts.map(({ text: draft, verdict }, index) => {
    const twins = drafts.filter((other) => other.text === draft);
    const modelsWith = (pair: string): number =>
      new Set(drafts.flatMap(({ model }, other) => (pairs[other].includes(pair) ? model : []))).size;
    const newPairs = pairs[index].filter((pair) => !textPairs.has(pair));
    return {
      bias: 1,
      truth: verdict!.truth,
      aptness: verdict!.aptness,
      "log probability": Math.max(...twins.map(({ logProbability }) => logProbability)),
      "new pairs": newPairs.length,
      "pairs of one model": newPairs.filter((pair) => modelsWith(pair) === 1).length,
      splices: splicesIn(read[index], source),
      "new words": newWords.in(draft).length,
      "usual words": Number(newWords.allows(draft)),
      "keeps matters": Number(matters.allows(draft)),
      ...Object.fromEntries(twins.map(({ model }) => [`by ${model}`, 1])),
    };
  });
}

/** How many parts of a draft put together words that no one sentence of the text has together. */
function splicesIn(draft: Sentence[], text: Sentence[]): number {
  const sentences = text.map(({ tokens }) => new Set(tokens.map(({ root }) => root)));
  return draft.flatMap(partsOf).filter((part) => {
    const taken = part.filter(({ root, isContent }) => isContent && sentences.some((roots) => roots.has(root)));
    return !sentences.some((roots) => taken.every(({ root }) => roots.has(root)));
  }).length;
}

function pairsIn(sentences: Sentence[]): string[] {
  const roots = sentences.flatMap(({ tokens }) => tokens.flatMap(({ root }) => (/[\p{L}\d]/u.test(root) ? root : [])));
  return roots.slice(1).map((second, index) => `${roots[index]} ${second}`);
}
