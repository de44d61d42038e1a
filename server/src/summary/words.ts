import { splitSentences } from "../prose/sentences.js";

/** What summaries need to know of the lexicon. */
export interface SummaryLexicon {
  has(word: string): boolean;
  isDrug(word: string): boolean;
  genericName?(word: string): string | undefined;
  /** The likeliest reading of a word that is flagged. It is a guess, so it is never shown or written. */
  respell?(word: string): string | undefined;
}

/** Runs of letters and digits, with the apostrophes inside them. */
export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)*/gu) ?? [];
}

/** The stems of the words that carry a text's meaning. */
export function contentStems(text: string): string[] {
  return wordsOf(fold(text))
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map(stem);
}

export function sentencesIn(text: string): string[] {
  return splitSentences(text)
    .map(({ start, end }) => collapseSpace(text.slice(start, end)))
    .filter((sentence) => sentence !== "");
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** One spelling for text that differs only in case, accents, ligatures or the shape of its apostrophes. */
export function fold(text: string): string {
  return text
    .replace(/[’‘`´]/g, "'")
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase();
}

/** Takes the inflection off a folded word, so that `reduces` meets `reduced`. The result need not be a word. */
export function stem(word: string): string {
  const bare = word.replace(/'s$/, "");
  if (bare.length <= 3) return bare;
  return bare
    .replace(/(?<=..)ie[sd]$/, "y")
    .replace(/(?<![su])s$/, "")
    .replace(/(?<=...)(?:ing|ed|ly)$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/(?<=..)([^aeious])\1$/, "$1");
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const FUNCTION_WORDS = wordSet(`
  a about after again all also am an and any are as at be because been before being between both but by can could did
  do does during each either even ever for from further had has have having he her here him his how i i'm i've if im in
  into is it it's its just may me might more most much must my no nor not now of on only or other our out over own
  really shall she should so some still such than that the their them then there these they this those through to too
  under until up us very was we were what when where whether which while who whom why will with without would yet you
  your`);
