import { type Candidate, type Draft, EXTRACT_MODEL, type Mode } from "./candidate.js";
import { type Features, featuresOf } from "./features.js";
import { LEAST_CHANCES } from "./faithfulness/truth-chance.js";
import type { TaggedWord } from "./salience/tagger.js";
import { flawOfForm } from "./well-formed.js";
import type { SummaryLexicon } from "./words.js";

/**
 * Minimum Bayes risk over every beam of every model. The drafts stand for the summaries that a person might have
 * written, each as likely as its model finds it, and the one with the highest expected ROUGE against them wins.
 * Learnt terms correct what the models get wrong together, and what is likely true goes first. Best first.
 */
export function rerankByConsensus(
  text: string,
  drafts: Draft[],
  mode: Mode,
  weights: ConsensusWeights = CONSENSUS_WEIGHTS[mode === "question" && drafts[0]?.verdict ? "judged" : mode],
  words?: TaggedWord[],
  lexicon?: SummaryLexicon,
): Candidate[] {
  const all = featuresOf(text, drafts, votesOf(drafts, weights.sharpness), mode, words, lexicon);
  const candidates = drafts.map(({ model, text }, index) => {
    const features = all[index];
    const reason = model === EXTRACT_MODEL ? "The text's own key sentences." : explain(text, mode, features, all);
    return { model, text, score: scoreOf(features, weights), features, reason };
  });
  return candidates.sort((first, second) => second.score - first.score);
}

export function scoreOf(features: Features, weights: ConsensusWeights): number {
  // The chance of truth has weighed the rules of grounding already.
  const trust =
    features.truth === undefined
      ? PRECEDENCE.grounding * features.grounding
      : SURENESS * Number(features.truth >= LEAST_CHANCES.unremarked);
  const fixed = trust + PRECEDENCE.completeness * features.completeness + features.agreement;
  return WEIGHTED.reduce((sum, name) => sum + (weights[name] ?? 0) * (features[name] ?? 0), fixed);
}

/** These outweigh all else, and are not fitted: ROUGE hardly minds a false word or a lost diagnosis. */
const PRECEDENCE = { grounding: 10, completeness: 5 };
/** A question that needs no notice of doubt goes before one that does. This is half of what being well formed counts. */
const SURENESS = 0.5;

/** Each feature's weight beside that of agreement, which is 1. */
export interface ConsensusWeights extends Partial<Omit<Features, "agreement" | keyof typeof PRECEDENCE>> {
  /** How much more a model's likelier beams count in the vote. At 0 they count alike. */
  sharpness: number;
}

export const WEIGHTED = [
  "support",
  "novelty",
  "opening",
  "centrality",
  "salience",
  "length",
  "confidence",
  "wellformedness",
  "truth",
  "aptness",
] as const;

/** The benchmark's `tune-questions` and `tune-prose` sections fit these. `judged`, from `tune-judged`, is for drafts with verdicts. */
export const CONSENSUS_WEIGHTS: Record<Mode | "judged", ConsensusWeights> = {
  judged: {
    sharpness: 0,
    wellformedness: 1,
    support: -0.7,
    novelty: -0.09,
    opening: 0.29,
    centrality: -0.01,
    salience: 0.39,
    length: 0.36,
    confidence: 1.25,
    truth: 0.62,
    aptness: 0.81,
  },
  question: {
    sharpness: 0,
    support: 0.05,
    novelty: -0.12,
    opening: 0,
    centrality: 0.01,
    salience: 0.31,
    length: 0.04,
    confidence: 0.77,
    wellformedness: 1,
  },
  prose: {
    sharpness: 0,
    support: 0.1,
    novelty: -0.06,
    opening: 0.41,
    centrality: 0.57,
    salience: 0.22,
    length: 0.18,
    confidence: 0.18,
    wellformedness: 1,
  },
};

/**
 * Probabilities of different models cannot be compared, so they only divide a model's votes among its own drafts.
 * A model has a vote for each draft, and so less say when most of its drafts were dropped.
 */
function votesOf(drafts: Draft[], sharpness: number): number[] {
  return drafts.map((draft) => {
    const siblings = drafts.filter((other) => other.model === draft.model);
    const odds = siblings.map((other) => Math.exp(sharpness * (other.logProbability - draft.logProbability)));
    return siblings.length / drafts.length / odds.reduce((sum, each) => sum + each, 0);
  });
}

/** Says where a draft leads or trails the others. It gives no figures: they mean nothing to a writer. */
function explain(draft: string, mode: Mode, features: Features, all: Features[]): string {
  const mostOf = (name: keyof Features): number => Math.max(...all.map((each) => each[name] ?? 0));
  const isNear = (name: keyof Features): boolean => (features[name] ?? 0) >= NEAR * mostOf(name);
  const matter = mode === "question" ? "what is asked" : "the key points";
  const flaw = flawOfForm(draft, mode);
  return [
    isNear("agreement") ? "Close to what most drafts say." : "Differs from what most drafts say.",
    mostOf("salience") > 0 && (isNear("salience") ? `Keeps as much of ${matter} as any.` : `Keeps less of ${matter}.`),
    features.novelty === 0 ? "Uses the text's own words." : "Has words that the text does not.",
    features.truth === undefined
      ? !features.grounding && "Joins words as the text does not, so check it."
      : features.truth < LEAST_CHANCES.unremarked && "May not be what the text asks, so check it.",
    flaw && `It ${flaw}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const NEAR = 0.85;
