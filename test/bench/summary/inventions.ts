import { EXTRACT_MODEL } from "../../../server/src/summary/candidate.js";
import type { Bench } from "./bench.js";
import { printTable } from "../figures.js";
import { withPython } from "../python-peer.js";
import { type Example, QUESTION_SETS, readConclusions, readQuestions } from "./sets.js";

/**
 * Counts invented drugs and numbers with a check that shares no code with the filter. It counts them in the raw
 * drafts too, which shows that it can find one.
 */
export async function inventionsSection(bench: Bench): Promise<void> {
  const sets: [string, Example[]][] = Object.keys(QUESTION_SETS).map((name) => [
    name,
    readQuestions(bench.options, name),
  ]);
  sets.push(["conclusions-dev", readConclusions(bench.options)]);

  await withPython("summary/inventions.py", async (ask) => {
    const rows = [];
    const suspects: string[] = [];
    for (const [name, examples] of sets) {
      const counts = { drafts: 0, inDrafts: 0, dropped: 0, fallbacks: 0, inCandidates: 0, inSummaries: 0 };
      for (const [row, written] of (await bench.write(examples)).entries()) {
        const { text, drafts } = written;
        const { candidates, dropped } = bench.choose(written);
        const inventedIn = (all: { text: string }[]) =>
          ask<string[][]>({ text, summaries: all.map((each) => each.text) });
        const [raw, offered] = [await inventedIn(drafts), await inventedIn(candidates)];
        counts.drafts += drafts.length;
        counts.inDrafts += raw.filter((found) => found.length > 0).length;
        counts.dropped += dropped.length;
        counts.fallbacks += Number(candidates[0].model === EXTRACT_MODEL);
        counts.inCandidates += offered.filter((found) => found.length > 0).length;
        counts.inSummaries += Number(offered[0].length > 0);
        if (offered.flat().length > 0)
          suspects.push(`${name} row ${row + 1}: ${[...new Set(offered.flat())].join(", ")}`);
      }
      rows.push([`${name}, ${examples.length}`, ...Object.values(counts)]);
    }
    printTable(
      "Invented drugs and numbers",
      ["texts", "drafts", "that invent", "dropped", "extracts chosen", "candidates that invent", "summaries that invent"],
      rows,
      suspects.length > 0 ? `Passed the filter: ${suspects.join("; ")}.` : undefined,
    );
  });
}
