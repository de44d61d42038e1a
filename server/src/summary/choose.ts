import { bestSentence } from "./best-sentence.js";
import { type Candidate, type Draft, type DroppedDraft, EXTRACT_MODEL, type Mode, ownCandidate } from "./candidate.js";
import { rerankByConsensus } from "./consensus.js";
import { withDoubt } from "./doubt.js";
import { extract } from "./extract.js";
import { FaithfulnessCheck } from "./faithfulness/check.js";
import { faultByVerdict } from "./judge.js";
import { rerankAsPaper } from "./paper-reranker.js";
import type { TaggedWord } from "./salience/tagger.js";
import { sentencesIn, type SummaryLexicon } from "./words.js";

/** Drops the drafts that are not true to the text, and ranks the rest. It runs no model. */
export function chooseSummary(
  lexicon: SummaryLexicon,
  text: string,
  drafts: Draft[],
  mode: Mode,
  reranker: Reranker,
  words?: TaggedWord[],
): Choice {
  const { kept, dropped } = keepFaithful(lexicon, text, drafts, mode);
  if (kept.length === 0) return fallBack(text, mode, dropped, words);
  const candidates =
    reranker === "consensus"
      ? rerankByConsensus(text, withExtract(text, kept, mode, words), mode, undefined, words, lexicon)
      : rerankAsPaper(text, kept, mode, reranker);
  return withDoubt(text, { summary: candidates[0].text, candidates, dropped }, words);
}

export const RERANKERS = ["consensus", "coverage", "length"] as const;
export type Reranker = (typeof RERANKERS)[number];

export interface Choice {
  summary: string;
  /** Best first. The first is the summary. */
  candidates: Candidate[];
  dropped: DroppedDraft[];
  /** What the writer should know of how the summary came about. */
  notice?: string;
}

export function keepFaithful(
  lexicon: SummaryLexicon,
  text: string,
  drafts: Draft[],
  mode: Mode,
): { kept: Draft[]; dropped: DroppedDraft[] } {
  const check = new FaithfulnessCheck(lexicon, text);
  const kept: Draft[] = [];
  const dropped: DroppedDraft[] = [];
  for (const draft of drafts) {
    const reason = check.faultOf(draft.text, mode) ?? faultByVerdict(draft, mode);
    if (reason) dropped.push({ model: draft.model, text: draft.text, reason });
    else kept.push(draft);
  }
  return { kept, dropped };
}

/** The text's own words compete with the drafts, and are taken to be as likely as the average one. */
function withExtract(text: string, drafts: Draft[], mode: Mode, words?: TaggedWord[]): Draft[] {
  const own = words && mode === "prose" && extract(text, words, mode);
  const logProbability = drafts.reduce((sum, draft) => sum + draft.logProbability, 0) / drafts.length;
  return own ? [...drafts, { model: EXTRACT_MODEL, text: own, logProbability }] : drafts;
}

function fallBack(text: string, mode: Mode, dropped: DroppedDraft[], words?: TaggedWord[]): Choice {
  const summary = (words && extract(text, words, mode)) || bestSentence(sentencesIn(text), mode);
  const cause = dropped.length === 0 ? "No model wrote a complete sentence" : "No model's summary was true to the text";
  return {
    summary,
    candidates: [ownCandidate(summary)],
    dropped,
    notice: `${cause}, so this is the text's own best sentence.`,
  };
}
