import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { printTable } from "../figures.js";
import { aspellOptions } from "./peers.js";
import type { Misspelled } from "./system.js";

const OPTIONS = { accepted: [] };
const ROUNDS = 11;

/** The same bare words for both, in turns. Neither keeps suggestions between words, and neither's start-up counts. */
export function suggestionTime(lexiconFolder: string, scratch: string, rows: Misspelled[]) {
  if (!existsSync(join(scratch, "medical.rws"))) return console.log("NOT MEASURED: suggestion time needs Aspell.\n");
  const sieve = new Speller(lexiconFolder);
  const aspell = (mode: string, input: string) =>
    execFileSync("aspell", [...aspellOptions(scratch), mode], { input, encoding: "utf8", maxBuffer: Infinity });
  const flagged = new Set(aspell("list", rows.map(({ wrong }) => wrong).join("\n")).split("\n"));
  const words = [...flagged].filter((word) => sieve.check(word, OPTIONS).length === 1);
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const speller = new Speller(lexiconFolder);
    ours.push(time(() => words.forEach((word) => speller.advise(word, speller.check(word, OPTIONS)[0], OPTIONS))));
    theirs.push(time(() => aspell("-a", words.map((word) => `^${word}\n`).join(""))) - time(() => aspell("-a", "")));
  }
  const cold = ours[0] / words.length;
  const [us, them] = [ours, theirs].map((times) => times.sort((a, b) => a - b)[ROUNDS >> 1] / words.length);
  printTable(
    `Suggestions for a misspelling, over ${words.length} words; the median of ${ROUNDS} rounds`,
    ["Ossicle, ms", "Aspell, ms", "times as fast", "Ossicle's first round, ms"],
    [[us.toFixed(2), them.toFixed(2), (them / us).toFixed(2), cold.toFixed(2)]],
  );
}

function time(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}
