import { FIRST_LETTER_COST, RARITY_WEIGHT, SEGMENTS } from "./error-model.js";
import { ALPHABET, ALPHABET_SIZE, letterAt, LONGEST_KEY, STEPS_PER_NAT } from "./key.js";
import { NOT_A_WORD, type Trie } from "./trie.js";

export interface NearWord {
  key: string;
  editCost: number;
  /** The edit cost and the word's weighted rarity. */
  cost: number;
}

/** All in nats. */
export interface Reach {
  editCost: number;
  cost: number;
  /** Words that cost this much more than the best so far are not looked for. */
  margin?: number;
  /** Allowed at the start of the word, beyond the usual. It makes the search several times slower. */
  headStart?: number;
}

/** Rows start with two spare cells, and the table with a spare row, so that no step needs a test for the edge. */
const PAD = 2;
const WIDTH = LONGEST_KEY + 1 + 2 * PAD;
/**
 * The top of the trie is dense, so the edits that a word may have grow with the letters read: about one at its start,
 * and one more for each four letters. Words with more than that at their start are found by sound, or one edit away.
 */
const RAMP = { start: 4 * STEPS_PER_NAT, perLetter: 1.25 * STEPS_PER_NAT };
/** About the least that it costs to have typed a letter which the word lacks altogether. */
const STRAY_LETTER_COST = 3.5 * STEPS_PER_NAT;
const FAR = 1 << 20;
const RARITY = Int32Array.from({ length: 256 }, (_, cost) => (cost === NOT_A_WORD ? FAR : cost * RARITY_WEIGHT));

/**
 * Finds the words that a typed word is likely to be a slip for. It walks the trie with one row of the error model's
 * table of costs for each letter, and leaves a branch as soon as its edits and its commonest word are out of reach.
 * So cheap edits and common words reach further than dear edits and rare words, with no limit on the number of edits.
 */
export class NearWordSearch {
  private readonly rows = new Int32Array((LONGEST_KEY + 2) * WIDTH).fill(FAR);
  /** For each row, the first and last columns that are still within reach. */
  private readonly firstLive = new Int32Array(LONGEST_KEY + 2);
  private readonly lastLive = new Int32Array(LONGEST_KEY + 2).fill(-1);
  private readonly path = new Uint8Array(LONGEST_KEY + 2);
  /** For each column, where the error model's row lies for the last typed letter, and for the last two. */
  private readonly lastOne = new Int32Array(WIDTH);
  private readonly lastTwo = new Int32Array(WIDTH);
  /** For each column and letter, the least cost of any step that begins with that letter there. */
  private readonly entryCosts = new Uint8Array(WIDTH * ALPHABET_SIZE);
  /** For each column, a bit for each letter that is typed after it. */
  private readonly lettersLeft = new Int32Array(WIDTH);
  private found: NearWord[] = [];
  private typed = "";
  private editLimit = 0;
  private costLimit = 0;
  private margin = 0;
  private rampStart = 0;

  constructor(
    private readonly trie: Trie,
    private readonly edits: Uint8Array,
  ) {}

  /** Cheapest first. The typed word itself is left out. */
  find(typed: string, reach: Reach): NearWord[] {
    this.typed = typed;
    this.found = [];
    this.editLimit = Math.floor(reach.editCost * STEPS_PER_NAT);
    this.costLimit = Math.floor(Math.min(reach.cost * STEPS_PER_NAT, FAR / 2));
    this.margin = Math.floor(Math.min((reach.margin ?? FAR) * STEPS_PER_NAT, FAR));
    this.rampStart = RAMP.start + Math.floor((reach.headStart ?? 0) * STEPS_PER_NAT);
    this.prepare();
    this.visitChildren(0, 1, 0);
    return this.found.filter(({ cost }) => cost * STEPS_PER_NAT <= this.costLimit).sort((a, b) => a.cost - b.cost);
  }

  private prepare(): void {
    const { typed, edits, lastOne, lastTwo, entryCosts, rows } = this;
    // The row of this segment holds only impossible steps: a letter and then the edge of the word.
    const impossible = ALPHABET_SIZE * SEGMENTS;
    lastOne.fill(impossible);
    lastTwo.fill(impossible);
    rows[WIDTH + PAD] = 0;
    for (let j = 1; j <= typed.length; j++) {
      lastOne[j] = letterAt(typed, j - 1) * SEGMENTS;
      if (j > 1) lastTwo[j] = lastOne[j - 1] * ALPHABET_SIZE + lastOne[j];
      rows[WIDTH + PAD + j] = rows[WIDTH + PAD + j - 1] + edits[lastOne[j]];
    }
    this.lettersLeft.fill(0);
    for (let j = typed.length - 1; j >= 0; j--)
      this.lettersLeft[j] = this.lettersLeft[j + 1] | (1 << letterAt(typed, j));
    this.firstLive[1] = 0;
    this.lastLive[1] = 0;
    while (
      this.lastLive[1] < typed.length &&
      rows[WIDTH + PAD + this.lastLive[1] + 1] <= this.rampStart + 2 * RAMP.perLetter
    )
      this.lastLive[1]++;
    for (let j = 0; j <= typed.length; j++) {
      for (let letter = 1; letter < ALPHABET_SIZE; letter++) {
        // The segment of a letter and the edge holds the least cost of all the segments that begin with the letter.
        const any = letter * ALPHABET_SIZE;
        const least = Math.min(edits[letter], edits[lastOne[j + 1] + any], edits[lastTwo[j + 2] + any]);
        entryCosts[j * ALPHABET_SIZE + letter] = least;
      }
    }
  }

  /** `depth` is the row of the parent, and `startCost` what its first letter cost. */
  private visitChildren(parent: number, depth: number, startCost: number): void {
    const { firstChild, childCounts, letters, lettersBelow, leastCosts, costs } = this.trie;
    // The step into a child may take two more letters, and prices them itself.
    const left = this.lettersLeft[Math.max(this.lastLive[depth], this.lastLive[depth - 1]) + 2];
    const end = this.trie.endOfChildren(parent);
    const ramp = this.rampStart + RAMP.perLetter * depth;
    for (let node = firstChild[parent]; node < end; node++) {
      const letter = letters[node];
      if (depth === 1) startCost = letter * SEGMENTS === this.lastOne[1] ? 0 : FIRST_LETTER_COST * STEPS_PER_NAT;
      let limit = Math.min(this.editLimit, this.costLimit - RARITY[leastCosts[node]]);
      for (let stray = left & ~lettersBelow[node]; stray !== 0; stray &= stray - 1) limit -= STRAY_LETTER_COST;
      limit = Math.min(limit, ramp) - startCost;
      if (limit < 0 || !this.canEnter(depth, letter, limit)) continue;
      this.path[depth + 1] = letter;
      const edit = this.fillRow(depth + 1, limit) + startCost;
      if (edit <= this.editLimit && edit > 0 && edit + RARITY[costs[node]] <= this.costLimit) {
        this.record(depth + 1, edit, edit + RARITY[costs[node]]);
      }
      if (childCounts[node] > 0) this.visitChildren(node, depth + 1, startCost);
    }
  }

  /** Most children fail this test, which is far cheaper than their row. */
  private canEnter(depth: number, letter: number, limit: number): boolean {
    const { rows, edits, entryCosts } = this;
    const above = depth * WIDTH + PAD;
    for (let j = this.firstLive[depth], last = this.lastLive[depth]; j <= last; j++) {
      if (rows[above + j] + entryCosts[j * ALPHABET_SIZE + letter] <= limit) return true;
    }
    const pair = this.path[depth] * ALPHABET_SIZE + letter;
    for (let j = this.firstLive[depth - 1], last = this.lastLive[depth - 1]; j <= last; j++) {
      const left = limit - rows[above - WIDTH + j];
      if (left >= 0 && (edits[this.lastOne[j + 1] + pair] <= left || edits[this.lastTwo[j + 2] + pair] <= left)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the cost of the whole typed word. */
  private fillRow(depth: number, limit: number): number {
    const { rows, edits, lastOne, lastTwo, firstLive, lastLive } = this;
    const { length } = this.typed;
    const here = depth * WIDTH + PAD;
    const letter = this.path[depth];
    const pair = this.path[depth - 1] * ALPHABET_SIZE + letter;
    const from = Math.min(firstLive[depth - 1], firstLive[depth - 2] + 1);
    const to = Math.max(lastLive[depth - 1], lastLive[depth - 2]) + 2;
    let first = WIDTH;
    let last = -1;
    for (let j = 0; j <= length; j++) {
      let cost = FAR;
      if (j >= from && (j <= to || last === j - 1)) {
        const above = here - WIDTH + j;
        cost = Math.min(
          rows[above] + edits[letter],
          rows[here + j - 1] + edits[lastOne[j]],
          rows[above - 1] + edits[lastOne[j] + letter],
          rows[above - 2] + edits[lastTwo[j] + letter],
          rows[above - WIDTH - 1] + edits[lastOne[j] + pair],
          rows[above - WIDTH - 2] + edits[lastTwo[j] + pair],
        );
        if (cost <= limit) {
          if (last < 0) first = j;
          last = j;
        }
      }
      rows[here + j] = cost;
    }
    firstLive[depth] = first;
    lastLive[depth] = last;
    return rows[here + length];
  }

  private record(depth: number, edit: number, cost: number): void {
    let key = "";
    for (let row = 2; row <= depth; row++) key += ALPHABET[this.path[row]];
    this.found.push({ key, editCost: edit / STEPS_PER_NAT, cost: cost / STEPS_PER_NAT });
    this.costLimit = Math.min(this.costLimit, cost + this.margin);
  }
}
