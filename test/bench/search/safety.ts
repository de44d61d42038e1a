import { join } from "node:path";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { DosingPlace } from "../../../server/src/search/safety/dosing-place.js";
import { points, printTable } from "../figures.js";
import { readProse } from "../rows.js";
import type { SearchBench } from "../search.js";
import { queryOf, sentenceQueries } from "./queries.js";
import { RESULTS } from "./ranks.js";

/** How often the author's own word is one that search would withhold. */
export async function safetySection({ assistant, data, limit }: SearchBench): Promise<void> {
  const { lexicon } = new Speller(join(import.meta.dirname, "../../../dist/lexicon"));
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

  const queries = sentenceQueries(readProse(data, "pubmed-dev")).slice(0, Math.min(limit ?? Infinity, 600));
  let [notices, lost] = [0, 0];
  for (const cloze of queries) {
    const { results, notice } = await assistant.fill(queryOf(cloze), { top: RESULTS });
    const isWithheld = new DosingPlace(cloze.left, cloze.right, lexicon).partsOf(cloze.answer).length > 0;
    if (notice) notices++;
    if ((notice || isWithheld) && !results.some(({ text }) => text === cloze.answer)) lost++;
  }
  printTable(
    "PubMed queries that lose their answer",
    ["queries", "with a notice", "answer withheld, or missing under a notice"],
    [[queries.length, ...[notices, lost].map((count) => `${count} (${points(count / queries.length)}%)`)]],
    "The last is an upper bound: the models would not have found all of those answers.",
  );
}
