import { isKey, keyOf } from "../../../lexicon/key.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { type ForeignWord, foreignWord, LANGUAGES } from "../../../lexicon/other-languages.js";
import { Memo } from "../../../memo.js";
import type { Span } from "../../../prose/span.js";
import type { Surroundings } from "../surroundings.js";

export interface ForeignPassage extends Span {
  /** Its name in English. */
  language: string;
}

/** All in powers of ten, by which a word is commoner in another language than in English. */
const LEAD = { most: 2.5, least: -2.5, telling: 1, englishOnly: -1.5, unknown: 0.5, accented: 1.5 };
/** What a change of language costs, within a sentence and where a sentence or a quotation starts or ends. */
const SWITCH = { within: 3, atBoundary: 1.5 };
/** Fewer telling words are a name, a borrowed phrase, or slips that happen to be words somewhere. */
const LEAST_TELLING_WORDS = 3;

const WORD = /(?<![\p{L}\p{M}\d])[\p{L}\p{M}]{2,48}(?![\p{L}\p{M}\d])/gu;
const BOUNDARY = /[.!?¿¡:"“”«»„()|]|\n\s*\n/;

/** Finds the stretches of a text that are in another language, as the likeliest path of a two-state Markov model. */
export class ForeignPassages {
  private readonly words = new Memo((word) => this.weigh(word));

  constructor(private readonly lexicon: Lexicon) {}

  /** A cheap test that clears nearly every misspelling of an English text. */
  mayBeNear({ before, after }: Surroundings): boolean {
    return (`${before} ${after}`.match(WORD) ?? []).some((word) => {
      const { languages, lead } = this.words.get(word);
      return languages !== 0 && lead >= LEAD.telling;
    });
  }

  find(text: string): ForeignPassage[] {
    const tokens = Array.from(text.matchAll(WORD), ({ 0: word, index: start }): Token => {
      return { word, start, end: start + word.length, ...this.words.get(word) };
    });
    return foreignRuns(text, tokens).flatMap((run) => {
      const language = languageOf(run);
      return language ? [{ start: run[0].start, end: run.at(-1)!.end, language }] : [];
    });
  }

  private weigh(word: string): ForeignWord {
    const key = keyOf(word);
    const isAccented = key !== word.toLowerCase();
    const known = isKey(key) && !(isAccented && this.lexicon.form(key) !== key) && foreignWord(this.lexicon, key);
    const isEnglish = this.lexicon.has(key) && !this.lexicon.is(key, Flag.name);
    const lead = known ? known.lead : isEnglish ? LEAD.englishOnly : LEAD.unknown;
    const bounded = Math.min(LEAD.most, Math.max(isAccented ? LEAD.accented : LEAD.least, lead));
    // An abbreviation says nothing for another language, and a name says little.
    const share =
      word === word.toLowerCase() || bounded < 0 ? 1 : word.length < 5 && word === word.toUpperCase() ? 0 : 0.5;
    return { languages: known ? known.languages : 0, lead: bounded * share };
  }
}

interface Token extends Span, ForeignWord {
  word: string;
}

/** Viterbi's algorithm. With two states it needs only how far the foreign path leads the English one at each word. */
function foreignRuns(text: string, tokens: Token[]): Token[][] {
  const switchBefore = (index: number): number => {
    const isEdge = index === 0 || index === tokens.length;
    return isEdge || BOUNDARY.test(text.slice(tokens[index - 1].end, tokens[index].start))
      ? SWITCH.atBoundary
      : SWITCH.within;
  };
  let lead = -Infinity;
  const leads = tokens.map((token, index) => {
    const cost = switchBefore(index);
    return (lead = Math.max(-cost, Math.min(cost, lead)) + token.lead);
  });
  const runs: Token[][] = [];
  for (let index = tokens.length - 1, isForeign = false; index >= 0; index--) {
    const wasForeign: boolean = isForeign;
    isForeign = leads[index] > (wasForeign ? -1 : 1) * switchBefore(index + 1);
    if (isForeign && !wasForeign) runs.push([]);
    if (isForeign) runs.at(-1)!.push(tokens[index]);
  }
  return runs.reverse().map((run) => run.reverse());
}

function languageOf(run: Token[]): string | undefined {
  const telling = [
    ...new Map(run.filter(({ lead }) => lead >= LEAD.telling).map((token) => [token.word, token])).values(),
  ];
  const counts = Object.keys(LANGUAGES).map(
    (_, bit) => telling.filter(({ languages }) => languages & (1 << bit)).length,
  );
  const most = Math.max(...counts);
  return most >= LEAST_TELLING_WORDS ? Object.values(LANGUAGES)[counts.indexOf(most)] : undefined;
}
