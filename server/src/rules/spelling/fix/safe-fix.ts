import { type Misspelling, OWN_WORDS } from "../suggest/cascade.js";
import { drugAtStake, mayBeDrug, UNKNOWN_DRUG } from "./drug-names.js";
import { editDistance } from "../../../lexicon/edit-distance.js";
import type { Lexicon } from "../../../lexicon/lexicon.js";
import { meaningAtStake } from "./meaning.js";
import { whyNotProse } from "./not-prose.js";
import type { Ranked } from "../suggest/ranking.js";
import { weighEvidence } from "./slip-evidence.js";
import { probability, SLIP_MODEL } from "./slip-model.js";

/** Why the best candidate is not applied unasked. */
export interface Objection {
  caution: string;
  /** The words that the caution names, which the writer must be able to choose. */
  mustShow?: string[];
}

/** The model was fitted on slips of one or two edits. */
const MOST_EDITS = 2;
/** A longer word that stands by itself in capitals is as likely a heading. */
const LONGEST_ACRONYM = 8;
/** Whatever the model says, the best candidate is twenty times as likely as all the others, in nats. */
const LEAST_LEAD = Math.log(20);
/** SPECIALIST has `bloodpressure` too. Words that go together this strongly, in nats, are written apart. */
const SET_PHRASE_ASSOCIATION = 4;

const MAY_BE_RIGHT = "This may be a word that Ossicle lacks, so it is not changed for you.";
const MAY_BE_NAME = "This may be a name, so it is not changed for you.";
const UNCLEAR = "It is not clear which word was meant, so it is not changed for you.";

/**
 * The one place that decides whether a word is changed with nobody looking. What Ossicle promises never to change is
 * ruled out first, and the rest is left to the evidence.
 */
export function objectionToFix(lexicon: Lexicon, typed: Misspelling, ranked: Ranked[]): Objection | undefined {
  return ruleOutFix(lexicon, typed, ranked) ?? doubt(lexicon, typed, ranked);
}

/** The objections that no evidence overcomes. */
export function ruleOutFix(lexicon: Lexicon, typed: Misspelling, ranked: Ranked[]): Objection | undefined {
  const [best, ...others] = ranked;
  const drug = drugAtStake(lexicon, typed, ranked);
  if (!best) return drug ?? { caution: "Ossicle knows no word like it." };
  const atStake = drug?.mustShow ? drug : (meaningAtStake(lexicon, typed, ranked) ?? drug);
  if (atStake) return atStake;
  const notProse = whyNotProse(typed.around, typed.usage);
  if (notProse) return { caution: notProse };
  if (isWrittenAsName(lexicon, typed)) return { caution: MAY_BE_NAME };
  const isSetPhrase = best.keys.length > 1 && lexicon.association(best.keys[0], best.keys[1]) > SET_PHRASE_ASSOCIATION;
  if (lexicon.isRareWord(typed.key) && !isSetPhrase)
    return { caution: "This is also a rare word, so it is not changed for you." };
  // A word that the writer listed may be a drug too. Titles from Wikipedia are not all spelled rightly.
  const isVouchedFor = best.source === OWN_WORDS || best.keys.every((key) => lexicon.has(key));
  const isClear = isVouchedFor && !others.some(({ source }) => source === OWN_WORDS);
  return isClear && editDistance(typed.key, best.keys.join("")) <= MOST_EDITS ? undefined : { caution: UNCLEAR };
}

/** A listed name, a program, a word with an accent that no finger slips into, or an acronym in lower-case text. */
function isWrittenAsName(lexicon: Lexicon, { word, key, shape, around }: Misspelling): boolean {
  if (around.marksProgram || /\p{M}/u.test(word.normalize("NFD"))) return true;
  const isHeading = key.length > LONGEST_ACRONYM && around.startsSentence && /^(?::|\s*$)/.test(around.after);
  if (shape === "upper" && !isHeading && !/\b\p{Lu}{3,}\b/u.test(`${around.before} ${around.after}`)) return true;
  if (shape === "upper" && /\p{Ll}/u.test((around.previousWord ?? "") + (around.nextWord ?? ""))) return true;
  return shape !== "lower" && lexicon.has(key) && !/\s/.test(word);
}

function doubt(lexicon: Lexicon, typed: Misspelling, ranked: Ranked[]): Objection | undefined {
  const evidence = weighEvidence(lexicon, typed, ranked);
  const isSlip = probability(SLIP_MODEL.isSlip, evidence);
  const isMeant = probability(SLIP_MODEL.isMeant, evidence);
  const hasCloseRival = Number(evidence.lead) < LEAST_LEAD;
  if (isSlip * isMeant >= SLIP_MODEL.leastProbability && !hasCloseRival) return undefined;
  if (hasCloseRival || isMeant < isSlip) return { caution: UNCLEAR };
  if (mayBeDrug(lexicon, typed)) return UNKNOWN_DRUG;
  return { caution: typed.shape === "lower" ? MAY_BE_RIGHT : MAY_BE_NAME };
}
