import { fold } from "../words.js";
import { readUnit, type Unit } from "../../lexicon/units.js";

/** The numbers of a text, in digits or in words, each with what it measures. */
export function readQuantities(text: string): Quantity[] {
  // Folding would close up 1½ into 11/2.
  const folded = fold(text.replace(/(?<=\d)(?=[¼½¾])/g, " ")).replace(/⁄/g, "/");
  const quantities: Quantity[] = [];
  let previousEnd = 0;
  for (const match of folded.matchAll(NUMBER)) {
    // The 2 of mg/m2 belongs to a unit.
    if (match.index < previousEnd) continue;
    const numberEnd = match.index + match[0].length;
    const { unit, length } = readUnit(match[0], folded.slice(numberEnd, numberEnd + REACH));
    const before = folded.slice(Math.max(previousEnd, match.index - REACH), match.index);
    previousEnd = numberEnd + length;
    quantities.push({
      value: valueOf(match[0]),
      unit,
      bound: LOWER_BOUND.test(before) ? "above" : UPPER_BOUND.test(before) ? "below" : undefined,
      isDoubtful: !unit && DOUBTFUL.test(match[0]),
      written: folded.slice(match.index, previousEnd),
      before,
      after: folded.slice(previousEnd, previousEnd + REACH),
    });
  }
  shareUnits(quantities);
  return quantities;
}

export interface Quantity {
  /** The same for every way of writing the number. */
  value: string;
  unit?: Unit;
  bound?: "above" | "below";
  /** A word that is as often no number at all: "which one", "once opened". */
  isDoubtful: boolean;
  written: string;
  /** The text that leads up to it, no further back than the last number. */
  before: string;
  after: string;
}

/** How many characters on each side of a number can bear on it. */
const REACH = 48;

function numbered(words: string, first: number, step = 1): [string, number][] {
  return words.split(" ").map((word, index) => [word, first + index * step]);
}

const UNITS = numbered("zero one two three four five six seven eight nine", 0);
const TEENS = numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10);
const TENS = numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10);
const SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }));
const LONE_WORDS = [
  ...numbered("first second third fourth fifth sixth seventh eighth ninth tenth", 1),
  ...numbered("once twice thrice", 1),
  ...numbered("single double triple", 1),
  ...numbered("ii iii iv", 2),
  ...numbered("vi vii viii ix", 6),
  ...numbered("quarter half", 0.25, 0.25),
  ["both", 2] as const,
];
const WORD_VALUES = new Map([...UNITS, ...TEENS, ...TENS, ...LONE_WORDS]);
const DOUBTFUL = /^(?:one|first|second|once|single|double|both|iv|quarter)$/;

function either(words: Iterable<readonly [string, number]>): string {
  return `(?:${[...words].map(([word]) => word).join("|")})\\b`;
}

const BELOW_HUNDRED = `(?:${either(TENS)}(?:[ -]${either(UNITS)})?|${either(TEENS)}|${either(UNITS)})`;
const IN_WORDS = `(?:${BELOW_HUNDRED}|${either(SCALES)})(?:[ -]${either(SCALES)}(?: (?:and )?${BELOW_HUNDRED})?)*`;
const NUMBER = new RegExp(
  [
    String.raw`(?:\d+ )?(?:1/[24]|3/4)(?![\d/])`,
    // A comma that parts no thousands may be a decimal one, so `2,5 mg` is no source for `5 mg`.
    String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,·]\d+)?|(?<![\w.])\.\d+)(?: ${either(SCALES)})?`,
    String.raw`\b${IN_WORDS}(?: and a half\b)?`,
    String.raw`\b${either(LONE_WORDS)}`,
    String.raw`(?<=\b(?:type|stage|grade|phase|class|factor) )[iv]\b`,
  ].join("|"),
  "g",
);

const LOWER_BOUND = /(?:[>≥]=?|\b(?:(?:more|greater|higher|older|longer) than|over|above|at least)) ?$/;
const UPPER_BOUND = /(?:[<≤]=?|\b(?:(?:less|fewer|lower|younger|shorter) than|under|below|at most)) ?$/;

function valueOf(written: string): string {
  if (written === "i" || written === "v") return written === "i" ? "1" : "5";
  let total = 0;
  let group = 0;
  for (const piece of written.replace(/,(?=\d{3})/g, "").split(/[ -]/)) {
    const scale = SCALES.get(piece);
    if (scale === undefined) {
      const [numerator, denominator = 1] = piece.replace(/[,·]/, ".").split("/").map(Number);
      group += WORD_VALUES.get(piece) ?? (numerator / denominator || 0);
    } else if (scale < 1000) group = (group || 1) * scale;
    else [total, group] = [total + (group || 1) * scale, 0];
  }
  return String(Number((total + group).toPrecision(15)));
}

/** In "10 to 20 mg" and "5, 10 or 20 mg", the last number's unit is the unit of all. */
function shareUnits(quantities: Quantity[]): void {
  for (let index = quantities.length - 2; index >= 0; index--) {
    const [quantity, next] = [quantities[index], quantities[index + 1]];
    if (quantity.unit || !/^-?,? ?(?:[-–—/,]|to|or|and|vs\.?|versus)? ?$/.test(next.before)) continue;
    if (next.before.trim() !== "" && next.unit) quantity.unit = { ...next.unit, isBorrowed: true };
  }
}
