import type { Mode } from "../candidate.js";
import type { SummaryLexicon } from "../words.js";
import { NameCheck } from "./names.js";
import { NegationCheck } from "./negations.js";
import { NumberCheck } from "./numbers.js";

/** Says of any summary of one text whether it invents a drug, a dose or a number, or flips a negation. */
export class FaithfulnessCheck {
  private readonly names: NameCheck;
  private readonly numbers: NumberCheck;
  private readonly negations: NegationCheck;

  constructor(lexicon: SummaryLexicon, text: string) {
    this.names = new NameCheck(lexicon, text);
    this.numbers = new NumberCheck(lexicon, text);
    this.negations = new NegationCheck(text);
  }

  /** The first fault, in words, or undefined if none is found. */
  faultOf(summary: string, mode: Mode): string | undefined {
    return this.names.faultOf(summary) ?? this.numbers.faultOf(summary) ?? this.negations.faultOf(summary, mode);
  }
}
