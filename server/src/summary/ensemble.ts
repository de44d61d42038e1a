import type { LanguageModel } from "../inference/language-model.js";
import type { Draft, Mode } from "./candidate.js";
import { writeDrafts } from "./drafts.js";
import { reportsFindings } from "./mode.js";
import { fitToWindow } from "./parts.js";
import { STATEMENT_STYLES } from "./statement-model.js";
import type { SummaryLexicon } from "./words.js";

/** Every model's drafts of a summary of the whole text. The models take turns, since each uses all the threads. */
export async function runEnsemble(
  models: LanguageModel[],
  lexicon: SummaryLexicon,
  text: string,
  { mode, signal, onProgress }: EnsembleRequest,
): Promise<{ drafts: Draft[]; wasSplit: boolean }> {
  const drafts: Draft[] = [];
  const style = STATEMENT_STYLES[reportsFindings(text) ? "finding" : "plain"];
  let wasSplit = false;
  for (const [index, model] of models.entries()) {
    let done = 0;
    // A second round of parts counts from the start again, and progress must not.
    const report = (message: string, share: number): void => {
      done = Math.max(done, share);
      onProgress?.(message, (index + done) / models.length);
    };
    const label = `${model.spec.name} (${index + 1} of ${models.length})`;
    report(`Summarizing with ${label}`, 0);

    const fitted = await fitToWindow(model, lexicon, text, {
      mode,
      signal,
      onPart: (part, parts) => report(`Reading part ${part + 1} of ${parts} with ${label}`, (part + 1) / (parts + 2)),
    });
    wasSplit ||= fitted !== text;

    const start = done;
    const onShare = (share: number): void => report(`Summarizing with ${label}`, start + share * (1 - start));
    drafts.push(...(await writeDrafts(model, fitted, { mode, style, beams: BEAMS, signal, onProgress: onShare })));
  }
  return { drafts, wasSplit };
}

export interface EnsembleRequest {
  mode: Mode;
  signal?: AbortSignal;
  /** `share` goes from 0 to 1, and never back. */
  onProgress?(message: string, share: number): void;
}

export const BEAMS = 4;
