import type { LanguageModel } from "../inference/language-model.js";
import type { Draft, Mode } from "./candidate.js";
import { writeDrafts } from "./drafts.js";
import { fitToWindow } from "./parts.js";
import type { SummaryLexicon } from "./words.js";

/** Every model's drafts of a summary of the whole text. The models write at the same time. */
export async function runEnsemble(
  models: LanguageModel[],
  lexicon: SummaryLexicon,
  text: string,
  { mode, signal, onProgress }: EnsembleRequest,
): Promise<{ drafts: Draft[]; wasSplit: boolean }> {
  const writing = `Summarizing with ${models.map(({ spec }) => spec.name).join(", ")}`;
  const shares = models.map(() => 0);
  const report = (index: number, share: number, message = writing): void => {
    // A second round of parts counts from the start again, and progress must not.
    shares[index] = Math.max(shares[index], share);
    onProgress?.(message, shares.reduce((sum, each) => sum + each) / models.length);
  };
  report(0, 0);

  const written = await Promise.all(
    models.map(async (model, index) => {
      const onPart = (part: number, parts: number): void =>
        report(index, (part + 1) / (parts + 2), `Reading part ${part + 1} of ${parts} with ${model.spec.name}`);
      const fitted = await fitToWindow(model, lexicon, text, { mode, signal, onPart });
      const start = shares[index];
      const onShare = (share: number): void => report(index, start + share * (1 - start));
      const drafts = await writeDrafts(model, fitted, { mode, beams: BEAMS, signal, onProgress: onShare });
      report(index, 1);
      return { drafts, wasSplit: fitted !== text };
    }),
  );
  return { drafts: written.flatMap(({ drafts }) => drafts), wasSplit: written.some(({ wasSplit }) => wasSplit) };
}

export interface EnsembleRequest {
  mode: Mode;
  signal?: AbortSignal;
  /** `share` goes from 0 to 1, and never back. */
  onProgress?(message: string, share: number): void;
}

export const BEAMS = 4;
