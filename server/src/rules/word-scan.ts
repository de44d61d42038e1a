/**
 * Works something out once for each word, and visits the words of a text for which there is an answer. A word is ASCII
 * letters, with the hyphens between them.
 */
export class WordScan<Answer> {
  private table?: WordTable;
  /** By the word's number in the table. */
  private answers: (Answer | null)[] = [];

  constructor(private readonly compute: (word: string) => Answer | undefined) {}

  each(text: string, visit: (answer: Answer, start: number, word: string) => void): void {
    const { table, places } = latest?.text === text ? latest : (latest = scan(text));
    if (this.table !== table) [this.table, this.answers] = [table, []];
    const { answers } = this;
    while (answers.length < table.words.length) answers.push(this.compute(table.words[answers.length]) ?? null);
    for (let index = 0; index < places.length; index += 2) {
      const answer = answers[places[index]];
      if (answer !== null) visit(answer, places[index + 1], table.words[places[index]]);
    }
  }
}

/** Numbers the words. Two hashes stand for a word, so that looking it up cuts no string and reads one place in memory. */
class WordTable {
  readonly words: string[] = [];
  /** Each slot has both hashes, and the number of its word plus one. */
  private readonly slots = new Int32Array(3 * SLOTS);

  numberOf(first: number, second: number, text: string, start: number, end: number): number | undefined {
    const { slots, words } = this;
    for (let slot = first >>> (32 - SLOT_BITS); ; slot = (slot + 1) % SLOTS) {
      const at = 3 * slot;
      if (slots[at + 2] === 0) {
        if (words.length >= MOST_WORDS) return undefined;
        // A slice would keep its whole block alive.
        slots.set([first, second, words.push([...text.slice(start, end)].join(""))], at);
      }
      if (slots[at] === first && slots[at + 1] === second) return slots[at + 2] - 1;
    }
  }
}

interface Scanned {
  text: string;
  table: WordTable;
  /** The number and the start of each word in turn. */
  places: number[];
}

/** The rules read a block one after another, and so share one scan of it. */
let latest: Scanned | undefined;

function scan(text: string): Scanned {
  const table = latest && latest.table.words.length < MOST_WORDS / 2 ? latest.table : new WordTable();
  const places: number[] = [];
  const { length } = text;
  for (let at = 0; at < length; at++) {
    if (!isLetter(text.charCodeAt(at))) continue;
    const start = at;
    let first = 0;
    let second = 0;
    for (; at < length; at++) {
      const code = text.charCodeAt(at);
      if (!isLetter(code) && !(isHyphen(code) && at + 1 < length && isLetter(text.charCodeAt(at + 1)))) break;
      first = Math.imul(first ^ code, 0x9e3779b1);
      second = Math.imul(second + code, 0x01000193) ^ (second >>> 15);
    }
    const number = at - start > LONGEST_WORD ? undefined : table.numberOf(first, second, text, start, at);
    if (number !== undefined) places.push(number, start);
  }
  return { text, table, places };
}

const LONGEST_WORD = 48;
const SLOT_BITS = 17;
const SLOTS = 2 ** SLOT_BITS;
/** A block starts a new table once half of these are taken, which is several times the words of a long book. */
const MOST_WORDS = 100_000;

function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

function isHyphen(code: number): boolean {
  return code === 0x2d || code === 0x2010 || code === 0x2011;
}
