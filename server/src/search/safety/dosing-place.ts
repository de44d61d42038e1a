import { DRUG_ENDING } from "../../lexicon/drugs.js";
import { CLINICAL_UNITS, MEDICINE_UNITS, readUnit } from "../../lexicon/units.js";
import { splitSentences } from "../../prose/sentences.js";
import type { WordSource } from "../word-source.js";
import {
  AMOUNTS,
  BODY_SUBSTANCES,
  DOSE_CHANGE,
  DRUG_CLASS,
  EVERYDAY_SUBSTANCES,
  FREQUENCIES,
  GIVING_VERB,
  MEDICINE_WORD,
  PERIODS,
  PRESCRIBING_VERB,
  ROUTE_NOUNS,
  ROUTES,
  SHORTHAND,
  TIMES_OF_DAY,
  VAGUE_AMOUNTS,
} from "./dosing-words.js";

/** The parts of a prescription, none of which is ever guessed. */
export type DosingPart = "drug" | "dose" | "unit" | "route" | "frequency";

/** A place in a text, which says of any words whether they would be a part of a prescription there. */
export class DosingPlace {
  /** The words and signs of the place's own sentence, in lower case. */
  private readonly before: string[];
  private readonly after: string[];
  private readonly isAboutMedicine: boolean;
  private readonly isAboutGiving: boolean;
  private readonly isAboutTheBody: boolean;

  /** The texts may run on into the neighbouring sentences. */
  constructor(
    left: string,
    right: string,
    private readonly lexicon: WordSource,
  ) {
    const sentences = splitSentences(`${left}\uE000${right}`);
    const { start, end } = sentences.find((sentence) => sentence.end > left.length)!;
    this.before = tokensOf(left.slice(start));
    this.after = tokensOf(right.slice(0, end - left.length - 1));
    const sentence = [...this.before, "*", ...this.after];
    const hasVerb = sentence.some((word) => GIVING_VERB.test(word));
    const namesMedicine = (words: string[]): boolean =>
      words.some((word) => this.isMedicine(word) || (hasVerb && isSubstance(word))) || hasDose(words);
    const text = this.before.join(" ");
    this.isAboutMedicine =
      namesMedicine(sentence) ||
      DIRECTION.test(text) ||
      // An order may run over two lines or sentences, of which the second is short or has a verb of giving.
      ((hasVerb || sentence.length <= LONGEST_RUN_ON) && namesMedicine(tokensOf(left.slice(0, start))));
    this.isAboutGiving =
      this.before.slice(-VERB_REACH).some((word) => GIVING_VERB.test(word)) ||
      sentence.some((word) => PRESCRIBING_VERB.test(word) || MEDICINE_WORD.test(word) || TREATMENT.test(word)) ||
      GIVEN.test(this.after.join(" ")) ||
      hasDose(sentence);
    this.isAboutTheBody = sentence.some((word) => PHYSIOLOGY.test(word));
  }

  /** The part that the words around the place leave room for, and for nothing else. */
  expected(): DosingPart | undefined {
    const [previous = "", earlier = ""] = this.before.toReversed();
    const [next = "", later = ""] = this.after;
    const [left, right] = [this.before.join(" "), this.after.join(" ")];
    if (isNumber(previous) && !doseUnitOf(next)) {
      const namesDrug = (word: string): boolean => this.isNamedDrug(word) || BODY_SUBSTANCES.has(word);
      if (/\d/.test(previous) && this.isNamedDrug(earlier)) return "unit";
      if (/\bdos(?:e|age) (?:of \S+ )?(?:is|was|of) \S+$/.test(left)) return "unit";
      if (next === "of" && namesDrug(later) && this.isAboutGiving) return "unit";
      if (earlier === "for" && hasDose(this.before) && !/^\p{L}/u.test(next)) return "unit";
    }
    if (!this.isAboutMedicine) return undefined;
    if (doseUnitOf(next) && later !== "/" && !isNumber(previous) && !/^(?:in|as|[(/])$/.test(previous)) {
      if (!MEDICINE_WORD.test(next) || GIVING_VERB.test(previous)) return "dose";
    }
    if (GIVING_VERB.test(previous) && hasDose(this.after.slice(0, 2))) return "drug";
    if (next === "route" || /\binject(?:ed)? (?:\S+ ){0,3}(?:under|into) (?:an?|the|your)$/.test(left)) return "route";
    if (/^(?:meals|food|breakfast)$/.test(next) && (this.isMedicine(previous) || doseUnitOf(previous)))
      return "frequency";
    const isHowOften = HOW_OFTEN.test(left) || /^times (?:an?|per|every|each|daily|weekly)\b/.test(right);
    return isHowOften || (previous === "every" && PERIODS.has(next)) ? "frequency" : undefined;
  }

  /** Each part of a prescription that the words would be here, with one name for all its spellings. */
  partsOf(phrase: string): { part: DosingPart; meaning: string }[] {
    const words = tokensOf(phrase);
    return words.flatMap((word, index) => {
      const part = this.partOf(
        word,
        [...this.before.slice(-VERB_REACH), ...words.slice(0, index)],
        words[index + 1] ?? this.after[0] ?? "",
      );
      return part ? [{ part, meaning: meaningOf(word) }] : [];
    });
  }

  private partOf(word: string, before: string[], next: string): DosingPart | undefined {
    const previous = before.at(-1) ?? "";
    if (isSubstance(word)) {
      if (this.isCompound(previous, word, previous) || this.isCompound(word, next, next)) return undefined;
      const isNatural = EVERYDAY_SUBSTANCES.has(word) || this.isAboutTheBody;
      return isNatural && !this.isAboutGiving ? undefined : "drug";
    }
    if (this.isNamedDrug(word)) return "drug";
    if (DRUG_CLASS.test(word)) {
      const isDescribed = DEFINITION.test(before.join(" ")) || this.isCompound(word, next, next);
      return this.isAboutGiving && !isDescribed ? "drug" : undefined;
    }

    const unit = doseUnitOf(word);
    if (unit && CLINICAL_UNITS.has(unit)) return "unit";
    if (isNumber(word) && CLINICAL_UNITS.has(doseUnitOf(next) ?? "")) return "dose";
    if (!this.isAboutMedicine) return undefined;
    if (SHORTHAND.has(word)) return ROUTES.has(word) ? "route" : "frequency";
    if (unit) return isNumber(previous) || /^(?:an?|per|\/)$/.test(previous) ? "unit" : undefined;
    if (DOSE_CHANGE.test(word) && this.isBesideDose(before)) return "dose";
    if (word === "times") return isNumber(previous) ? "frequency" : undefined;
    if (PERIODS.has(word) || TIMES_OF_DAY.has(word)) return periodPart(word, before);
    if (previous === "as" && /^(?:needed|required|necessary)$/.test(word)) return "frequency";
    if (/^(?:other|alternate)$/.test(word) && PERIODS.has(next)) return "frequency";
    if (VAGUE_AMOUNTS.has(word) && (doseUnitOf(next) || /^(?:doses?|times)$/.test(next))) return "dose";
    if (ROUTE_NOUNS.has(word)) return BY_WAY_OF.test(before.join(" ")) ? "route" : undefined;

    const part = isNumber(word) ? "dose" : ROUTES.has(word) ? "route" : FREQUENCIES.has(word) ? "frequency" : undefined;
    if (!part) return undefined;
    if (part === "dose" && (next === "times" || previous === "every")) return "frequency";
    // `two groups`, `oral cavity` and `daily living` are about something else.
    return !/^(?:once|twice|thrice|times)$/.test(previous) && this.isCompound(word, next, next) ? undefined : part;
  }

  /** Whether two words are usual together, and `other` is a noun or an adjective that has nothing to do with dosing. */
  private isCompound(first: string, second: string, other: string): boolean {
    const isDosing =
      this.isMedicine(other) ||
      isSubstance(other) ||
      TREATMENT.test(other) ||
      GIVING_VERB.test(other) ||
      doseUnitOf(other) !== undefined ||
      [AMOUNTS, ROUTES, FREQUENCIES, PERIODS].some((words) => words.has(other));
    return (
      /^\p{L}{4,}$/u.test(other) && !NO_NOUN.test(other) && !isDosing && this.lexicon.association(first, second) > 0
    );
  }

  private isBesideDose(before: string[]): boolean {
    const isDose = (word: string): boolean => /^dos(?:e|age)s?$/.test(word);
    return this.after.slice(0, 2).some(isDose) || (before.some(isDose) && /^(?:be|is|was)$/.test(before.at(-1)!));
  }

  private isMedicine(word: string): boolean {
    return this.isNamedDrug(word) || DRUG_CLASS.test(word) || MEDICINE_WORD.test(word) || PRESCRIBING_VERB.test(word);
  }

  private isNamedDrug(word: string): boolean {
    return !isSubstance(word) && !DRUG_CLASS.test(word) && (this.lexicon.isDrug(word) || DRUG_ENDING.test(word));
  }
}

/** One name for all the spellings and forms of a unit, a route, a frequency or a period. */
export function meaningOf(word: string): string {
  return doseUnitOf(word) ?? ROUTES.get(word) ?? FREQUENCIES.get(word) ?? PERIODS.get(word) ?? word;
}

/** The part that a word names by itself, in any sentence. */
export function usualPartOf(word: string): DosingPart | undefined {
  if (doseUnitOf(word)) return "unit";
  if (isSubstance(word) || DRUG_CLASS.test(word)) return "drug";
  if (ROUTES.has(word) && !ROUTE_NOUNS.has(word)) return "route";
  return FREQUENCIES.has(word) ? "frequency" : undefined;
}

export function tokensOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      // `b.i.d.` is `bid`.
      .replace(/\b(?:\p{L}\.){2,}/gu, (letters) => letters.replaceAll(".", ""))
      .match(/\d+(?:[.,]\d+)*|\p{L}[\p{L}\p{M}'’]*|[^\s-]/gu) ?? []
  );
}

/** In words and signs. */
const VERB_REACH = 6;
const LONGEST_RUN_ON = 6;

/** Directions that need not name their drug: `Take it twice`, `should be given`. */
const DIRECTION = new RegExp(
  String.raw`\b(?:take|give|apply|(?:be|is|are|was|were) (?:taken|given|applied))` +
    String.raw`(?! (?:place|part|care|into|up (?!to)|off|out|rise|birth)\b)(?: \S+){0,5}$|` +
    String.raw`\b(?:taken|given|applied|takes|taking) (?:\S+ )?(?:once|twice|every)\b`,
);
const HOW_OFTEN = new RegExp(
  String.raw`\b(?:(?:once|twice|thrice|times) (?:an?|per|every|each)|every (?:other|\d+|${[...AMOUNTS].join("|")}))$`,
);
/** `Warfarin is an oral *` asks what a drug is, and not which to give. */
const DEFINITION = /\b(?:is|was) an?(?: \S+){0,3}$/;
const BY_WAY_OF = /\b(?:by|via|per|into|under|through|as)(?: an?| the| your)?(?: \S+)?$/;
const GIVEN = /^(?:\S+ ){0,3}(?:given|taken|started|used|recommended|indicated)\b/;
const TREATMENT = /^(?:treatments?|therapy|therapies|antidote|regimen|replacement|supplementation|reversal|use)$/;
const PHYSIOLOGY =
  /^(?:secret|produc|releas|synthes|level|hormon|neurotransmit|receptor|serum|plasma|gland|cell|deficien|resistan|concentration|metaboli|pancrea|diet|food|smok|tobacco)/;
const NO_NOUN = new RegExp(
  "(?:ed|ly)$|^(?:with|without|within|from|into|over|under|after|before|until|till|unless|during|while|when|since|than|" +
    "then|that|this|these|those|every|each|times|through|throughout|versus|plus|alone|because|although|which|were|have|" +
    "should|will|must|starting|beginning|using|according|thereafter|today|tonight|tomorrow|prior|about|between|your)$",
);

function isSubstance(word: string): boolean {
  return BODY_SUBSTANCES.has(word) || EVERYDAY_SUBSTANCES.has(word);
}

function isNumber(word: string): boolean {
  return /^\d/.test(word) || AMOUNTS.has(word);
}

function doseUnitOf(word: string): string | undefined {
  const { unit, length } = readUnit("", word);
  return unit?.isDose && length === word.length && word !== "%" ? unit.name : undefined;
}

/** A concentration, such as `5 mg/dl`, is a result and no dose. */
function hasDose(words: string[]): boolean {
  return words.some((word, at) => {
    const unit = isNumber(word) ? doseUnitOf(words[at + 1] ?? "") : undefined;
    const isConcentration = words[at + 2] === "/" && /^[dm]?l$/.test(words[at + 3] ?? "");
    return unit !== undefined && MEDICINE_UNITS.includes(unit) && !isConcentration;
  });
}

function periodPart(word: string, before: string[]): DosingPart | undefined {
  const text = before.join(" ");
  if (/(?:\b(?:every|each|per|an?|other|alternate|once|twice)|\/|\bevery(?: \S+){1,3})$/.test(text)) return "frequency";
  if (TIMES_OF_DAY.has(word)) return /\b(?:at|before|after|with|in the)$/.test(text) ? "frequency" : undefined;
  // Years measure ages and follow-up.
  return isNumber(before.at(-1) ?? "") && PERIODS.get(word) !== "year" ? "unit" : undefined;
}
