import { sentencesIn } from "../../../server/src/summary/words.js";
import type { Bench } from "./bench.js";
import { readAbstracts } from "./sets.js";
import { printScores, systemsOf } from "./systems.js";

/** An abstract's last sentence is its authors' own summary of the rest, and its first is the baseline to beat. */
export async function abstractsSection(bench: Bench): Promise<void> {
  const examples = readAbstracts(bench.options, "report");
  const first = { name: "the first sentence", summaries: examples.map(({ text }) => sentencesIn(text)[0]) };
  await printScores(
    `pubmed-dev: ${examples.length} abstracts less their last sentence, against that sentence`,
    examples.map(({ reference }) => reference),
    [first, ...systemsOf(bench, await bench.write(examples, { correct: true }))],
    first,
  );
}
