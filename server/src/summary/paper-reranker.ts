import { type Candidate, type Draft, type Mode, percent } from "./candidate.js";
import { countNgrams, ngramOverlap, rougeTokens } from "./rouge.js";
import { flawOfForm } from "./well-formed.js";

/** The linear reranker of He et al. 2021, equation 1, over each model's best draft. Best first. */
export function rerankAsPaper(text: string, drafts: Draft[], mode: Mode, variant: PaperVariant): Candidate[] {
  const weights = PAPER_WEIGHTS[variant];
  const sourceTokens = rougeTokens(text);
  const sourceBigrams = countNgrams(sourceTokens, 2);
  const outputs = bestOfEachModel(drafts).map((draft) => {
    const tokens = rougeTokens(draft.text);
    return { draft, size: tokens.length, bigrams: countNgrams(tokens, 2) };
  });

  const candidates = outputs.map(({ draft, size, bigrams }) => {
    const flaw = flawOfForm(draft.text, mode);
    const agrees = outputs.some((other) => other.draft !== draft && ngramOverlap(other.bigrams, bigrams) > 0);
    const features = {
      fidelity: ngramOverlap(sourceBigrams, bigrams),
      length: size / Math.max(1, sourceTokens.length),
      consensus: agrees ? 1 : 0,
      wellformedness: flaw ? 0 : 1,
    };
    const score =
      weights.fidelity * features.fidelity +
      weights.length * features.length +
      weights.consensus * features.consensus +
      weights.wellformedness * features.wellformedness;
    const measure =
      variant === "coverage"
        ? `Overlaps the text by ${percent(features.fidelity)} in word pairs`
        : `Is ${percent(features.length)} as long as the text`;
    const agreement = agrees ? "shares a word pair with another model" : "shares no word pair with another model";
    const reason = `${measure}; ${agreement}; ${flaw ?? "is well formed"}.`;
    return { model: draft.model, text: draft.text, score, features, reason };
  });
  return candidates.sort((first, second) => second.score - first.score);
}

export type PaperVariant = keyof typeof PAPER_WEIGHTS;

/** Section 5 of the paper. Its length reranker swaps the first two weights. */
const PAPER_WEIGHTS = {
  coverage: { fidelity: 1, length: 0.01, consensus: 10, wellformedness: 10 },
  length: { fidelity: 0.01, length: 1, consensus: 10, wellformedness: 10 },
};

function bestOfEachModel(drafts: Draft[]): Draft[] {
  const best = new Map<string, Draft>();
  for (const draft of drafts) {
    if (draft.logProbability > (best.get(draft.model)?.logProbability ?? -Infinity)) best.set(draft.model, draft);
  }
  return [...best.values()];
}
