import type { FirstToken } from "./first-token.js";
import type { Gap } from "./gap.js";
import { singularOf, wantsSingular } from "./ngram-counts.js";
import type { TermEvidence } from "./term-evidence.js";
import TERM_WEIGHTS from "./term-weights.json" with { type: "json" };
import type { WordSource } from "./word-source.js";

/**
 * Adds the proposed words to the models' own. A proposal's mass is log-linear in its features, with weights that
 * test/bench/search/fit-terms.ts fits by maximum likelihood.
 */
export function withProposals(words: Map<string, number>, proposals: Proposal[]): Map<string, number> {
  const joined = new Map(words);
  let total = 1;
  for (const proposal of proposals) {
    const mass = massOf(proposal, proposal.read === undefined ? TERM_WEIGHTS.unread : TERM_WEIGHTS.read);
    joined.set(proposal.word, (joined.get(proposal.word) ?? 0) + mass);
    total += mass;
  }
  return new Map([...joined].map(([word, mass]) => [word, mass / total]));
}

/** A proposed word, with what the models and the lexicon say of it. */
export interface Proposal {
  word: string;
  evidence: TermEvidence;
  logFrequency: number;
  /** The log probabilities of its first token. */
  bartStart: number;
  distilbertStart: number;
  isOneToken: boolean;
  isUnwantedPlural: boolean;
  /** BART's log probability of the whole word, once it has been read. */
  read?: number;
}

export function describeProposals(
  evidence: Map<string, TermEvidence>,
  gap: Gap,
  lexicon: WordSource,
  masked: FirstToken,
  first: FirstToken,
): Proposal[] {
  const singular = wantsSingular(gap, lexicon);
  const start = (model: FirstToken, word: string): number =>
    Math.log(model.pieceOf(word).probability + LEAST_PROBABILITY);
  return [...evidence]
    .filter(([word]) => first.starts.isWord(word))
    .map(([word, each]) => ({
      word,
      evidence: each,
      logFrequency: lexicon.logFrequency(word),
      bartStart: start(first, word),
      distilbertStart: start(masked, word),
      isOneToken: first.starts.isOneToken(word),
      isUnwantedPlural: singular && singularOf(word, lexicon) !== undefined,
    }));
}

/** The words of several tokens that have a chance, and so are worth a run of BART's decoder. */
export function wordsToRead(
  proposals: Proposal[],
  weights = TERM_WEIGHTS.unread,
  most = MOST_READ,
  leastMass = LEAST_MASS_READ,
): Proposal[] {
  return proposals
    .filter(({ isOneToken }) => !isOneToken)
    .map((proposal) => ({ proposal, mass: massOf(proposal, weights) }))
    .filter(({ mass }) => mass > leastMass)
    .sort((left, right) => right.mass - left.mass)
    .slice(0, most)
    .map(({ proposal }) => proposal);
}

export type Features = typeof TERM_WEIGHTS.read;

export function featuresOf({ evidence, logFrequency, bartStart, distilbertStart, read, ...word }: Proposal): Features {
  const share = (value: number): number => Math.log1p(value / FAINT_SHARE);
  const long = Number(!word.isOneToken);
  return {
    bias: 1,
    termPair: share(evidence.termPair),
    termTriple: share(evidence.termTriple),
    wholeTerm: Number(evidence.isWholeTerm),
    prose: share(evidence.prose),
    ownPair: share(evidence.ownPair),
    ownTriple: share(evidence.ownTriple),
    sources: Math.log(Object.values(evidence).filter(Boolean).length),
    unwantedPlural: Number(word.isUnwantedPlural),
    frequency: logFrequency - USUAL_LOG_FREQUENCY,
    bartStart,
    distilbertStart,
    long,
    longFrequency: long * (logFrequency - USUAL_LOG_FREQUENCY),
    longBartStart: long * bartStart,
    longDistilbertStart: long * distilbertStart,
    bartRest: read === undefined ? 0 : Math.max(read - bartStart, Math.log(LEAST_PROBABILITY)),
  };
}

export function massOf(proposal: Proposal, weights: Features): number {
  const features = featuresOf(proposal);
  return Math.exp(NAMES.reduce((sum, name) => sum + weights[name] * features[name], 0));
}

const NAMES = Object.keys(TERM_WEIGHTS.read) as (keyof Features)[];

/** These only put the features on a scale. */
const LEAST_PROBABILITY = 1e-9;
const FAINT_SHARE = 0.01;
const USUAL_LOG_FREQUENCY = -10;

/** A run takes about a fifth of a query's time. */
const MOST_READ = 8;
const LEAST_MASS_READ = 0.003;
