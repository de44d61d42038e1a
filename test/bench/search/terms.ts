import { best } from "../../../server/src/search/fusion.js";
import { GapFiller } from "../../../server/src/search/gap-filler.js";
import { withProposals } from "../../../server/src/search/term-ranking.js";
import { mean, pairedGain, points, printTable } from "../figures.js";
import { readProse, readRows } from "../rows.js";
import type { SearchBench } from "../search.js";
import { builtLexicon, readWithModels } from "./model-readings.js";
import { sentenceQueries } from "./queries.js";
import { RESULTS } from "./ranks.js";

/** What the terms' proposals add to the models' own words, before any is withheld or respelt. */
export async function termsSection(bench: SearchBench): Promise<void> {
  const gaps = readRows<{ query: string; answers: string[] }>(bench.data, "written/clinical-gaps-dev.jsonl")
    .slice(0, bench.limit)
    .map(({ query, answers }) => ({ left: query.split("*")[0], right: query.split("*")[1], answers }));
  const sets = {
    "clinical-gaps-dev (model-written)": await readGaps(bench, "clinical-gaps", gaps),
    "PubMed sentences": await pubmedReadings(bench),
  };
  const rows = Object.entries(sets).map(([name, readings]) => {
    const [own, joined] = [false, true].map((withTerms) =>
      readings.map(({ answers, words, proposals }) =>
        rankOf(withProposals(new Map(words), withTerms ? proposals : []), answers),
      ),
    );
    const both = (measure: (rank: number) => number) =>
      [own, joined].map((ranks) => points(mean(ranks.map((rank) => (rank > 0 ? measure(rank) : 0))))).join(" → ");
    const [before, after] = [own, joined].map((ranks) => ranks.map((rank) => (rank > 0 ? 1 / rank : 0)));
    const among = (count: number) => both((rank) => Number(rank <= count));
    return [name, readings.length, among(1), among(5), both((rank) => 1 / rank), pairedGain(after, before)];
  });
  printTable(
    "Without terms and with them, in points",
    ["set", "queries", "first", "among five", "MRR", "its gain (95% interval)"],
    rows,
  );
}

export function pubmedReadings(bench: SearchBench) {
  const queries = sentenceQueries(readProse(bench.data, "pubmed-dev")).slice(0, Math.min(bench.limit ?? Infinity, 500));
  return readGaps(
    bench,
    "pubmed",
    queries.map(({ left, right, answer }) => ({ left, right, answers: [answer] })),
  );
}

/** From 1, or 0 where no answer is among the results. */
export function rankOf(found: Map<string, number>, answers: string[]): number {
  return 1 + best(found, RESULTS).findIndex(([word]) => answers.includes(word));
}

function readGaps(bench: SearchBench, name: string, gaps: { left: string; right: string; answers: string[] }[]) {
  return readWithModels(bench, name, async (models) => {
    const filler = new GapFiller(models, builtLexicon());
    const readings = [];
    for (const gap of gaps) {
      const { words, proposals } = await filler.readGap({ left: ` ${gap.left}`, right: `${gap.right} `, words: 1 });
      readings.push({ ...gap, words: [...words], proposals });
    }
    return readings;
  });
}
