import type { Mode } from "../candidate.js";
import { stem, wordSet } from "../words.js";
import { type Mention, readMentions } from "./polarity.js";

/**
 * Finds words that a summary affirms where its text denies them, or the reverse. A text may say both of one word, so
 * each is compared with those of its mentions whose neighbours are most like its own. Doubt keeps the summary.
 */
export class NegationCheck {
  private readonly mentions = new Map<string, Mention[]>();
  private readonly hasNegation: boolean;

  private readonly isStudy: boolean;

  /** Of a study, only the findings count, since its background and its aim may well say the opposite. */
  constructor(text: string, findings?: string) {
    this.isStudy = findings !== undefined;
    const mentions = readMentions(findings ?? text);
    for (const mention of mentions) {
      const others = this.mentions.get(mention.stem);
      if (others) others.push(mention);
      else this.mentions.set(mention.stem, [mention]);
    }
    this.hasNegation = mentions.some(({ polarity }) => polarity === "denied" || polarity === "unclear");
  }

  faultOf(summary: string, mode: Mode): string | undefined {
    for (const mention of readMentions(summary)) {
      if (/^\d/.test(mention.word) || this.namesOneOfTwoGroups(mention)) continue;
      const isFlipped = mention.polarity === "denied" ? this.addsNegation(mention, mode) : this.losesNegation(mention);
      if (!isFlipped) continue;
      return mention.polarity === "denied"
        ? `Negates "${mention.word}", which the text does not.`
        : `Loses the text's negation of "${mention.word}".`;
    }
    return undefined;
  }

  /** A text that compares smokers with non-smokers has both in every context. */
  private namesOneOfTwoGroups({ stem }: Mention): boolean {
    const all = this.mentions.get(stem) ?? [];
    return all.some(({ word }) => word.startsWith("non")) && all.some(({ isOpposite }) => !isOpposite);
  }

  private addsNegation(mention: Mention, mode: Mode): boolean {
    // "It did not lower HbA1c" denies the lowering, and a study may well affirm HbA1c.
    if (this.isStudy && !mention.isOpposite && !/\b(?:not|no|never|without)(?: \w+ly)?$/.test(mention.lead))
      return false;
    const sources = this.closest(mention, this.mentions.get(mention.stem) ?? []);
    // A question may put "persistent" as "does not go away", but a statement may not deny out of nothing.
    if (sources.length === 0) return mode === "prose" && !this.hasNegation && !this.isStudy;
    // A question may wish for a cure "without surgery", or one that "does not cause pain".
    if (mode === "question" && /\b(?:without|not cause)\b/.test(mention.lead)) {
      return sources.every(({ polarity, lead }) => polarity === "asked" && /\bwith\b/.test(lead));
    }
    return sources.every(({ polarity }) => polarity === "affirmed" || polarity === "asked");
  }

  private losesNegation(mention: Mention): boolean {
    if (mention.polarity === "unclear") return false;
    const all = this.mentions.get(mention.stem) ?? [];
    if (mention.polarity === "affirmed") {
      // That a study asked whether a drug works is no ground for saying that it does.
      const asserted = all.filter(({ polarity }) => polarity !== "asked");
      const sources = this.closest(mention, asserted);
      return sources.length > 0 && sources.every(({ polarity }) => polarity === "denied");
    }
    // "I cannot sleep" rightly becomes "How can I sleep?". A question flips only a fact that it takes for granted.
    if (all.length === 0 || !TAKEN_FOR_GRANTED.test(mention.lead) || WISHED_FOR.has(mention.stem)) return false;
    return all.every((source) => source.polarity === "denied" && isDeniedFact(source));
  }

  /** A study uses the same few words of many outcomes, so there a mention counts only if it shares a neighbour. */
  private closest(mention: Mention, sources: Mention[]): Mention[] {
    const wanted = [...new Set(mention.neighbours)];
    const likeness = sources.map(({ neighbours }) => wanted.filter((each) => neighbours.includes(each)).length);
    const best = Math.max(this.isStudy ? 1 : 0, ...likeness);
    return sources.filter((_, index) => likeness[index] === best);
  }
}

function isDeniedFact({ lead, isOpposite }: Mention): boolean {
  return DENIED_FACT.test(lead) || !/\b(?:not|never|unable|neither|nor)\b/.test(lead) || isOpposite;
}

const TAKEN_FOR_GRANTED =
  /\b(?:with|while|when|if|after|during|despite|who|in|for|my|and|causes|causing|treat)(?: (?:i|am|i'm|is|are|s?he|has|have|had|was|an?|the|my|being|on|taking|people|someone|patients?))*(?: \w+(?<!to))?$/;
const DENIED_FACT =
  /\b(?:(?:am|i'?m|is|are|was|were) (?:not|never)|(?:not|never) (?:have|had|has|been|on|take|taking|taken))(?: (?:an?|the|any))?(?: \w+)?$/;

/** What people say that they lack because they are asking for it: "there is no cure", "I have had no relief". */
const WISHED_FOR = new Set(
  [
    ...wordSet(`
      answer cause cure diagnosis doctor help idea improvement information insurance luck medication medicine option
      problem reason relief research result success sure treatment way work`),
  ].map(stem),
);
