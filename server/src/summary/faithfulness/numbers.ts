import { type SummaryLexicon, wordsOf } from "../words.js";
import { type Quantity, readQuantities } from "./quantities.js";

/** Finds numbers that a summary has and its text does not, or has with another unit or for another drug. */
export class NumberCheck {
  private readonly stated: Quantity[];

  constructor(
    private readonly lexicon: SummaryLexicon,
    text: string,
  ) {
    this.stated = readQuantities(text);
  }

  faultOf(summary: string): string | undefined {
    for (const quantity of readQuantities(summary)) {
      if (quantity.isDoubtful) continue;
      const sources = this.stated.filter((stated) => isSourceOf(stated, quantity));
      if (sources.length === 0) {
        return `Gives the ${quantity.unit?.isDose ? "amount" : "number"} "${quantity.written}", which the text does not.`;
      }
      const drugs = quantity.unit?.isDose ? this.drugsOf(quantity) : [];
      const isForAnotherDrug = (source: Quantity): boolean => {
        const stated = this.drugsOf(source);
        return stated.length > 0 && !stated.some((drug) => drugs.includes(drug));
      };
      if (drugs.length > 0 && sources.every(isForAnotherDrug)) {
        return `Gives "${quantity.written}" for ${drugs[0]}, where the text gives it for another drug.`;
      }
    }
    return undefined;
  }

  /** The drugs that a dose stands beside: "20 mg of furosemide", or "furosemide (Lasix) to 20 mg". */
  private drugsOf({ before, after }: Quantity): string[] {
    const following = /^ (?:of )?(\p{L}+)/u.exec(after)?.[1];
    if (following && this.lexicon.isDrug(following)) return [following];
    const clause = before.split(/[.;\n]|\b(?:and|or)\b/).at(-1) ?? "";
    return wordsOf(clause)
      .slice(-WORDS_FROM_DRUG_TO_DOSE)
      .filter((word) => this.lexicon.isDrug(word));
  }
}

const WORDS_FROM_DRUG_TO_DOSE = 4;

function isSourceOf(stated: Quantity, given: Quantity): boolean {
  if (stated.value !== given.value || differ(stated.bound, given.bound)) return false;
  if (AS_AGE.test(given.written + given.after) && !stated.unit) return mayBeAge(stated);
  if (!given.unit) return true;
  // A bare 150 may not become 150 mg.
  if (!stated.unit) return given.unit.isBorrowed || (!given.unit.isDose && !stated.isDoubtful);
  return stated.unit.name === given.unit.name && !differ(stated.unit.period, given.unit.period);
}

/** "My son is 33" may become "33-year-old". A tooth's number or a pulse may not. */
function mayBeAge({ before, after, isDoubtful }: Quantity): boolean {
  return !isDoubtful && (BEFORE_AGE.test(before) || AFTER_AGE.test(after));
}

const AS_AGE = /^\S+?[ -](?:year|month|week|day)s?[ -]old\b/;
const BEFORE_AGE =
  /(?:^|[\n,.(]|\b(?:i'?m|[ia]s|am|was|are|s?he'?s|aged?:?|of|at|turn\w+|now|only|just|nearly|almost|(?:fe)?male|[mf]|son|daughter))\s*$/;
const AFTER_AGE = /^[ -]?(?:[mf]|(?:fe)?male|y\.?\/?o|y|yrs?|years?|old)\b/;

function differ(stated: string | undefined, given: string | undefined): boolean {
  return stated !== undefined && given !== undefined && stated !== given;
}
