import type { SummaryResult } from "../server/src/assistant.js";
import { contentStems } from "../server/src/summary/words.js";

/** The best few that say different things, best first. A near twin only lends its model's name to the better one. */
export function distinctCandidates(candidates: SummaryResult["candidates"]): DistinctCandidate[] {
  const rows: (DistinctCandidate & { stems: Set<string> })[] = [];
  for (const [index, { text, reason, model }] of candidates.entries()) {
    const stems = new Set(contentStems(text));
    const twin = rows.find((row) => areTwins(row.stems, stems));
    if (!twin) rows.push({ index, text, reason, models: [model], stems });
    else if (!twin.models.includes(model)) twin.models.push(model);
  }
  return rows.slice(0, MOST_SHOWN);
}

export interface DistinctCandidate {
  /** Its place among the result's candidates. */
  index: number;
  text: string;
  reason: string;
  models: string[];
}

/** The summary and three others. */
const MOST_SHOWN = 4;

/** Twins share at least two thirds of the content words that either has. */
function areTwins(first: Set<string>, second: Set<string>): boolean {
  const shared = [...first].filter((stem) => second.has(stem)).length;
  return 3 * shared >= 2 * (first.size + second.size - shared);
}
