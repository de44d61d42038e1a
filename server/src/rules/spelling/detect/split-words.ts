import type { Span } from "../../../prose/span.js";
import { RARITY_WEIGHT } from "../../../lexicon/error-model.js";
import { isKey } from "../../../lexicon/key.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { Memo } from "../../../memo.js";
import type { NearWordSearch } from "../../../lexicon/near-words.js";
import type { Surroundings } from "../surroundings.js";

/** A space too many or too few costs about what a common edit does, in nats. */
export const SPACE_COST = 4;

/** Prefixes that are never words of their own before a word that they make, as in `hyper tension`. */
export const BOUND_PREFIXES = new Set("hyper hypo intra inter peri dys tachy osteo electro endo".split(" "));

/** The halves of a split word may hold one common slip besides. */
const JOIN_REACH = { editCost: 6, cost: 17, margin: 0 };
const SHORTEST_INEXACT_HALF = 3;
const COMMON_SHORT_WORD = 10.5;

/** The ways to cut a word into two. A short piece must be a common word: nearly any three letters are listed. */
export function cutsOf(lexicon: Lexicon, key: string): string[][] {
  const isWord = (part: string): boolean => {
    if (part.length === 1) return part === "a" || part === "i";
    return part.length > 3 ? lexicon.has(part) : lexicon.cost(part) < COMMON_SHORT_WORD && !lexicon.is(part, Flag.name);
  };
  const cuts = [];
  for (let at = 1; at < key.length; at++) {
    if (isWord(key.slice(0, at)) && isWord(key.slice(at))) cuts.push([key.slice(0, at), key.slice(at)]);
  }
  return cuts;
}

/** Finds the other half of a word that a stray space has split. */
export class SplitWords {
  private readonly joinedCosts = new Memo((key) => this.search.find(key, JOIN_REACH)[0]?.cost ?? Infinity);

  constructor(
    private readonly lexicon: Lexicon,
    private readonly search: NearWordSearch,
  ) {}

  /** The span of a misspelled word and its neighbour, where they are likelier one word than two. */
  widen(span: Span, key: string, around: Surroundings): Span | undefined {
    const { previous, previousWord, next, nextWord } = around;
    const joins = [];
    if (previous && /\S[ \u00A0]$/.test(around.before)) {
      const start = span.start - 1 - previousWord!.length;
      joins.push({ span: { start, end: span.end }, gain: this.gain(previous, key) });
    }
    if (next && /^[ \u00A0]\S/.test(around.after)) {
      const end = span.end + 1 + nextWord!.length;
      joins.push({ span: { start: span.start, end }, gain: this.gain(key, next) });
    }
    return joins.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain)[0]?.span;
  }

  /** The span of a bound prefix and the word that it belongs to. */
  widenPrefix(span: Span, key: string, { after, next, nextWord }: Surroundings): Span | undefined {
    if (!next || !/^[ \u00A0]\S/.test(after) || next.length <= SHORTEST_INEXACT_HALF) return undefined;
    if (!this.lexicon.is(key + next, Flag.general | Flag.medical) || this.lexicon.cost(key + next) > 16)
      return undefined;
    return { start: span.start, end: span.end + 1 + nextWord!.length };
  }

  private gain(first: string, second: string): number {
    const { lexicon } = this;
    const joined = first + second;
    if (!isKey(joined)) return 0;
    let cost = Infinity;
    if (lexicon.has(joined) && !lexicon.is(joined, Flag.name)) cost = lexicon.cost(joined) * RARITY_WEIGHT;
    else if (Math.min(first.length, second.length) >= SHORTEST_INEXACT_HALF) cost = this.joinedCosts.get(joined);
    if (cost === Infinity) return 0;
    cost += SPACE_COST;
    const [left, right] = [first, second].map((key) =>
      lexicon.has(key) && !lexicon.is(key, Flag.name)
        ? { key, cost: lexicon.cost(key) * RARITY_WEIGHT }
        : (this.search.find(key, { editCost: 10, cost, margin: 0 })[0] ?? { key, cost }),
    );
    return left.cost + right.cost - lexicon.association(left.key, right.key) * RARITY_WEIGHT - cost;
  }
}
