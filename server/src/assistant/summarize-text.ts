import type { Speller } from "../rules/spelling/speller.js";
import { checkSummarizable, summarize } from "../summary/summarize.js";
import type { RERANKERS, SUMMARY_MODES } from "./choices.js";
import { applyFixes, type Fix } from "./fixes.js";
import type { ModelHost } from "./model-host.js";

/** The pipeline of He et al.: correct the text, summarize it with three models, and rerank. */
export async function summarizeText(
  lexicon: Speller["lexicon"],
  host: ModelHost,
  plain: string,
  findFixes: () => Promise<Fix[]>,
  { correct = true, mode, rerank, signal, onProgress }: SummaryOptions,
): Promise<Omit<SummaryResult, "ms">> {
  checkSummarizable(plain, lexicon);
  host.requireInstalled("summary");

  const fixes = correct ? await findFixes() : [];
  const corrected = applyFixes(plain, fixes);
  if (!host.isWarm("summary")) onProgress?.("Loading the models", 0);
  const result = await host.use(
    "summary",
    (models) => summarize(models, lexicon, corrected, { mode, rerank, signal, onProgress }),
    signal,
  );
  return { ...result, corrections: distinctCorrections(plain, fixes) };
}

export interface SummaryOptions {
  mode?: (typeof SUMMARY_MODES)[number];
  rerank?: (typeof RERANKERS)[number];
  /** Whether spelling is corrected first. It is by default. */
  correct?: boolean;
  signal?: AbortSignal;
  onProgress?: (message: string, share: number) => void;
}

export type SummaryResult = Awaited<ReturnType<typeof summarize>> & { corrections: Correction[]; ms: number };

interface Correction {
  from: string;
  to: string;
}

function distinctCorrections(plain: string, fixes: Fix[]): Correction[] {
  const corrections = fixes.map(({ start, end, text }) => ({ from: plain.slice(start, end), to: text }));
  return [...new Map(corrections.map((correction) => [JSON.stringify(correction), correction])).values()];
}
