import type { LanguageModel } from "../inference/language-model.js";
import type { Mode } from "./candidate.js";
import { type Choice, chooseSummary, type Reranker } from "./choose.js";
import { type EnsembleRequest, runEnsemble } from "./ensemble.js";
import { detectMode } from "./mode.js";
import { checkSummarizable } from "./refusals.js";
import type { SummaryLexicon } from "./words.js";

/** Summarizes corrected plain text: every model writes, what is untrue is dropped, and the rest is ranked. */
export async function summarize(
  models: LanguageModel[],
  lexicon: SummaryLexicon,
  plain: string,
  { mode: asked = "auto", rerank = "consensus", signal, onProgress }: SummarizeOptions = {},
): Promise<Summary> {
  checkSummarizable(plain, lexicon);
  const mode = asked === "auto" ? detectMode(plain) : asked;
  const { drafts, wasSplit } = await runEnsemble(models, lexicon, plain, { mode, signal, onProgress });
  signal?.throwIfAborted();

  onProgress?.("Choosing the best summary", 1);
  // The drafts are held to the text itself, never to the summaries of its parts.
  const choice = chooseSummary(lexicon, plain, drafts, mode, rerank);
  const notice = choice.notice ?? (wasSplit ? SPLIT_NOTICE : undefined);
  return { ...choice, mode, ...(notice && { notice }) };
}

export interface SummarizeOptions extends Omit<EnsembleRequest, "mode"> {
  mode?: Mode | "auto";
  rerank?: Reranker;
}

export interface Summary extends Choice {
  mode: Mode;
}

const SPLIT_NOTICE = "The text is longer than a model reads at once, so it was summarized in parts.";

export type { Candidate, DroppedDraft, Mode } from "./candidate.js";
export type { Reranker } from "./choose.js";
export { checkSummarizable };
