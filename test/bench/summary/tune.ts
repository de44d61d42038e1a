import type { Mode } from "../../../server/src/summary/candidate.js";
import { keepFaithful } from "../../../server/src/summary/choose.js";
import { CONSENSUS_WEIGHTS, type ConsensusWeights, rerankByConsensus } from "../../../server/src/summary/consensus.js";
import { rouge } from "../../../server/src/summary/rouge.js";
import type { Bench, Written } from "./bench.js";
import { mean, pairedGain, printTable } from "../figures.js";
import { readAbstracts, readQuestions } from "./sets.js";
import { rougeTriple } from "./systems.js";

/** Searches a small grid for the weights of `consensus` on questions. With a cache it runs no model. */
export async function tuneQuestionsSection(bench: Bench): Promise<void> {
  const written = await bench.write(readQuestions(bench.options, "liveqa-dev"), { correct: true });
  tune(bench, "liveqa-dev", written, "question");
}

/** The same on abstracts, and not on those that are reported. */
export async function tuneProseSection(bench: Bench): Promise<void> {
  const written = await bench.write(readAbstracts(bench.options, "tune"), { correct: true });
  tune(bench, "pubmed-dev from row 101", written, "prose");
}

const GRID: Partial<Record<keyof ConsensusWeights, number[]>> = {
  sharpness: [0, 2, 8],
  support: [0, 0.1, 0.3],
  centrality: [0, 0.3, 1, 2],
  length: [-0.1, 0, 0.1, 0.2],
};
const FOLDS = 5;
/** Where every draft has one vote and nothing else counts. */
const PLAIN_VOTE: ConsensusWeights = { sharpness: 0, support: 0, centrality: 0, length: 0, wellformedness: 0 };

function tune(bench: Bench, title: string, written: Written[], mode: Mode): void {
  const cases = written
    .filter((each) => each.mode === mode)
    .map((each) => ({ ...each, kept: keepFaithful(bench.lexicon, each.text, each.drafts, mode).kept }))
    .filter(({ kept }) => kept.length > 0);
  const references = cases.map(({ reference }) => reference);
  const worthOf = (summary: string, index: number): number => mean(Object.values(rouge(references[index], summary)));
  const outcomeOf = (weights: ConsensusWeights, pool: "kept" | "drafts" = "kept") => {
    const summaries = cases.map((each) => rerankByConsensus(each.text, each[pool], mode, weights)[0].text);
    return { weights, summaries, worth: summaries.map(worthOf) };
  };

  let settings = [CONSENSUS_WEIGHTS[mode]];
  for (const [name, values] of Object.entries(GRID)) {
    settings = settings.flatMap((weights) => values.map((value) => ({ ...weights, [name]: value })));
  }
  const outcomes = settings.map((weights) => outcomeOf(weights));
  const rankedOn = (isSeen: (index: number) => boolean) => {
    const worths = new Map(outcomes.map((each) => [each, mean(each.worth.filter((_, index) => isSeen(index)))]));
    return outcomes.toSorted((first, second) => worths.get(second)! - worths.get(first)!);
  };
  const foldWinners = Array.from({ length: FOLDS }, (_, fold) => rankedOn((index) => index % FOLDS !== fold)[0]);
  const oracle = cases.map(
    ({ kept }, index) => kept.toSorted((a, b) => worthOf(b.text, index) - worthOf(a.text, index))[0].text,
  );

  const shipped = outcomeOf(CONSENSUS_WEIGHTS[mode]);
  const best = rankedOn(() => true).slice(0, 5);
  const rows: [string, string[]][] = [
    [`shipped: ${JSON.stringify(shipped.weights)}`, shipped.summaries],
    ["shipped, without the filter", outcomeOf(shipped.weights, "drafts").summaries],
    ["a plain vote", outcomeOf(PLAIN_VOTE).summaries],
    ...best.map(({ weights, summaries }): [string, string[]] => [JSON.stringify(weights), summaries]),
    [
      `the grid's best, in ${FOLDS}-fold cross-validation`,
      cases.map((_, index) => foldWinners[index % FOLDS].summaries[index]),
    ],
    ["the best draft, knowing the reference", oracle],
  ];
  printTable(
    `Weights of consensus on ${title}: the ${cases.length} texts that keep a draft`,
    ["weights", "ROUGE-1 / 2 / L", "their mean, less the shipped weights'"],
    rows.map(([name, summaries]) => [
      name,
      rougeTriple(references, summaries),
      pairedGain(summaries.map(worthOf), shipped.worth),
    ]),
    "The rows of weights are fitted to these very texts. Change CONSENSUS_WEIGHTS only if the cross-validated row gains.",
  );
}
