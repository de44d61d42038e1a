import { sentencesIn, wordsOf } from "../../../server/src/summary/words.js";
import { mean, printTable, withInterval } from "../figures.js";
import { withPython } from "../python-peer.js";
import type { Bench } from "./bench.js";
import { readConclusions } from "./sets.js";
import { systemsOf } from "./systems.js";

/** An abstract's conclusions are its authors' own summary of the rest, and its first sentence is the baseline. */
export async function conclusionsSection(bench: Bench): Promise<void> {
  const examples = readConclusions(bench.options);
  const first = { name: "the first sentence", summaries: examples.map(({ text }) => sentencesIn(text)[0]) };
  const systems = [first, ...systemsOf(bench, await bench.write(examples))];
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
}
