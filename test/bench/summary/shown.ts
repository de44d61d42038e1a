import type { Choice } from "../../../server/src/summary/choose.js";
import { draftsIn, trustedPartOf } from "../../../server/src/summary/doubt.js";
import { LeftOut, type Thresholds } from "../../../server/src/summary/salience/left-out.js";
import { contentStems, wordsOf } from "../../../server/src/summary/words.js";
import type { Bench, Reading } from "./bench.js";

/** What a reader is given for one text. */
export class Shown {
  readonly summary: string;
  readonly quotedShare: number;
  private readonly quotations: { text: string; reason: string }[];

  constructor(
    bench: Bench,
    { text, words, mode, asTyped }: Reading,
    choice: Choice | undefined,
    thresholds?: Thresholds,
  ) {
    this.summary = choice?.summary ?? "";
    const leftOut = new LeftOut(bench.lexicon, text, words, mode, thresholds).beside(
      choice ? trustedPartOf(choice) : "",
      choice && draftsIn(choice),
    );
    this.quotations = leftOut.map((quotation) => ({ text: asTyped(quotation), reason: quotation.reason }));
    this.quotedShare = wordsOf(leftOut.map((each) => each.text).join(" ")).length / wordsOf(text).length;
  }

  get hasWarning(): boolean {
    return this.quotations.some(({ reason }) => reason === "warning");
  }

  shows(phrase: string): boolean {
    return carries(this.summary, phrase) || this.quotations.some(({ text }) => carries(text, phrase));
  }
}

/** Whether two thirds of the phrase's content words are in the text. */
export function carries(text: string, phrase: string): boolean {
  const [had, wanted] = [new Set(contentStems(text)), contentStems(phrase)];
  return 3 * wanted.filter((stem) => had.has(stem)).length >= 2 * wanted.length;
}
