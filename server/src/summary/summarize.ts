import type { LanguageModel } from "../inference/language-model.js";
import { EXTRACT_MODEL, type Mode } from "./candidate.js";
import { type Choice, chooseSummary, type Reranker } from "./choose.js";
import { draftsIn, trustedPartOf } from "./doubt.js";
import { type EnsembleRequest, runEnsemble } from "./ensemble.js";
import { judgeDrafts } from "./judge.js";
import { chooseMode, detectMode } from "./mode.js";
import { digestOf, keySentences } from "./prose/key-sentences.js";
import { checkSummarizable } from "./refusals.js";
import { LeftOut, type Quotation } from "./salience/left-out.js";
import { type TaggedWord, tagWords } from "./salience/tagger.js";
import { withVitalSentences } from "./salience/vital-sentences.js";
import type { SummaryLexicon } from "./words.js";

/**
 * Summarizes corrected plain text: the tagger finds what matters, every model writes, what is untrue is dropped, the
 * rest is ranked, and what matters and is not in the best is quoted.
 */
export async function summarize(
  models: LanguageModel[],
  lexicon: SummaryLexicon,
  plain: string,
  { mode: asked = "auto", rerank = "consensus", signal, onProgress, onWarnings }: SummarizeOptions = {},
): Promise<Summary> {
  checkSummarizable(plain, lexicon);
  onProgress?.("Reading the text", 0);
  const tagger = models.find(({ spec }) => spec.hasTagger);
  const words = tagger && withVitalSentences(plain, await tagWords(tagger, lexicon, plain, signal));
  const mode = asked !== "auto" ? asked : words ? chooseMode(plain, words) : detectMode(plain);
  const omissions = words && new LeftOut(lexicon, plain, words, mode);
  if (omissions) onWarnings?.(omissions.warnings());

  const writers = models.filter(({ spec }) => !spec.onlyTags && !spec.isJudge);
  const source = textToSummarize(plain, words, mode);
  const { drafts, wasSplit } = await runEnsemble(writers, lexicon, source, { mode, signal, onProgress });
  signal?.throwIfAborted();

  onProgress?.("Choosing the best summary", 1);
  // The drafts are held to the text itself, never to its key sentences or the summaries of its parts.
  const judge = models.find(({ spec }) => spec.isJudge);
  const judged = judge ? await judgeDrafts(judge, plain, drafts, mode) : drafts;
  const choice = chooseSummary(lexicon, plain, judged, mode, rerank, words);
  const isDrafted = choice.candidates[0].model !== EXTRACT_MODEL;
  const notice = [choice.notice, wasSplit && isDrafted && SPLIT_NOTICE, !tagger && NO_TAGGER_NOTICE]
    .filter(Boolean)
    .join(" ");
  const leftOut = omissions?.beside(trustedPartOf(choice), draftsIn(choice)) ?? [];
  return { ...choice, mode, leftOut, ...(notice && { notice }) };
}

/** A question is read whole, and prose by its key sentences. */
export function textToSummarize(plain: string, words: TaggedWord[] | undefined, mode: Mode): string {
  return words && mode === "prose" ? digestOf(keySentences(plain, words)) : plain;
}

export interface SummarizeOptions extends Omit<EnsembleRequest, "mode"> {
  mode?: Mode | "auto";
  rerank?: Reranker;
  /** Called once, before any draft is written. The same warnings open `leftOut`. */
  onWarnings?(warnings: Quotation[]): void;
}

export interface Summary extends Choice {
  mode: Mode;
  /** The clauses that matter and that the summary does not carry, most important first. */
  leftOut: Quotation[];
}

const SPLIT_NOTICE = "The text is longer than a model reads at once, so it was summarized in parts.";
const NO_TAGGER_NOTICE =
  "Nothing that it leaves out is quoted, not even a warning: `ossicle models install summary` adds the model for that.";

export type { Candidate, DroppedDraft, Mode } from "./candidate.js";
export type { Reranker } from "./choose.js";
export { checkSummarizable, type Quotation };
