import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { editDistance } from "../../server/src/lexicon/edit-distance.js";
import { Flag, type Lexicon } from "../../server/src/lexicon/lexicon.js";
import { hashOf } from "../../server/src/lexicon/tables.js";
import { NOT_A_WORD } from "../../server/src/lexicon/trie.js";
import { extractedRows } from "../build/committed-sources.js";

/** A word at its place in a text. `meant` is the word that it is a slip for, and is missing where it is right. */
export interface ExampleText {
  before: string;
  word: string;
  after: string;
  meant?: string;
}

type Place = Omit<ExampleText, "meant">;

/** In characters, on either side. */
const CONTEXT = 300;
/** A word of at least this cost is about as rare as those that the lexicon lacks. */
const RARE_WORD_COST = 16;
const UNCOMMON_WORD_COST = 12.5;

/** Assumed: those who spell by ear repeat their slips, which authors of trial reports seldom do. */
const REPEATED = { slips: 0.2, rightWords: 0.3 };
const SEED = 20210611;

/** Slips and right words, each put where a word of the training prose stood. All choices are seeded. */
export class ExampleTexts {
  readonly trials: string[];
  private readonly places: Place[];
  private readonly placeOf: Map<string, Place>;
  private readonly uncommonPlaces: Place[];
  private readonly rules = extractedRows("edits").map(([meant, typed, cost]) => ({
    meant,
    typed,
    rate: Math.exp(-cost),
  }));
  private state = SEED;

  constructor(
    private readonly data: string,
    private readonly lexicon: Lexicon,
  ) {
    this.trials = this.prose("pmc-trials-train");
    this.places = [...this.trials, ...this.prose("medquad-train")].flatMap((text) =>
      Array.from({ length: Math.ceil(text.length / 400) }, () => this.placeIn(text) ?? []).flat(),
    );
    this.placeOf = new Map(this.places.map((place) => [place.word, place]));
    this.uncommonPlaces = this.places.filter(({ word }) => lexicon.cost(word) > UNCOMMON_WORD_COST);
  }

  /** So that each set is the same whichever were made before it. */
  reseeded(): this {
    this.state = SEED;
    return this;
  }

  /** Learners' and patients' own misspellings. */
  realSlips(): ExampleText[] {
    const rows = ["toefl", "gist"].flatMap((name) =>
      this.rows<{ wrong: string; right: string }>(`spelling/${name}.jsonl`),
    );
    // The labels correct grammar too, so a misspelling's nearest label is taken for the word that was meant.
    const pairs = new Map(
      rows
        .map(({ wrong, right }): [string, string] => [wrong.toLowerCase(), right.toLowerCase()])
        .sort((a, b) => editDistance(...b) - editDistance(...a)),
    );
    return [...pairs].map(([word, meant]) =>
      this.vary({ before: "", after: "", ...this.placeOf.get(meant), word, meant }),
    );
  }

  /** Drawn from the error model. Half are in uncommon words, which are misspelled the most. */
  madeSlips(count: number): ExampleText[] {
    return Array.from({ length: count }, (_, index) => {
      const place = this.pick(index % 2 ? this.places : this.uncommonPlaces);
      const draw = this.random();
      const [, next] = /^ ([a-z]+)\b/.exec(place.after) ?? [];
      if (draw < 0.06 && next) {
        const after = place.after.slice(next.length + 1);
        return this.vary({ ...place, word: place.word + next, after, meant: `${place.word} ${next}` });
      }
      const once = this.mistype(place.word);
      if (draw > 0.97 && once.length > 7) {
        const word = this.pick([once, place.word]).replace(/^(.{3,5})(?=.{4})/, "$1 ");
        return this.vary({ ...place, word, meant: place.word });
      }
      return this.vary({ ...place, word: this.random() < 0.15 ? this.mistype(once) : once, meant: place.word });
    });
  }

  /** Half are drawn from the error model, and half are any slip of a finger. */
  drugSlips(drugs: string[]): ExampleText[] {
    return drugs.map((meant) => {
      const at = Math.floor(this.random() * meant.length);
      const letter = this.pick([..."abcdefghijklmnopqrstuvwxyz"]);
      const anySlip = meant.slice(0, at) + this.pick(["", letter, letter + meant[at]]) + meant.slice(at + 1);
      const word = this.random() < 0.5 ? anySlip : this.mistype(meant);
      return this.vary({ ...this.pick(this.uncommonPlaces), word, meant });
    });
  }

  /** Words to hide from the lexicon, which then stand for those that it lacks: rare words, and drugs of any kind. */
  wordsToHide(oneIn: number): string[] {
    const { words } = this.lexicon;
    const keys: string[] = [];
    words.walk("", (key, node) => {
      const isDrug = words.flags[node] & Flag.drug;
      const isRare = words.cost(node) >= RARE_WORD_COST && !(words.flags[node] & Flag.name);
      if (isDrug ? hashOf(key) % 4 === 1 : isRare && hashOf(key) % oneIn === 0) keys.push(key);
      return NOT_A_WORD;
    });
    return keys;
  }

  /** Surnames, and the names of trials and journals, from reference lists. */
  names(): string[] {
    const text = this.prose("references-train").join("\n");
    const names = text.match(/\b[A-Z][a-z]{2,}(?= [A-Z]{1,3}[,.])|(?<=[a-z] \(?)[A-Z]{5,}\b(?=\)| [a-z])/g)!;
    return [...new Set(names)].filter((name) => !this.lexicon.has(name.toLowerCase()));
  }

  /** A name opens its sentence half of the time, where its capital says nothing. */
  rightWords(words: string[]): ExampleText[] {
    return words.map((word) => {
      const place = { ...this.pick(this.uncommonPlaces), word };
      if (word === word.toLowerCase()) return this.vary(place);
      return this.random() < 0.5 && word !== word.toUpperCase() ? { ...place, before: "" } : place;
    });
  }

  /** Words also stand alone, open a sentence, or are typed in capitals. */
  private vary(given: ExampleText): ExampleText {
    const repeats = this.random() < REPEATED[given.meant ? "slips" : "rightWords"] ? this.pick([1, 1, 2, 3]) : 0;
    const example = { ...given, after: given.after + `\n\n${given.word}`.repeat(repeats) };
    const { before, word, after } = example;
    const draw = this.random();
    if (draw < 0.2) return { ...example, before: "", after: "" };
    if (draw < 0.32) return { ...example, before: "", word: word.charAt(0).toUpperCase() + word.slice(1) };
    if (draw > 0.36) return example;
    return { ...example, before: before.toUpperCase(), word: word.toUpperCase(), after: after.toUpperCase() };
  }

  private mistype(word: string): string {
    const slips = this.rules.flatMap(({ meant, typed, rate }) => {
      const at = meant ? word.indexOf(meant, Math.floor(this.random() ** 2 * word.length)) : -1;
      return at < 0 ? [] : { word: word.slice(0, at) + typed + word.slice(at + meant.length), rate };
    });
    let left = this.random() * slips.reduce((sum, { rate }) => sum + rate, 0);
    return slips.find(({ rate }) => (left -= rate) <= 0)?.word ?? word;
  }

  private placeIn(text: string): Place | undefined {
    const from = Math.floor(this.random() * text.length);
    const match = / ([a-z]{3,})[ ,.]/.exec(text.slice(from, from + 100));
    if (!match || !this.lexicon.has(match[1])) return undefined;
    const [start, word] = [from + match.index + 1, match[1]];
    const before = text.slice(Math.max(0, start - CONTEXT), start).replace(/^\S*/, "");
    return { before, word, after: text.slice(start + word.length, start + CONTEXT).replace(/\S*$/, "") };
  }

  private prose(name: string): string[] {
    return this.rows<{ text: string }>(`prose/${name}.jsonl.gz`).map(({ text }) => text);
  }

  private rows<Row>(file: string): Row[] {
    const bytes = readFileSync(join(this.data, file));
    const lines = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n");
    return lines.map((line) => JSON.parse(line) as Row);
  }

  private pick<Item>(items: Item[]): Item {
    return items[Math.floor(this.random() * items.length)];
  }

  /** The Park-Miller generator. */
  private random(): number {
    return (this.state = (this.state * 48271) % 2147483647) / 2147483647;
  }
}
