import type { LanguageModel, Prediction } from "../inference/language-model.js";
import { FirstToken } from "./first-token.js";
import { encodeMasked, type Gap, partsOf } from "./gap.js";
import { caseFor } from "./house-style.js";
import type { MaskedGap, MaskedScore } from "./masked-prediction.js";
import type { WordSource } from "./word-source.js";
import { WordStarts } from "./word-starts.js";

/** ModernBERT's prediction for a gap. Untuned, it gives a word of k tokens only at k masks, so it reads runs of each length. */
export async function predictWholeWords(model: LanguageModel, lexicon: WordSource, gap: Gap): Promise<MaskedGap> {
  const starts = await WordStarts.of(model, lexicon);
  const right = ENDS_SENTENCE.test(gap.right) ? gap.right : gap.right.trimEnd() + UNFINISHED;
  const opening = HEADING + (gap.left.trim() ? "\n\n" : ":");
  const { source, masks } = await encodeMasked(model, partsOf({ ...gap, right }), false, {
    opening,
    mostTokens: MOST_TOKENS,
  });
  const runs = await model.predictMaskRuns(source, masks[0], LONGEST_RUN, FirstToken.WANTED);
  const isJoined = /[-/(“‘"]$/.test(gap.left);
  const recase = caseFor(gap.left, right, "", false);
  return {
    words: () => runs.flatMap((run) => spellWords(run, starts, isJoined)),
    async score(words) {
      const spelt = await starts.tokensOf(model, words.map((word) => (isJoined ? word : ` ${recase(word)}`))); // prettier-ignore
      return spelt.map((tokens) => scoreTokens(tokens, runs));
    },
  };
}

function scoreTokens(tokens: number[], runs: Prediction[][]): MaskedScore {
  // A still longer word is known by its start and its end.
  const kept = tokens.length > runs.length ? [...tokens.slice(0, runs.length - 1), tokens.at(-1)!] : tokens;
  const run = runs[kept.length - 1];
  const logs = kept.map((token, at) => run[at].logProbabilities[token]);
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  return {
    whole: sum(logs) - NATS_A_FURTHER_TOKEN * (tokens.length - 1),
    start: logs[0],
    end: logs.at(-1)!,
    best: sum(run.map(({ top }) => top[0].logProbability)),
    tokens: tokens.length,
  };
}

/** The words that the likeliest tokens of a run spell, and those that its likeliest first tokens begin. */
function spellWords(run: Prediction[], starts: WordStarts, isJoined: boolean): string[] {
  const lettersAt = (at: number, count: number): string[] =>
    run[at].top
      .slice(0, count)
      .flatMap(({ token }) => (at > 0 || isJoined ? starts.continuationOf(token) : starts.startOf(token)) ?? []);
  if (run.length === 1) return lettersAt(0, Infinity).filter((letters) => starts.isWord(letters));
  const firsts = lettersAt(0, TOKENS_SPELT);
  let spelt = firsts;
  for (let at = 1; at < run.length; at++) {
    const added = lettersAt(at, TOKENS_SPELT);
    spelt = spelt
      .filter((letters) => starts.beginsWord(letters))
      .flatMap((letters) => added.map((more) => letters + more));
  }
  const begun = firsts.flatMap((letters) => starts.wordsOfFirstPiece(letters).words.slice(0, WORDS_A_FIRST_TOKEN));
  return [...spelt.filter((letters) => starts.isWord(letters)), ...begun.map(({ word }) => word)];
}

/** A general model does not know from one short sentence that it is reading medicine. */
const HEADING = "Medical report";
const ENDS_SENTENCE = /[.?!]["”’)]*\s*$/;
/** A text that merely stops would have its gap filled with a full stop. */
const UNFINISHED = " ...";
/** A run of masks cannot tell how seldom a word is that long. This serves the model alone: the ranker has a weight of its own. */
const NATS_A_FURTHER_TOKEN = 2;

// Limits on the work.
const LONGEST_RUN = 4;
const MOST_TOKENS = 128;
const TOKENS_SPELT = 10;
const WORDS_A_FIRST_TOKEN = 4;
