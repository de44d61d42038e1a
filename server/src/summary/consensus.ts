import { type Candidate, type Draft, type Mode, percent } from "./candidate.js";
import { centralityIn } from "./centrality.js";
import { countNgrams, type NgramCounts, ngramOverlap, rougeTokens } from "./rouge.js";
import { flawOfForm } from "./well-formed.js";
import { contentStems, sentencesIn } from "./words.js";

/**
 * Minimum Bayes risk over every beam of every model. The drafts stand for the summaries that a person might have
 * written, each as likely as its model finds it, and the one with the highest expected ROUGE against them wins.
 * A few more terms correct what the models get wrong together. Best first.
 */
export function rerankByConsensus(
  text: string,
  drafts: Draft[],
  mode: Mode,
  weights: ConsensusWeights = CONSENSUS_WEIGHTS[mode],
): Candidate[] {
  const votes = votesOf(drafts, weights.sharpness);
  const ngrams = drafts.map((draft) => ngramsOf(draft.text));
  const sourceStems = new Set(contentStems(text));
  const centralityOf = centralityIn(sentencesIn(text));
  const centralities = drafts.map((draft) => centralityOf(draft.text));
  const mostCentral = Math.max(...centralities);
  const meanLength = ngrams.reduce((sum, { words }) => sum + words.total, 0) / drafts.length;

  const candidates = drafts.map((draft, index) => {
    const flaw = flawOfForm(draft.text, mode);
    const stems = contentStems(draft.text);
    const features = {
      agreement: ngrams.reduce((sum, other, voter) => sum + votes[voter] * similarity(other, ngrams[index]), 0),
      support: stems.filter((stem) => sourceStems.has(stem)).length / Math.max(1, stems.length),
      centrality: centralities[index],
      length: Math.log((1 + ngrams[index].words.total) / (1 + meanLength)),
      confidence: Math.exp(draft.logProbability),
      wellformedness: flaw ? 0 : 1,
    };
    const score =
      features.agreement +
      weights.support * features.support +
      weights.centrality * features.centrality +
      weights.length * features.length +
      weights.wellformedness * features.wellformedness;
    const reason =
      `Agrees ${percent(features.agreement)} with what the models wrote; ` +
      `${percent(features.support)} of its key words are the text's own; ` +
      (weights.centrality > 0 ? `${describeCentrality(features.centrality, mostCentral)}; ` : "") +
      `${flaw ?? "is well formed"}.`;
    return { model: draft.model, text: draft.text, score, features, reason };
  });
  return candidates.sort((first, second) => second.score - first.score);
}

export interface ConsensusWeights {
  /** How much more a model's likelier beams count in the vote. At 0 they count alike. */
  sharpness: number;
  /** For the share of a draft's content words that the text has. */
  support: number;
  /** For how much a draft says of the text's main subjects. */
  centrality: number;
  /** For the logarithm of a draft's length over the drafts' mean. */
  length: number;
  wellformedness: number;
}

/** The benchmark's `tune-` sections search for these, and say whether their choice holds on texts left out. */
export const CONSENSUS_WEIGHTS: Record<Mode, ConsensusWeights> = {
  question: { sharpness: 0, support: 0.3, centrality: 0.3, length: -0.1, wellformedness: 0.1 },
  prose: { sharpness: 2, support: 0.2, centrality: 1, length: 0.1, wellformedness: 0.3 },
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

function describeCentrality(centrality: number, most: number): string {
  if (centrality === most) return "covers the main subjects best";
  return `covers the main subjects ${percent(centrality / most)} as well as the best`;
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
