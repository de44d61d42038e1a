import { type Shape, shapeOf } from "../../../lexicon/casing.js";
import { derive } from "../../../lexicon/derivation.js";
import { editCost, RARITY_WEIGHT } from "../../../lexicon/error-model.js";
import { Flag, type Lexicon, UNSEEN_WORD_COST } from "../../../lexicon/lexicon.js";
import { spellingCost } from "../../../lexicon/letter-model.js";
import { Memo } from "../../../memo.js";
import type { NearWord, NearWordSearch } from "../../../lexicon/near-words.js";
import { likelySlips } from "../../../lexicon/slips.js";
import { isUnit } from "../../../lexicon/units.js";
import { channelCost } from "../suggest/by-ear.js";
import { cutsOf } from "./split-words.js";
import type { Surroundings } from "../surroundings.js";

/**
 * What it costs, beyond its letters, to take an unknown word with capitals for a name or an abbreviation. It is taken
 * for a slip where a word explains it more cheaply. In nats, chosen on the dev sets.
 */
const NAME_COST = { inSentence: -0.5, startingSentence: 3, besideName: -5, abbreviation: -3, amongCapitals: 3 };
/** Two or three edits. Further than that, a word with a capital is left alone. */
const NAME_EDIT_COST = 15;
/** A capital makes a doubtful word that much likelier to be the name that some list took it for. */
const DOUBTFUL_NAME_BONUS = 2;
const LONGEST_PLAIN_ABBREVIATION = 4;
/** A word that can be derived, but that no list has, must be further from every word than a listed one. */
const UNLISTED_DERIVED_COST = UNSEEN_WORD_COST + 3;
/** A rarer word than this is no likelier than one that a writer has just derived. */
const WORD_IN_USE_COST = 17.5;
/** About seven times, in nats. */
const SIBLING_BASE_LEAD = 2;
/** A word this rare is hardly in the edited prose that was counted. */
const UNEDITED_COST = 15.5;
/** Brands are written with capitals, so a capital is no sign against one. */
const DRUG_BONUS = 2;
/** Other mixtures of case are symbols and identifiers. These are `PNuemonia`, and names such as `MedlinePlus`. */
const TWO_CAPITALS = /^[A-Z](?:[A-Z][a-z]{6,}|[a-z]{5,}[A-Z][a-z]{3,})$/;
/** The cost of a pair of words that is met about six times in a million words. */
const COMMON_PHRASE = 12;
/** Commoner words, such as `by` and `with`, go before any letter. */
const FUNCTION_WORD_COST = 7;
/** A disease or a sign that is at least this common is known by ear, and spelled by ear. */
const HOUSEHOLD_WORD_COST = 13.5;
const SHORTEST_BY_EAR = 6;
const SHORTEST_BESIDE_DIGIT = 5;
const COMMON_SHORT_WORD_COST = 9;
const SPECIES = /(?:us|um|a|ae|is|i|ens|ans|es|ex|on|or|er)$/;

/** Decides whether a word that the lexicon does not plainly hold is misspelled. */
export class WordJudge {
  private readonly doubts = new Memo((key) => this.findDoubt(key));
  private readonly nameSlips = new Memo((key) => this.findNameSlips(key));

  constructor(
    private readonly lexicon: Lexicon,
    private readonly search: NearWordSearch,
  ) {}

  /** Whether the word is right wherever it stands. */
  isAlwaysRight(word: string, key: string): boolean {
    const shape = shapeOf(word);
    if ((shape === "mixed" && !TWO_CAPITALS.test(word)) || /^[odl]'/.test(key)) return true;
    if (this.lexicon.shorthand.get(key) !== undefined) return false;
    if (key.length === 1) return true;
    if (this.isListedRunTogether(key)) return false;
    if (this.lexicon.has(key) && (shape !== "lower" || !this.lexicon.is(key, Flag.name))) return true;
    return this.doubts.get(key)?.length === 0;
  }

  /** For a word that is not always right. */
  isMisspelled(word: string, key: string, around: Surroundings): boolean {
    const shape = shapeOf(word);
    const longhand = this.lexicon.shorthand.get(key);
    if (longhand) return this.isShorthand(key, shape, longhand, around);
    if (around.isBesideHyphen && this.lexicon.wordParts.get(key) !== undefined) return false;
    if (this.lexicon.isBoundPair(around.previous, key) || this.lexicon.isBoundPair(key, around.next)) return false;
    if (around.followsNumber && shape === "lower" && isMistypedUnit(key)) return true;
    if (around.touchesDigit && !(key.length >= SHORTEST_BESIDE_DIGIT && this.isSlipBesideDigit(key, around)))
      return false;
    if (shape !== "lower") return this.isMisspelledWithCapitals(key, shape, around);
    if (key.length <= 3 && (around.followsNumber || isLabel(around))) return false;
    const slips = this.doubts.get(key);
    if (slips) return slips.length > 0;
    return !(this.followsGenus(around) && SPECIES.test(key) && !likelySlips(this.search, key, UNSEEN_WORD_COST).length);
  }

  /** Whether a word with a capital stands where a person's name does. */
  isPersonsName(around: Surroundings): boolean {
    if (around.marksPerson) return true;
    const { initial } = around;
    if (!initial) return false;
    // The letter of `vitamin D.` or `group B.` ends a sentence, and is nobody's initial.
    const { letter, previous } = initial;
    if (!previous || !this.isOrdinaryWord(previous) || this.lexicon.cost(previous) < FUNCTION_WORD_COST) return true;
    return this.lexicon.association(previous, letter) <= 0;
  }

  /** Genes and codes mix letters with digits, so only a dose after the word, or a count before it, shows a slip. */
  private isSlipBesideDigit(key: string, around: Surroundings): boolean {
    return around.precedesDose || (around.followsNumber && likelySlips(this.search, key, UNSEEN_WORD_COST).length > 0);
  }

  private isShorthand(key: string, shape: Shape, longhand: string, around: Surroundings): boolean {
    if (around.followsNumber || around.isBesideHyphen || isLabel(around) || /^\.\p{L}/u.test(around.after))
      return false;
    if (shape === "lower" && key.length > 2) return true;
    if (shape === "upper" && key.length > 2 && !this.isAmongCapitals(around)) return false;
    if (!this.lexicon.has(key) && key.length > 2 && !this.isPersonsName(around)) return true;
    // `U` and `pl` are also symbols and units, so they are shorthand only where the word fits.
    const fit = this.fit(longhand, around);
    return shape === "lower" && key.length > 1 ? fit >= 0 : fit > (shape === "lower" ? 0 : 2);
  }

  private isMisspelledWithCapitals(key: string, shape: Shape, around: Surroundings): boolean {
    if (key.length <= 2 || this.isPersonsName(around)) return false;
    let placeCost = around.startsSentence ? NAME_COST.startingSentence : NAME_COST.inSentence;
    if (shape === "upper") {
      const amongCapitals = this.isAmongCapitals(around);
      if (key.length <= LONGEST_PLAIN_ABBREVIATION && !amongCapitals) return false;
      if (around.before.endsWith("(") && /^[);,]/.test(around.after)) return false;
      placeCost = amongCapitals || key.length > 6 ? NAME_COST.amongCapitals : NAME_COST.abbreviation;
    } else if (this.isName(around.previousWord, around.previous) || this.isName(around.nextWord, around.next)) {
      placeCost = NAME_COST.besideName;
    }
    if (placeCost > 0 && !this.doubts.get(key) && this.isRunTogether(key)) return true;
    let limit = this.nameCost(key) + placeCost;
    const slips = this.doubts.get(key);
    if (slips) limit = Math.min(limit, UNSEEN_WORD_COST * RARITY_WEIGHT + placeCost - DOUBTFUL_NAME_BONUS);
    return (slips ?? this.nameSlips.get(key)).some((slip) => {
      const isDrug = this.lexicon.everydayDrugs.find(slip.key) >= 0;
      return (
        (isDrug && around.precedesDose) ||
        (placeCost > 0 && key.length >= SHORTEST_BY_EAR && this.lexicon.isKnownMisspelling(key, slip.key)) ||
        slip.cost - (isDrug ? DRUG_BONUS : 0) - Math.max(0, this.fit(slip.key, around)) * RARITY_WEIGHT < limit
      );
    });
  }

  /** The words that a doubtful, derived or wrongly cased word may be a slip for. Undefined if it is none of those. */
  private findDoubt(key: string): NearWord[] | undefined {
    const { lexicon, search } = this;
    if (this.isListedRunTogether(key)) return undefined;
    if (lexicon.has(key)) return likelySlips(search, key, Math.min(UNSEEN_WORD_COST, lexicon.cost(key) + 2));
    const derived = derive(lexicon, key);
    if (!derived) {
      return lexicon.isDoubtful(key) && !this.isRunTogether(key)
        ? likelySlips(search, key, UNSEEN_WORD_COST)
        : undefined;
    }
    // `hypoechoic` is no evidence against `hyperechoic`, nor `treat` against `retreat`.
    const isListed = lexicon.isDoubtful(key);
    // Nor is `binasal` against `bibasal`, where its base is not much the commoner.
    const part = key.endsWith(derived.base) ? key.slice(0, -derived.base.length) : key;
    const isSibling = (other: string): boolean =>
      other === derived.base ||
      (isListed && other.endsWith(derived.base) && derived.base.length > 6) ||
      (other.startsWith(part) &&
        lexicon.has(other.slice(part.length)) &&
        lexicon.cost(derived.base) - lexicon.cost(other.slice(part.length)) < SIBLING_BASE_LEAD);
    const ownCost = isListed ? Math.min(UNSEEN_WORD_COST, derived.cost) : UNLISTED_DERIVED_COST;
    return likelySlips(search, key, ownCost).filter(
      (slip) => !isSibling(slip.key) && lexicon.cost(slip.key) < WORD_IN_USE_COST,
    );
  }

  private findNameSlips(key: string): NearWord[] {
    const { lexicon } = this;
    const reach = { editCost: Math.min(NAME_EDIT_COST, 1.5 * key.length), cost: this.nameCost(key) + 6, margin: 4 };
    // One name is never a slip for another, unless that is an eponym or a brand.
    return [...this.search.find(key, reach), ...this.findSlipsByEar(key)].filter(
      (near) =>
        !lexicon.is(near.key, Flag.name) ||
        (key.length > 6 && near.editCost < 0.8 * key.length && lexicon.is(near.key, Flag.medical | Flag.general)),
    );
  }

  private findSlipsByEar(key: string): NearWord[] {
    const { lexicon } = this;
    if (key.length < SHORTEST_BY_EAR) return [];
    return lexicon
      .homophones(key)
      .filter((word) => word.length >= SHORTEST_BY_EAR && Math.abs(word.length - key.length) <= 2)
      .filter((word) => lexicon.is(word, Flag.medical) && lexicon.cost(word) < HOUSEHOLD_WORD_COST)
      .map((word) => {
        const edits = channelCost(editCost(lexicon.files.edits, key, word), true);
        return { key: word, editCost: edits, cost: edits + lexicon.cost(word) * RARITY_WEIGHT };
      });
  }

  /** Beside a word in capitals that is no abbreviation or numeral itself. */
  private isAmongCapitals({ previousWord, nextWord }: Surroundings): boolean {
    return [previousWord, nextWord].some((word) => {
      const key = word && shapeOf(word) === "upper" ? word.toLowerCase() : "";
      return this.isOrdinaryWord(key) && (key.length > 3 || this.lexicon.cost(key) < COMMON_SHORT_WORD_COST);
    });
  }

  /** As in `Bloodpressure` and `Ofcourse`. */
  private isRunTogether(key: string): boolean {
    const { lexicon } = this;
    return cutsOf(lexicon, key).some(
      ([a, b]) =>
        lexicon.association(a, b) > 1 && lexicon.cost(a) + lexicon.cost(b) - lexicon.association(a, b) <= COMMON_PHRASE,
    );
  }

  /** SPECIALIST records usage, and so has `heartrate`, which edited prose does not. */
  private isListedRunTogether(key: string): boolean {
    const { lexicon } = this;
    const isRareTerm = lexicon.cost(key) > UNEDITED_COST && !lexicon.is(key, Flag.general | Flag.name | Flag.drug);
    return isRareTerm && lexicon.has(key) && this.isRunTogether(key);
  }

  private nameCost(key: string): number {
    return spellingCost(this.lexicon.files.nameLetters, key) * RARITY_WEIGHT;
  }

  private fit(key: string, around: Surroundings): number {
    return this.lexicon.association(around.previous, key) + this.lexicon.association(key, around.next);
  }

  private isName(word: string | undefined, key: string | undefined): boolean {
    if (!word || !key || shapeOf(word) !== "capitalised") return false;
    return !this.lexicon.has(key) || this.lexicon.is(key, Flag.name);
  }

  private isOrdinaryWord(key: string): boolean {
    return this.lexicon.has(key) && !this.lexicon.is(key, Flag.name);
  }

  /** As in `S. lugdunensis`, or after a capitalised word that is not an English one. */
  private followsGenus({ before, previousWord, previous }: Surroundings): boolean {
    if (/(?:^|[\s(])[A-Z]\.\s?$/.test(before)) return true;
    if (!previousWord || !previous || shapeOf(previousWord) !== "capitalised") return false;
    return /(?:us|um|a|is|es|on|er|as|ix|ex)$/.test(previous) && !this.lexicon.is(previous, Flag.general | Flag.drug);
  }
}

/** A unit with a letter typed twice, as `mgg` is. */
function isMistypedUnit(key: string): boolean {
  const undoubled = key.replace(/(.)\1/, "$1");
  return undoubled !== key && undoubled.length > 1 && !isUnit(key) && isUnit(undoubled);
}

/** A variable, a label in brackets, or a piece of a longer symbol. */
function isLabel({ before, after }: Surroundings): boolean {
  return (
    /^\s*[=<>≤≥]|^\(|^-?\d/.test(after) ||
    (/[([]$/.test(before) && /^[)\]]/.test(after)) ||
    /[\p{Lu}\d][-/.]$/u.test(before)
  );
}
