import { RERANKERS } from "../../../server/src/summary/choose.js";
import { rouge } from "../../../server/src/summary/rouge.js";
import type { Bench, Written } from "./bench.js";
import { mean, pairedGain, points, printTable, withInterval } from "../figures.js";
import { withPython } from "../python-peer.js";

/** One row of a table: a way of summarizing, and its summary of each text. */
export interface System {
  name: string;
  summaries: string[];
}

/** Each model's best beam as it was written, then each reranker behind the filter, as in the product. */
export function systemsOf(bench: Bench, written: Written[], suffix = ""): System[] {
  const alone = bench.specs.map(({ name }) => ({
    name: `${name} alone${suffix}`,
    summaries: written.map(({ drafts }) => drafts.find(({ model }) => model === name)?.text ?? ""),
  }));
  const reranked = RERANKERS.map((reranker) => ({
    name: reranker + suffix,
    summaries: written.map((each) => bench.choose(each, reranker).summary),
  }));
  return [...alone, ...reranked];
}

export async function printScores(
  title: string,
  references: string[],
  systems: System[],
  baseline: System,
): Promise<void> {
  const bert = await withPython("summary/bertscore.py", (ask) =>
    ask<{ scorer: string; f1: number[][] }>({ references, systems: systems.map(({ summaries }) => summaries) }),
  );
  const scoresOf = ({ summaries }: System) => summaries.map((summary, index) => rouge(references[index], summary));
  const baselineL = scoresOf(baseline).map(({ rougeL }) => rougeL);

  const rows = systems.map((system, index) => {
    const scores = scoresOf(system);
    const [one, two, longest] = METRICS.map((metric) => scores.map((score) => score[metric]));
    const gain = system === baseline ? "" : pairedGain(longest, baselineL);
    const bertScore = bert ? withInterval(bert.f1[index]) : "not measured";
    return [system.name, withInterval(one), withInterval(two), withInterval(longest), gain, bertScore];
  });
  printTable(
    title,
    ["system", "ROUGE-1", "ROUGE-2", "ROUGE-L", `ROUGE-L less that of ${baseline.name}`, "BERTScore"],
    rows,
    `F1, unstemmed, with 95% bootstrap intervals.${bert ? ` BERTScore: ${bert.scorer}.` : ""}`,
  );
}

export function rougeTriple(references: string[], summaries: string[]): string {
  const scores = summaries.map((summary, index) => rouge(references[index], summary));
  return METRICS.map((metric) => points(mean(scores.map((score) => score[metric])))).join(" / ");
}

const METRICS = ["rouge1", "rouge2", "rougeL"] as const;
