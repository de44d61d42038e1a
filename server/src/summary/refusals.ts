import { UserError } from "../user-error.js";
import { detectMode } from "./mode.js";
import { fold, FUNCTION_WORDS, type SummaryLexicon, wordSet, wordsOf } from "./words.js";

/** Refuses, with the reason and before any model loads, a text of which no summary could be any good. */
export function checkSummarizable(plain: string, lexicon: SummaryLexicon): void {
  if (plain.length > MAX_SUMMARY_CHARACTERS) {
    const [size, limit] = [plain.length, MAX_SUMMARY_CHARACTERS].map((count) => count.toLocaleString("en-US"));
    throw new UserError(`The text has ${size} characters, and the limit for a summary is ${limit}. Select less.`);
  }
  const words = wordsOf(plain).filter((word) => /\p{L}/u.test(word));
  if (words.length === 0) {
    throw new UserError("There is nothing to summarize: the text is empty, or holds only code, markup or numbers.");
  }
  if (isCode(plain, words.length))
    throw new UserError("This looks like code. Only prose and questions are summarized.");
  if (isForeign(plain, words, lexicon)) {
    throw new UserError("This does not look like English, which is the only language that can be summarized.");
  }
  const isShortQuestion = words.length >= FEWEST_QUESTION_WORDS && detectMode(plain) === "question";
  if (wordsOf(plain).length < FEWEST_PROSE_WORDS && !isShortQuestion) {
    throw new UserError("The text is too short to summarize: it has only a few words. Select a question or a passage.");
  }
}

export const MAX_SUMMARY_CHARACTERS = 20_000;

/** Real questions are as short as a subject line and two words. */
const FEWEST_QUESTION_WORDS = 3;
const FEWEST_PROSE_WORDS = 8;

/** Signs that prose lacks. Results are full of brackets, semicolons, `=` and `<`, so those alone are none. */
const CODE_SIGN = new RegExp(
  [
    /[{}]|=>|[=!]==? |&&|\|\||::|:=| <- |%>%|\+=|\+\+(?=[;)])|\(\)|\);\s*$|<\/\w+>|"\s*:\s*["\d[{]/,
    /\b[a-z]\w*[._][a-z]\w*\(|\b[a-z]+_[a-z_]+\b|\w\(["']|\$\w*[a-z]| --?[a-z][\w-]*(?= |$)/,
    /^\s*(?:def|class|elif|for|while|if) .{0,200}[\])\w]:\s*$|^\s*(?:import|#include|return|const|let|var|fn|func|sudo) /,
    /^\s*[a-z_][\w.]* = \S|\b(?:SELECT|INSERT INTO|(?:GROUP|ORDER) BY|INNER JOIN|LEFT JOIN)\b|\b(?:FROM|WHERE) [a-z]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gm",
);
const CODE_SIGNS_PER_WORD = 0.12;

function isCode(text: string, words: number): boolean {
  return (text.match(CODE_SIGN)?.length ?? 0) >= Math.max(2, words * CODE_SIGNS_PER_WORD);
}

/** The commonest words of the languages nearest to English, whose medical words the lexicon often takes for its own. */
const FOREIGN_FUNCTION_WORDS = wordSet(`
  el la los las del una que con por para es y en su se como tengo puedo le les des du une est et avec dans pour je il
  elle qui pas sur au der die das und ist mit nicht ein eine ich von zu den wurde bei di che della non sono gli uma com
  nao em os het een van ik niet voor de och att som jag nie jest`);
/** Real questions, misspellings and all, have far more than this share of known words. */
const FEWEST_KNOWN_SHARE = 0.5;

function isForeign(text: string, words: string[], lexicon: SummaryLexicon): boolean {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  if ((text.match(/\p{Script=Latin}/gu)?.length ?? 0) < letters / 2) return true;

  // Capitals mark abbreviations, such as LA and ET, unless the whole text is in them.
  const hasLowerCase = /\p{Ll}/u.test(text);
  const folded = words.filter((word) => !hasLowerCase || /\p{Ll}/u.test(word)).map(fold);
  const english = folded.filter((word) => word.length > 1 && FUNCTION_WORDS.has(word)).length;
  const foreign = folded.filter((word) => FOREIGN_FUNCTION_WORDS.has(word)).length;
  if (foreign > 2 * english && foreign >= Math.max(2, folded.length / 10)) return true;

  const longWords = words.filter((word) => word.length > 3 && !/\d/.test(word));
  if (longWords.length < 4 || english >= words.length / 5) return false;
  const known = longWords.filter((word) => lexicon.has(word) || lexicon.has(word.toLowerCase())).length;
  return known < longWords.length * FEWEST_KNOWN_SHARE;
}
