import { editDistance } from "../../lexicon/edit-distance.js";
import { keyOf } from "../../lexicon/key.js";
import type { FirstToken } from "../../search/first-token.js";
import type { Gap } from "../../search/gap.js";
import { ngramShares } from "../../search/ngram-counts.js";
import { NO_EVIDENCE, termEvidence } from "../../search/term-evidence.js";
import { associationsOf, neighboursOf } from "../../search/word-association.js";
import type { WordSource } from "../../search/word-source.js";

/**
 * The words that may have been meant by a word, each with the features that screen it. They are those that sound like it
 * or are a slip away, and those less near that its neighbours' terms, or DistilBERT, call for.
 */
export function rivalsOf(word: string, gap: Gap, expected: FirstToken, lexicon: WordSource): Rival[] {
  const evidence = termEvidence(gap, lexicon);
  const ngrams = ngramShares(gap, lexicon);
  const confusables = new Map(lexicon.confusables(word).map((each) => [each.word, each.logLikelihood]));
  const proposed = [...evidence.keys(), ...ngrams.keys(), ...expected.likeliest().map(({ letters }) => letters)];
  const near = proposed.filter((other) => looksAlike(word, other) && expected.starts.isWord(other));
  const plain = (text: string): string => lexicon.inDialect(keyOf(text), "en-US");
  const rivals = [...new Set([...confusables.keys(), ...near])].filter(
    (other) => !lexicon.isDrug(other) && !isInflection(word, other) && plain(other) !== plain(word),
  );
  if (rivals.length === 0) return [];

  const neighbours = neighboursOf(gap);
  const describe = (text: string): Record<string, number> => {
    const { termPair, termTriple, prose, isWholeTerm } = evidence.get(text) ?? NO_EVIDENCE;
    const [afterPrevious, beforeNext] = associationsOf(text, neighbours, lexicon);
    return {
      masked: floored(Math.log(expected.probabilityOf(text))),
      association: afterPrevious + beforeNext,
      pair: Math.log1p((termPair + (ngrams.get(text) ?? 0)) / FAINT_SHARE),
      triple: Math.log1p((termTriple + prose) / FAINT_SHARE),
      wholeTerm: Number(isWholeTerm),
      frequency: lexicon.logFrequency(text),
    };
  };
  const typed = describe(word);
  return rivals.map((text) => {
    const meant = describe(text);
    const mistake = lexicon.mistakeLogLikelihood(word, text);
    const features = {
      bias: 1,
      mistake,
      listed: Number((confusables.get(text) ?? -Infinity) > mistake + LISTED_LEAD),
      edits: editDistance(word, text) / Math.max(word.length, text.length),
      sameStem: Number(
        word.length > STEM_LETTERS && text.startsWith(word.slice(0, Math.min(word.length, text.length) - 2)),
      ),
      ...prefixed("typed", typed),
      ...prefixed("meant", meant),
    };
    return { text, features };
  });
}

export interface Rival {
  text: string;
  features: Record<string, number>;
}

/** One edit from a short word, and up to three from a long one. */
export function looksAlike(word: string, other: string): boolean {
  const longer = Math.max(word.length, other.length);
  const edits = longer < 5 ? 1 : longer < 8 ? 2 : 3;
  return word !== other && Math.abs(word.length - other.length) <= edits && editDistance(word, other) <= edits;
}

/** One regular form of a word for another is grammar, and often a matter of style. */
export function isInflection(word: string, other: string): boolean {
  const stemOf = (text: string): string =>
    text
      .replace(/(?:ies|ied|ily)$/, "y")
      .replace(/(?:e?s|ed|ing|ly)$/, "")
      .replace(/(.)\1$/, "$1");
  const [shorter, longer] = [word, other].sort((left, right) => left.length - right.length);
  const isEnded = (text: string): boolean => /[^s]s$|ed$|ing$|ly$/.test(text);
  const bare = (text: string): string =>
    isEnded(text) ? stemOf(text) : text.replace(/e$/, "").replace(/(.)\1$/, "$1");
  return (
    longer === `${shorter}s` || ((isEnded(word) || isEnded(other)) && bare(word) === bare(other) && shorter.length > 3)
  );
}

export function floored(logProbability: number): number {
  return Math.max(logProbability, LEAST_LOG_PROBABILITY);
}

function prefixed(prefix: string, features: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(features).map(([name, value]) => [`${prefix}.${name}`, value]));
}

/** These only put the features on a scale. */
const LEAST_LOG_PROBABILITY = -25;
const FAINT_SHARE = 0.01;
const STEM_LETTERS = 5;
/** In nats. The lexicon makes a mistake this much likelier than its edits only for a listed sound-alike. */
const LISTED_LEAD = 2;
