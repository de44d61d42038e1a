import type { Mode } from "./candidate.js";
import { fold, FUNCTION_WORDS, sentencesIn, wordSet, wordsOf } from "./words.js";

/** Why a candidate is not well formed, in words, or undefined if it is. */
export function flawOfForm(text: string, mode: Mode): string | undefined {
  return mode === "question" ? flawOfQuestion(text) : flawOfStatement(text);
}

/** The words that open an English question. */
export const QUESTION_MARKERS = wordSet(`
  what what's whats which who who's whom whose when where why how am is are was were do does did has have had can could
  may might must shall should will would isn't aren't doesn't don't can't won't shouldn't`);

/** Beams are made to open differently, and one may then go on as if it had not. */
const DISAGREEMENT =
  /^(?:wh\w+ |how (?:\w+ )?)?(?:(?:are|is|does|has) i|(?:am|is|was|does|has) (?:you|we|they)|(?:am|are|do|have) (?:s?he|it)) /;

/** He et al., section 5: "less than three subsentences and starts with one question marker". */
function flawOfQuestion(text: string): string | undefined {
  if (!QUESTION_MARKERS.has(wordsOf(fold(text))[0])) return "does not start as a question";
  if (DISAGREEMENT.test(fold(text))) return "has a verb that does not fit its subject";
  // A mark inside a number, as in 2.5 or 50,000, ends nothing.
  const subsentences = text.split(/[,;.?!]+(?=\s|$)/).filter((piece) => piece.trim() !== "");
  return subsentences.length < 3 ? undefined : "has three or more clauses";
}

/** A statement of fewer words than this is a heading or a scrap. */
const FEWEST_STATEMENT_WORDS = 5;

/** The paper has only questions, so the test of a statement is ours. */
function flawOfStatement(text: string): string | undefined {
  if (text.endsWith("?")) return "is a question, not a statement";
  if (/^To (?:\w+ ){2}[^,]*$/.test(text)) return "gives an aim, and no more";
  if (sentencesIn(text).some(repeatsItself)) return "repeats itself";
  return wordsOf(text).length < FEWEST_STATEMENT_WORDS ? "is too short to state anything" : undefined;
}

/** Whether three content words in a row come twice. */
function repeatsItself(sentence: string): boolean {
  const words = wordsOf(fold(sentence));
  const runs = words.slice(2).map((_, start) => words.slice(start, start + 3));
  const phrases = runs.filter((run) => !run.some((word) => FUNCTION_WORDS.has(word))).map((run) => run.join(" "));
  return new Set(phrases).size < phrases.length;
}
