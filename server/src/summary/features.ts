import { logistic } from "../logistic.js";
import { type Draft, EXTRACT_MODEL, type Mode } from "./candidate.js";
import { centralityIn } from "./centrality.js";
import { Matters } from "./faithfulness/matters.js";
import { NewWords } from "./faithfulness/new-words.js";
import { QUESTION_TYPES } from "./faithfulness/question-types.js";
import { WITHDRAWAL } from "./faithfulness/study.js";
import { Tracing } from "./faithfulness/tracing.js";
import { chancesOfTruth } from "./faithfulness/truth-chance.js";
import { countNgrams, type NgramCounts, ngramOverlap, rougeTokens } from "./rouge.js";
import type { TaggedWord } from "./salience/tagger.js";
import { flawOfForm } from "./well-formed.js";
import { contentStems, fold, sentencesIn, stem, type SummaryLexicon, wordsOf } from "./words.js";

/** What `consensus` knows of each draft. `votes` add up to 1, and say how much each draft counts as a reference. */
export function featuresOf(
  text: string,
  drafts: Draft[],
  votes: number[],
  mode: Mode,
  words: TaggedWord[] = [],
  lexicon?: SummaryLexicon,
): Features[] {
  const ngrams = drafts.map((draft) => ngramsOf(draft.text));
  const meanLength = ngrams.reduce((sum, { words }) => sum + words.total, 0) / drafts.length;
  const sourceStems = contentStems(text);
  const [known, first] = [new Set(sourceStems), new Set(sourceStems.slice(0, OPENING_WORDS))];
  const centralityOf = centralityIn(sentencesIn(text));
  const salienceOf = salienceIn(text, words, mode);
  const isGrounded = groundingIn(text, mode, lexicon);
  const judged = drafts.filter(({ verdict }) => verdict && mode === "question");
  const chances = judged.length > 0 ? chancesOfTruth(text, judged) : [];
  const own = drafts.find(({ model }) => model === EXTRACT_MODEL)?.text ?? "";
  const leastSalience = NEARLY_ALL * salienceOf(new Set(contentStems(own)));
  const mustWithdraw = WITHDRAWAL.test(fold(own));

  return drafts.map((draft, index) => {
    const stems = contentStems(draft.text);
    const salience = salienceOf(new Set(stems));
    const shareIn = (set: Set<string>): number =>
      stems.filter((stem) => set.has(stem)).length / Math.max(1, stems.length);
    return {
      agreement: ngrams.reduce((sum, other, voter) => sum + votes[voter] * similarity(other, ngrams[index]), 0),
      support: shareIn(known),
      novelty: new Set(stems.filter((each) => !known.has(each) && !isFraming(each, draft.text, mode))).size,
      opening: shareIn(first),
      centrality: centralityOf(draft.text),
      salience,
      length: Math.log((1 + ngrams[index].words.total) / (1 + meanLength)),
      confidence: Math.exp(draft.logProbability),
      wellformedness: flawOfForm(draft.text, mode) ? 0 : 1,
      grounding: Number(draft.model === EXTRACT_MODEL || isGrounded(draft.text)),
      completeness: Number(salience >= leastSalience && (!mustWithdraw || WITHDRAWAL.test(fold(draft.text)))),
      ...(judged.includes(draft) && {
        truth: chances[judged.indexOf(draft)],
        aptness: logistic(draft.verdict!.aptness),
      }),
    };
  });
}

export type Features = {
  /** Its expected ROUGE, were the reference one of the drafts. */
  agreement: number;
  /** The share of its content words that the text has. */
  support: number;
  /** How many of them the text lacks, less those that only frame a question, as `treatments` does. */
  novelty: number;
  /** The share of its content words that open the text, where a subject line or a title stands. */
  opening: number;
  /** How much it says of the text's main subjects. */
  centrality: number;
  /** The share that it has of a question's requests, or of the vital phrases of prose. */
  salience: number;
  /** The logarithm of its length over the drafts' mean. */
  length: number;
  /** Its model's mean probability for a token. */
  confidence: number;
  wellformedness: number;
  /** 1 if it puts words together only as the text does. */
  grounding: number;
  /** 1 unless the text's own key sentences, where they compete, have clearly more of what is vital. */
  completeness: number;
  /** Where the judge has read a question's draft: the chance that it is true. */
  truth?: number;
  /** The judge's chance that it also has the main request. */
  aptness?: number;
};

const OPENING_WORDS = 6;
const NEARLY_ALL = 0.9;

/** A question has to be put in new words, and a statement does not. */
export function groundingIn(text: string, mode: Mode, lexicon?: SummaryLexicon): (draft: string) => boolean {
  const checks =
    mode === "prose"
      ? [new Tracing(text, lexicon && ((word) => lexicon.isDrug(word)))]
      : [new Matters(text), new NewWords(text)];
  return (draft) => checks.every((check) => check.allows(draft));
}

function isFraming(wanted: string, draft: string, mode: Mode): boolean {
  const words = mode === "question" ? wordsOf(fold(draft)).filter((word) => stem(word) === wanted) : [];
  return words.some((word) => QUESTION_TYPES.some(({ asked }) => asked.test(word)));
}

function salienceIn(text: string, words: TaggedWord[], mode: Mode): (stems: Set<string>) => number {
  const weights = new Map<string, number>();
  for (const { start, end, scores } of words) {
    const weight = mode === "question" ? scores.request : scores.vital;
    for (const stem of contentStems(text.slice(start, end)))
      weights.set(stem, Math.max(weight, weights.get(stem) ?? 0));
  }
  const totalOf = (stems: Iterable<string>): number =>
    [...stems].reduce((sum, stem) => sum + (weights.get(stem) ?? 0), 0);
  const total = totalOf(weights.keys());
  return (stems) => total && totalOf(stems) / total;
}

interface Ngrams {
  words: NgramCounts;
  pairs: NgramCounts;
}

function ngramsOf(text: string): Ngrams {
  const tokens = rougeTokens(text);
  return { words: countNgrams(tokens, 1), pairs: countNgrams(tokens, 2) };
}

function similarity(first: Ngrams, second: Ngrams): number {
  return (ngramOverlap(first.words, second.words) + ngramOverlap(first.pairs, second.pairs)) / 2;
}
