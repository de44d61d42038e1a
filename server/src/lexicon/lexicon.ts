import type { Dialect } from "./dialects.js";
import { soundKey } from "./sound-key.js";
import type { LexiconFiles } from "./files.js";
import { indexOfHash, SortedTable } from "./tables.js";
import { Trie } from "./trie.js";

export const Flag = {
  medical: 1,
  /** One of the paper's ten thousand frequent words. */
  frequent: 2,
  drug: 4,
  /** Known only with capitals: a name or an abbreviation. */
  name: 8,
  /** From a general dictionary, which lists all of its inflections. */
  general: 16,
  american: 32,
  british: 64,
  /** A unit or a number, which no automatic fix may write. */
  quantity: 128,
} as const;

/** The cost of a word that no corpus has: two in a thousand million. */
export const UNSEEN_WORD_COST = 20;

/** Associations are stored in half nats. */
export const ASSOCIATION_STEPS = 2;
/** A Zipf frequency is the base-10 logarithm of the uses in a thousand million words. It is stored in tenths. */
export const ZIPF_STEPS = 10;
/** A pair that chance alone would give this cost is expected about as often as the rarest pair that is stored. */
const RAREST_PAIR_COST = 15;

/** The compiled lexicon, asked by key. */
export class Lexicon {
  readonly words: Trie;
  readonly everydayDrugs: Trie;
  readonly eponyms: Trie;
  readonly generics: SortedTable;
  /** Variants of drugs and diseases that are not English spellings, and the word that each stands for. */
  readonly aliases: SortedTable;
  /** For a word that is one dialect's in one sense only, where it is taken to have that sense. */
  readonly dialectSenses: SortedTable;
  readonly shorthand: SortedTable;
  readonly wordParts: SortedTable;
  private readonly sounds: SortedTable;
  private readonly forms: SortedTable;
  private readonly dialects: SortedTable;

  constructor(readonly files: LexiconFiles) {
    this.words = new Trie(files.words);
    this.everydayDrugs = new Trie(files.drugs);
    this.eponyms = new Trie(files.eponyms);
    this.dialectSenses = new SortedTable(files.dialectSenses);
    this.generics = new SortedTable(files.generics);
    this.aliases = new SortedTable(files.aliases);
    this.shorthand = new SortedTable(files.shorthand);
    this.sounds = new SortedTable(files.sounds);
    this.wordParts = new SortedTable(files.wordParts);
    this.forms = new SortedTable(files.forms);
    this.dialects = new SortedTable(files.dialects);
  }

  /** The real words that medical writers take for each word, with spaces between them. */
  get soundAlikes(): SortedTable {
    return new SortedTable(this.files.soundAlikes);
  }

  /** For a context such as `sinus *`, the uncommon words seen there, each followed by its share in thousandths. */
  get phrases(): SortedTable {
    return new SortedTable(this.files.phrases);
  }

  /** For the first word of some jargon, each term with its lay words. */
  get layTerms(): SortedTable {
    return new SortedTable(this.files.layTerms);
  }

  has(key: string): boolean {
    return this.words.find(key) >= 0;
  }

  /** Whether the word has any of these flags. */
  is(key: string, flags: number): boolean {
    const node = this.words.find(key);
    return node >= 0 && (this.words.flags[node] & flags) !== 0;
  }

  isDoubtful(key: string): boolean {
    return indexOfHash(this.files.doubtful, key) >= 0;
  }

  /** Whether a doubtful word is one by SPECIALIST, and only so near a common one that it is more often a slip. */
  isRareWord(key: string): boolean {
    return indexOfHash(this.files.terms, key) >= 0;
  }

  /** Whether a term has these two words together, though one of them is no word alone. */
  isBoundPair(first: string | undefined, second: string | undefined): boolean {
    return first !== undefined && second !== undefined && indexOfHash(this.files.terms, `${first} ${second}`) >= 0;
  }

  isKnownMisspelling(typed: string, meant: string): boolean {
    return indexOfHash(this.files.misspellings, `${typed} ${meant}`) >= 0;
  }

  /** How often English text at large has a string that is no word of ours, as a Zipf frequency. Zero if never. */
  unlistedZipf(key: string): number {
    const index = indexOfHash(this.files.unlisted, key);
    return index < 0 ? 0 : this.files.unlistedZipfs[index] / ZIPF_STEPS;
  }

  cost(key: string): number {
    const node = this.words.find(key);
    return node >= 0 ? this.words.cost(node) : UNSEEN_WORD_COST;
  }

  /** The word with its own capitals and accents. */
  form(key: string): string {
    return this.forms.get(key) ?? key;
  }

  /** The commoner words that have the same consonant sounds as a spelling. */
  homophones(key: string): string[] {
    return this.sounds.get(soundKey(key))?.split(" ") ?? [];
  }

  dialectOf(key: string): Dialect | undefined {
    if (this.is(key, Flag.american)) return "en-US";
    return this.is(key, Flag.british) ? "en-GB" : undefined;
  }

  inDialect(key: string, dialect: Dialect | undefined): string {
    if (!dialect || (this.dialectOf(key) ?? dialect) === dialect) return key;
    return this.dialectSenses.get(key) === "after a number" ? key : this.counterpart(key);
  }

  /** The other dialect's spelling of a word that only one uses, in whichever sense that is. */
  counterpart(key: string): string {
    return this.dialects.get(key) ?? key;
  }

  /** How much likelier than chance it is that one word follows the other, in nats. */
  association(first: string | undefined, second: string | undefined): number {
    if (!first || !second) return 0;
    const index = indexOfHash(this.files.pairs, `${this.inDialect(first, "en-US")} ${this.inDialect(second, "en-US")}`);
    if (index >= 0) return this.files.associations[index] / ASSOCIATION_STEPS;
    // Never having seen a pair says something only where both words are common.
    return -Math.log1p(Math.exp(RAREST_PAIR_COST - this.cost(first) - this.cost(second)));
  }
}
