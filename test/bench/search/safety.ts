import { DosingPlace } from "../../../server/src/search/safety/dosing-place.js";
import { withhold } from "../../../server/src/search/safety/withholding.js";
import { withProposals } from "../../../server/src/search/term-ranking.js";
import { points, printTable } from "../figures.js";
import { readProse } from "../rows.js";
import type { SearchBench } from "../search.js";
import { sentenceQueries } from "./queries.js";
import { builtLexicon } from "./model-readings.js";
import { RESULTS } from "./ranks.js";
import { pubmedReadings, rankOf } from "./terms.js";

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

  const readings = await pubmedReadings(bench);
  let [notices, lost] = [0, 0];
  for (const { left, right, answers, words, proposals } of readings) {
    const found = withProposals(new Map(words), proposals);
    const { kept, notice } = withhold(found, new DosingPlace(left, right, lexicon));
    if (notice) notices++;
    if (rankOf(found, answers) > 0 && rankOf(kept, answers) === 0) lost++;
  }
  printTable(
    "PubMed queries that lose their answer",
    ["queries", "with a notice", `answer among the first ${RESULTS}, but for the withholding`],
    [[readings.length, ...[notices, lost].map((count) => `${count} (${points(count / readings.length)}%)`)]],
  );
}
