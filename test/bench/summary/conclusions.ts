import { readLabelledAbstracts } from "../../../models/train/examples/conclusions.js";
import { withoutStatistics } from "../../../server/src/summary/prose/statistics.js";
import type { Thresholds } from "../../../server/src/summary/salience/left-out.js";
import { sentencesIn, wordsOf } from "../../../server/src/summary/words.js";
import { mean, points, printTable, tally, withInterval } from "../figures.js";
import { withPython } from "../python-peer.js";
import type { Bench, Written } from "./bench.js";
import { readConclusions } from "./sets.js";
import { carries, Shown } from "./shown.js";
import { systemsOf } from "./systems.js";

/** An abstract's conclusions are its authors' own summary of the rest, and its first sentence is the baseline. */
export async function conclusionsSection(bench: Bench): Promise<void> {
  const examples = readConclusions(bench.options);
  const first = { name: "the first sentence", summaries: examples.map(({ text }) => sentencesIn(text)[0]) };
  const written = await bench.write(examples);
  const systems = [first, ...systemsOf(bench, written)];
  await withPython("summary/stemmed_rouge.py", async (ask) => {
    const rows = [];
    for (const { name, summaries } of systems) {
      const scores = await ask<number[][]>(examples.map(({ reference }, index) => [reference, summaries[index]]));
      const columns = scores[0].map((_, column) => withInterval(scores.map((row) => row[column])));
      rows.push([name, ...columns, mean(summaries.map((summary) => wordsOf(summary).length)).toFixed(0)]);
    }
    printTable(
      `conclusions-dev: ${examples.length} abstracts of trials, against their conclusions`,
      ["system", "ROUGE-1", "ROUGE-2", "ROUGE-L", "mean words"],
      rows,
      "F1, stemmed, with 95% bootstrap intervals.",
    );
  });
  printPrimaryResults(bench, written);
}

export function showPrimaryResults(bench: Bench, written: Written[], thresholds?: Thresholds) {
  const labelled = readLabelledAbstracts(bench.options.data, "dev").slice(0, written.length);
  return labelled.flatMap(({ text, main }, index) => {
    const shown = new Shown(bench, written[index], bench.choose(written[index]), thresholds);
    const results = main.map((number) => withoutStatistics(sentencesIn(text)[number]));
    if (results.length === 0) return [];
    const isSummarized = results.some((result) => carries(shown.summary, result));
    return { isSummarized, isShown: results.some((result) => shown.shows(result)), quoted: shown.quotedShare };
  });
}

function printPrimaryResults(bench: Bench, written: Written[]): void {
  const outcomes = showPrimaryResults(bench, written);
  printTable(
    "The sentence with the primary result, by a model's labels",
    ["in the summary", "there or quoted", "text quoted"],
    [
      [
        tally(outcomes.map(({ isSummarized }) => isSummarized)),
        tally(outcomes.map(({ isShown }) => isShown)),
        `${points(mean(outcomes.map(({ quoted }) => quoted)))}%`,
      ],
    ],
  );
}
