import { logistic } from "../../../logistic.js";
import type { Evidence } from "./slip-evidence.js";
import fitted from "./slip-model.json" with { type: "json" };

/** Two logistic regressions over the same evidence. lexicons/fit/fit-fixes.ts fits them, and chooses the threshold. */
export interface SlipModel {
  /** Whether the word is a slip, and not a right word that the lexicon lacks. */
  isSlip: Record<string, number>;
  /** Whether, if it is a slip, it is one for the best candidate. */
  isMeant: Record<string, number>;
  /** How likely both together must be for a fix. */
  leastProbability: number;
}

export const SLIP_MODEL: SlipModel = fitted;

export function probability(weights: Record<string, number>, evidence: Evidence): number {
  let logOdds = 0;
  for (const name in weights) logOdds += weights[name] * Number(evidence[name]);
  return logistic(logOdds);
}
