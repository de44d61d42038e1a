import type { Speller } from "../rules/spelling/speller.js";
import type { SummaryLexicon } from "../summary/words.js";

/** The lexicon, and the speller's first suggestions, as summaries ask for them. */
export function summaryLexicon(speller: Speller): SummaryLexicon {
  const { lexicon } = speller;
  const options = { accepted: [] };
  return {
    has: (word) => lexicon.has(word),
    isDrug: (word) => lexicon.isDrug(word),
    genericName: (word) => lexicon.genericName(word),
    respell(word) {
      const [finding] = lexicon.has(word) ? [] : speller.check(word, options);
      return finding?.word === word ? speller.advise(word, finding, options).suggestions[0]?.text : undefined;
    },
  };
}
