/**
 * Learns the error model from pairs of a misspelling and its correction, and writes extracted/edits.tsv.
 *
 *     npx tsx lexicons/extract/learn-errors.ts --data DIR
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { editDistance } from "../../server/src/lexicon/edit-distance.js";
import { ALPHABET, isKey } from "../../server/src/lexicon/key.js";
import { commonMisspellings } from "../build/packaged-sources.js";

type Pair = [typed: string, meant: string];

const LETTERS = [...ALPHABET.trim()];
const KEYBOARD = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/** A rule's count is believed once its meant letters have been seen about this often. */
const SMOOTHING = 150;
/** The search takes the cheapest rule, so one that ignores its neighbours must not undercut those that know them. */
const NO_CONTEXT_COST = 0.5;
/** Per letter of a misspelled word: rough rates for slips of the finger, which fill what the pairs never show. */
const FINGER_RATES = { drop: 0.02, swap: 0.015, double: 0.008, nextKey: 0.002, anyKey: 0.0002, apostrophe: 0.3 };

const { data } = parseArgs({ options: { data: { type: "string" } } }).values;
if (!data) throw new Error("Usage: learn-errors.ts --data DIR");

// Learners and patients spell by ear, while the list of common misspellings is mostly typists' slips.
const byEar = ["toefl", "gist"].flatMap((name) =>
  readFileSync(join(data, "spelling", `${name}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { wrong: string; right: string })
    .map(({ wrong, right }): Pair => [wrong.toLowerCase(), right.toLowerCase()]),
);
const models = [byEar, [...commonMisspellings()]].map(learn);
const rules = new Set([...models.flatMap((model) => model.seen), ...fingerRules()]);
const rows = [...rules].sort().map((rule) => {
  const [meant, typed] = rule.split("\t");
  const rate = models.reduce((sum, model) => sum + model.rate(meant, typed), 0) / models.length;
  return `${rule}\t${(-Math.log(rate) + (meant.length + typed.length < 3 ? NO_CONTEXT_COST : 0)).toFixed(1)}\n`;
});
writeFileSync(new URL("../extracted/edits.tsv", import.meta.url), rows.join(""));

function learn(pairs: Pair[]): { seen: string[]; rate(meant: string, typed: string): number } {
  const counts = new Map<string, number>();
  const count = (key: string): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const [typed, meant] of new Map(pairs)) {
    if (!isKey(typed) || !isKey(meant) || editDistance(typed, meant) > Math.max(1, meant.length / 2.5)) continue;
    for (const rule of rulesOf(typed, meant)) count(rule);
    for (let at = 0; at < meant.length; at++) {
      for (let length = 0; length <= 2 && at + length <= meant.length; length++) count(meant.slice(at, at + length));
    }
  }
  return {
    seen: [...counts].filter(([rule, times]) => rule.includes("\t") && times > 1).map(([rule]) => rule),
    rate: (meant, typed) =>
      ((counts.get(`${meant}\t${typed}`) ?? 0) + SMOOTHING * fingerRate(meant, typed)) /
      ((counts.get(meant) ?? 0) + SMOOTHING),
  };
}

/** Each edit of the pair, alone and with what stands beside it, up to two letters on each side of the rule. */
function rulesOf(typed: string, meant: string): Set<string> {
  const steps = align(typed, meant);
  const rules = new Set<string>();
  for (let at = 0; at < steps.length; at++) {
    for (const span of [steps.slice(at, at + 1), steps.slice(at, at + 2)]) {
      const [from, to] = [span.map((step) => step[1]).join(""), span.map((step) => step[0]).join("")];
      const fits = from.length <= 2 && to.length <= 2 && (from.length + to.length === 1 || (from && to));
      if (from !== to && fits) rules.add(`${from}\t${to}`);
    }
  }
  return rules;
}

/** The steps of a shortest way from what was meant to what was typed. */
function align(typed: string, meant: string): Pair[] {
  if (typed[0] === meant[0]) return typed ? [[typed[0], meant[0]], ...align(typed.slice(1), meant.slice(1))] : [];
  const steps: Pair[] = [
    [typed.slice(0, 1), meant.slice(0, 1)],
    [typed.slice(0, 1), ""],
    ["", meant.slice(0, 1)],
  ];
  if (typed[0] === meant[1] && typed[1] === meant[0]) steps.unshift([typed.slice(0, 2), meant.slice(0, 2)]);
  const distance = editDistance(typed, meant);
  const rest = ([a, b]: Pair): Pair => [typed.slice(a.length), meant.slice(b.length)];
  const step = steps.find((each) => editDistance(...rest(each)) < distance)!;
  return [step, ...align(...rest(step))];
}

function* fingerRules(): Iterable<string> {
  for (const a of LETTERS) {
    yield* [`${a}\t`, `\t${a}`, `${a}\t${a}${a}`, `${a}${a}\t${a}`];
    for (const b of LETTERS.filter((letter) => letter !== a)) {
      yield* [`${a}\t${b}`, `${a}${b}\t${b}${a}`];
      if (areNeighbours(a, b)) yield* [`${a}\t${a}${b}`, `${a}\t${b}${a}`];
    }
  }
}

function fingerRate(meant: string, typed: string): number {
  const keyRate = (a: string, b: string): number => (areNeighbours(a, b) ? FINGER_RATES.nextKey : FINGER_RATES.anyKey);
  if (meant === "'" && !typed) return FINGER_RATES.apostrophe;
  if (!meant) return FINGER_RATES.anyKey;
  if (meant.length > typed.length && meant.includes(typed)) return FINGER_RATES.drop;
  if (typed === meant + meant) return FINGER_RATES.double;
  if (typed.length > meant.length && typed.includes(meant)) return keyRate(typed[0], typed[1]);
  if (typed === meant[1] + meant[0]) return FINGER_RATES.swap;
  if (typed.length !== meant.length) return 0;
  return [...meant].reduce((rate, letter, at) => (letter === typed[at] ? rate : rate * keyRate(letter, typed[at])), 1);
}

function areNeighbours(a: string, b: string): boolean {
  const [first, second] = [a, b].map((letter) => {
    const row = KEYBOARD.findIndex((keys) => keys.includes(letter));
    return { row, column: row < 0 ? NaN : KEYBOARD[row].indexOf(letter) + row * 0.4 };
  });
  return Math.abs(first.row - second.row) <= 1 && Math.abs(first.column - second.column) < 1.1;
}
