import type { Span } from "../prose/span.js";
import type { Speller } from "../rules/spelling/speller.js";
import { checkSummarizable, type Quotation as PlainQuotation, summarize, type Summary } from "../summary/summarize.js";
import { collapseSpace } from "../summary/words.js";
import type { RERANKERS, SUMMARY_MODES } from "./choices.js";
import { applyFixes, type Fix } from "./fixes.js";
import type { ModelHost } from "./model-host.js";
import { summaryLexicon } from "./summary-lexicon.js";

/** The pipeline of He et al.: correct the text, summarize it with three models, and rerank. */
export async function summarizeText(
  speller: Speller,
  host: ModelHost,
  selection: SelectedProse,
  findFixes: () => Promise<Fix[]>,
  { correct = true, mode, rerank, signal, onProgress, onWarnings }: SummaryOptions,
): Promise<Omit<SummaryResult, "ms">> {
  const lexicon = summaryLexicon(speller);
  const { plain } = selection;
  checkSummarizable(plain, lexicon);
  host.requireInstalled("summary");

  const fixes = correct ? await findFixes() : [];
  const corrected = applyFixes(plain, fixes);
  const asTyped = (quotations: PlainQuotation[]): Quotation[] =>
    quotations.map((quotation) => quoteAsTyped(selection, fixes, quotation));
  // A GPU that fails hands the work to the CPU, which starts again.
  let hasWarned = false;
  const warn = (warnings: PlainQuotation[]): void => {
    if (!hasWarned) onWarnings?.(asTyped(warnings));
    hasWarned = true;
  };
  if (!host.isWarm("summary")) onProgress?.("Loading the models", 0);
  const result = await host.use(
    "summary",
    async (models) => {
      const summary = await summarize(models, lexicon, corrected, {
        mode,
        rerank,
        signal,
        onProgress,
        onWarnings: warn,
      });
      const lacksJudge = !models.some(({ spec }) => spec.isJudge) && host.store.specs().some(({ isJudge }) => isJudge);
      return lacksJudge ? { ...summary, notice: `${summary.notice ?? ""} ${NO_JUDGE_NOTICE}`.trim() } : summary;
    },
    signal,
  );
  return { ...result, leftOut: asTyped(result.leftOut), corrections: distinctCorrections(plain, fixes) };
}

const NO_JUDGE_NOTICE =
  "No model has checked this against the text: `ossicle models install summary` adds the one that does.";

export interface SummaryOptions {
  mode?: (typeof SUMMARY_MODES)[number];
  rerank?: (typeof RERANKERS)[number];
  /** Whether spelling is corrected first. It is by default. */
  correct?: boolean;
  signal?: AbortSignal;
  onProgress?: (message: string, share: number) => void;
  /** Called as soon as the warnings are known, which is before any draft is written. They also open `leftOut`. */
  onWarnings?: (warnings: Quotation[]) => void;
}

export interface SummaryResult extends Summary {
  leftOut: Quotation[];
  corrections: Correction[];
  ms: number;
}

/** Its offsets are into the whole document, as that was when the summary was asked for. */
export interface Quotation extends PlainQuotation {
  /** The same words without their markup, where they have any. */
  plain?: string;
}

interface SelectedProse {
  /** The whole document. */
  text: string;
  /** The selection without its markup. */
  plain: string;
  locate(inPlain: Span): Span;
}

interface Correction {
  from: string;
  to: string;
}

function quoteAsTyped(selection: SelectedProse, fixes: Fix[], quotation: PlainQuotation): Quotation {
  const inPlain = beforeFixes(quotation, fixes);
  const { start, end } = selection.locate(inPlain);
  const text = selection.text.slice(start, end);
  const plain = collapseSpace(selection.plain.slice(inPlain.start, inPlain.end));
  return { text, start, end, reason: quotation.reason, ...(plain !== collapseSpace(text) && { plain }) };
}

/** Where a stretch of the corrected text was. An end that falls inside a correction takes in the whole word. */
export function beforeFixes(corrected: Span, fixes: Fix[]): Span {
  const [start, end] = (["start", "end"] as const).map((side) => {
    let growth = 0;
    for (const fix of fixes) {
      const offset = corrected[side] - growth;
      if (offset <= fix.start) break;
      if (offset < fix.start + fix.text.length) return fix[side];
      growth += fix.text.length - (fix.end - fix.start);
    }
    return corrected[side] - growth;
  });
  return { start, end };
}

function distinctCorrections(plain: string, fixes: Fix[]): Correction[] {
  const corrections = fixes.map(({ start, end, text }) => ({ from: plain.slice(start, end), to: text }));
  return [...new Map(corrections.map((correction) => [JSON.stringify(correction), correction])).values()];
}
