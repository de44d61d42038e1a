import type { Gap } from "./gap.js";
import type { WordSource } from "./word-source.js";

/**
 * The uncommon words that medical prose has between the gap's neighbours, each with its summed share of those places.
 * The models seldom think of `capsulitis` at all, whereas the counts have it after `adhesive`.
 */
export function ngramShares(gap: Gap, lexicon: WordSource): Map<string, number> {
  const singular = wantsSingular(gap, lexicon);
  const ngrams = new Map<string, number>();
  for (const context of contextsOf(gap)) {
    for (const [found, share] of lexicon.wordsBetween(context)) {
      const word = (singular && singularOf(found, lexicon)) || found;
      ngrams.set(word, (ngrams.get(word) ?? 0) + share);
    }
  }
  return ngrams;
}

/** Whether the gap is the noun of `an oral *` or `a direct oral *`. The counts cannot see so far as the article. */
export function wantsSingular({ left }: Gap, lexicon: WordSource): boolean {
  const between = /\ban?\s+((?:[\p{L}-]+\s+){0,3})$/iu.exec(left.slice(-REACH))?.[1];
  return between !== undefined && (between.match(/\S+/g) ?? []).every((word) => !endsNounPhrase(word, lexicon));
}

export function singularOf(word: string, lexicon: WordSource): string | undefined {
  const singular = word.slice(0, -1);
  return /[^isu]s$/.test(word) && lexicon.has(singular) && lexicon.form(singular) === singular ? singular : undefined;
}

/** The commonest words are prepositions, conjunctions and auxiliaries. */
function endsNounPhrase(word: string, lexicon: WordSource): boolean {
  return (
    lexicon.logFrequency(word) > FUNCTION_WORD_LOG_FREQUENCY || /^(?:few|many|dozen|hundred|thousand)$/i.test(word)
  );
}

/** As lexicons/extract/count_phrases.py names them. */
function contextsOf(gap: Gap): string[] {
  const [left, farLeft] = tokensOf(gap.left.slice(-REACH)).reverse();
  const [right, farRight] = gap.words === 1 ? tokensOf(gap.right.slice(0, REACH)) : [];
  return [
    [left, "*"],
    ["*", right],
    [farLeft, left, "*"],
    [left, "*", right],
    ["*", right, farRight],
  ].flatMap((tokens) => (tokens.every(Boolean) ? [tokens.join(" ")] : []));
}

function tokensOf(text: string): string[] {
  const tokens = text.toLowerCase().replaceAll("’", "'").match(TOKEN) ?? [];
  return tokens.map((token) => (/^\d/.test(token) ? "0" : /[#*]|[^!-~]/.test(token) ? "~" : token));
}

const TOKEN = /[a-z0-9]+(?:['-][a-z0-9]+)*|[!-~]|[^\s!-~]+/g;
const REACH = 80;
const FUNCTION_WORD_LOG_FREQUENCY = -6.5;
