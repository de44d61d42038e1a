/** Whether a word in lower case denies something, so that writing it or taking it away would change what is said. */
export function isNegation(word: string): boolean {
  return NEGATION_CUES.has(word) || TRAILING_NEGATION_CUES.has(word) || OTHER_NEGATIONS.test(word);
}

/** These deny the words after them. */
export const NEGATION_CUES: ReadonlySet<string> = new Set(
  "no not never without neither nor none deny denies denied denying unable".split(" "),
);
export const TWO_WORD_NEGATION_CUES: ReadonlySet<string> = new Set(
  "negative_for free_of absence_of lack_of failed_to fails_to no_longer".split(" "),
);
/** These deny the word before them: "HIV negative", "fever was absent". */
export const TRAILING_NEGATION_CUES: ReadonlySet<string> = new Set(["negative", "absent"]);
const OTHER_NEGATIONS = /^(?:non|nothing|cannot)$|n't$/;

/** Every prefix that can negate. Most words that start with one are not negated. */
export const NEGATING_PREFIXES = ["a", "an", "ab", "un", "non", "in", "im", "ir", "il", "dis"];
/** A negating prefix turns these into their opposite. Other words only look so: `inflammation`, `abdomen`. */
export const SURE_NEGATING_PREFIX =
  /^(?:non(?=...)|un(?=safe|likely|related|changed|treated|vaccinated|affected|necessary|controlled|stable|responsive)|in(?=effective|significant|adequate|sufficient|operable|tolerant)|a(?=symptomatic|febrile)|ab(?=normal)|contra(?=indicated))/;
