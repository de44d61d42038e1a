import type { Mode } from "../candidate.js";
import type { SummaryLexicon } from "../words.js";
import { AskedDrugCheck } from "./asked-drugs.js";
import { AssertionCheck } from "./assertions.js";
import { CircumstanceCheck } from "./circumstances.js";
import { NameCheck } from "./names.js";
import { NegationCheck } from "./negations.js";
import { NumberCheck } from "./numbers.js";
import { OwnerCheck } from "./owners.js";
import { readRequests } from "./requests.js";
import { ResultCheck } from "./results.js";
import { SafetyCheck } from "./safety.js";
import { readSentences, type Sentence } from "./scope.js";
import { readStudy, type Study } from "./study.js";
import { UnaskedCheck } from "./unasked.js";

/** Says of any summary of one text whether it has a word that the text lacks, or relates the text's words falsely. */
export class FaithfulnessCheck {
  private readonly names: NameCheck;
  private readonly numbers: NumberCheck;
  private readonly negations: NegationCheck;
  private readonly sentences: Sentence[];
  private readonly study: Study;
  private readonly relations: Partial<Record<Mode, RelationCheck[]>> = {};

  constructor(
    private readonly lexicon: SummaryLexicon,
    text: string,
  ) {
    this.names = new NameCheck(lexicon, text);
    this.numbers = new NumberCheck(lexicon, text);
    this.sentences = readSentences(text);
    this.study = readStudy(this.sentences);
    this.negations = new NegationCheck(text, this.study.findings?.map((sentence) => sentence.text).join("\n\n"));
  }

  /** The first fault, in words, or undefined if none is found. */
  faultOf(summary: string, mode: Mode): string | undefined {
    return this.inventionIn(summary) ?? this.negations.faultOf(summary, mode) ?? this.relationFaultOf(summary, mode);
  }

  /** A drug, a name or a number that the text lacks. */
  inventionIn(summary: string): string | undefined {
    return this.names.faultOf(summary) ?? this.numbers.faultOf(summary);
  }

  private relationFaultOf(summary: string, mode: Mode): string | undefined {
    const sentences = readSentences(summary);
    for (const check of (this.relations[mode] ??= this.relationChecks(mode))) {
      const fault = check.faultOf(sentences, mode);
      if (fault) return fault;
    }
    return undefined;
  }

  private relationChecks(mode: Mode): RelationCheck[] {
    const text = this.sentences;
    const common = [new AssertionCheck((mode === "prose" && this.study.findings) || text), new OwnerCheck(text, mode)];
    if (mode === "prose") return [new ResultCheck(this.study), new SafetyCheck(this.study.findings ?? text), ...common];
    const requests = readRequests(text);
    return [
      ...common,
      new AskedDrugCheck(this.lexicon, text, requests),
      new UnaskedCheck(text, requests),
      new CircumstanceCheck(text),
    ];
  }
}

interface RelationCheck {
  faultOf(summary: Sentence[], mode: Mode): string | undefined;
}
