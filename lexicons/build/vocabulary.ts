import { isKey, keyOf } from "../../server/src/lexicon/key.js";
import { Flag } from "../../server/src/lexicon/lexicon.js";

/** How far a source is believed. A word's trust is the sum over its sources, and no number of lists makes it vetted. */
export const Trust = { none: 0, listed: 1, agreed: 2, vetted: 16 } as const;

export interface Entry {
  form: string;
  flags: number;
  trust: number;
  /** The word's share of medical prose. */
  frequency: number;
  generic?: string;
  /** A drug in everyday use. */
  everyday?: boolean;
  isInSpecialist?: boolean;
  /** From a list in written/. */
  isWritten?: boolean;
}

/** The words that are gathered for the lexicon, by key. */
export class Vocabulary extends Map<string, Entry> {
  /** Adds one source. `flags` go on each of its words, and `frequency` is added to each. */
  addAll(words: Iterable<string>, trust: number, flags = 0, frequency = 0): void {
    const seen = new Set<Entry>();
    for (const word of words) {
      const entry = this.add(word, trust);
      if (!entry || seen.has(entry)) continue;
      seen.add(entry);
      entry.trust += trust;
      entry.flags |= flags;
      entry.frequency += frequency;
    }
  }

  /** Adds a word without vouching for it. The first source settles its capitals, unless a vetted one has it without. */
  add(word: string, trust: number = Trust.none): Entry | undefined {
    const key = keyOf(word);
    if (!isKey(key) || key.startsWith("'") || key.endsWith("'")) return undefined;
    const isLowerCase = word === word.toLowerCase();
    let entry = this.get(key);
    if (!entry) {
      entry = { form: word, flags: isLowerCase ? 0 : Flag.name, trust: 0, frequency: 0 };
      this.set(key, entry);
    } else if (word === key && trust === Trust.vetted) {
      entry.form = word;
      entry.flags &= ~Flag.name;
    }
    return entry;
  }

  flagsOf(key: string): number {
    return this.get(key)?.flags ?? 0;
  }
}
