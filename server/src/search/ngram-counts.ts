import type { Gap } from "./gap.js";
import type { WordSource } from "./word-source.js";

/**
 * The uncommon words that medical prose has between the gap's neighbours, each with its summed share of those places.
 * The models seldom think of `capsulitis` at all, whereas the counts have it after `adhesive`.
 */
export function ngramShares(gap: Gap, lexicon: WordSource): Map<string, number> {
  const ngrams = new Map<string, number>();
  for (const context of contextsOf(gap)) {
    for (const [found, share] of lexicon.wordsBetween(context)) {
      // The counts may have a noun in the plural only. The models know which number the sentence wants.
      for (const word of /[^isu]s$/.test(found) ? [found, found.slice(0, -1)] : [found]) {
        ngrams.set(word, (ngrams.get(word) ?? 0) + share);
      }
    }
  }
  return ngrams;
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
