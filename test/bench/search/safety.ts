import { best } from "../../../server/src/search/fusion.js";
import { GapFiller } from "../../../server/src/search/gap-filler.js";
import { DosingPlace } from "../../../server/src/search/safety/dosing-place.js";
import { withhold } from "../../../server/src/search/safety/withholding.js";
import { points, printTable } from "../figures.js";
import { readProse } from "../rows.js";
import type { SearchBench } from "../search.js";
import { sentenceQueries } from "./queries.js";
import { builtLexicon, readWithModels } from "./model-readings.js";
import { RESULTS } from "./ranks.js";

/** How often the author's own word is one that search would withhold. */
export async function safetySection(bench: SearchBench): Promise<void> {
  const { data, limit } = bench;
  const lexicon = builtLexicon();
  const parts = ["drug", "dose", "unit", "route", "frequency"];
  const rows = ["pubmed-dev", "clinical-notes-dev"].map((set) => {
    const queries = sentenceQueries(readProse(data, set)).slice(0, limit ?? 20_000);
    const withheld = queries.flatMap(({ before, left, right, after, answer }) =>
      new DosingPlace(`${before} ${left}`, `${right} ${after}`, lexicon).partsOf(answer).slice(0, 1),
    );
    const share = ({ length }: unknown[]) => `${((100 * length) / queries.length).toFixed(2)}%`;
    return [
      set,
      queries.length,
      share(withheld),
      ...parts.map((name) => share(withheld.filter(({ part }) => part === name))),
    ];
  });
  printTable("Sentence queries whose answer is withheld", ["set", "queries", "withheld", ...parts], rows);

  const queries = sentenceQueries(readProse(data, "pubmed-dev")).slice(0, Math.min(limit ?? Infinity, 500));
  // No other query can lose its answer.
  const atRisk = queries.filter(
    ({ left, right, answer }) => new DosingPlace(left, right, lexicon).partsOf(answer).length > 0,
  );
  const lost = await readWithModels({ ...bench, cache: undefined }, "", async (models) => {
    let count = 0;
    for (const { left, right, answer } of atRisk) {
      const found = await new GapFiller(models, lexicon).anyWords({ left: ` ${left}`, right: `${right} `, words: 1 });
      const { kept } = withhold(found, new DosingPlace(left, right, lexicon));
      if (best(found, RESULTS).some(([word]) => word === answer) && !kept.has(answer)) count++;
    }
    return count;
  });
  printTable(
    "PubMed queries that lose their answer",
    ["queries", `answer among the first ${RESULTS}, but for the withholding`],
    [[queries.length, `${lost} (${points(lost / queries.length)}%)`]],
  );
}
