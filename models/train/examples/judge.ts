/** Prints the graded drafts that the judge and the summarizers learn from, as JSON Lines: `tsx judge.ts DATA SET...`. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { applyFixes, Assistant } from "../../../server/src/assistant.js";
import { withoutStatistics } from "../../../server/src/summary/prose/statistics.js";
import { collapseSpace, sentencesIn } from "../../../server/src/summary/words.js";
import { type GradedDrafts, meanRouge, readGradedDrafts } from "./graded-drafts.js";
import { readMarks } from "./marks.js";
import { readLabels } from "./rows.js";

interface Findings {
  marked: string;
  summary: string;
  true: string;
  false: { draft: string }[];
}

const WORTH_OF_WEAK = 0.5;

const [data, ...sets] = process.argv.slice(2);
const twins = readGradedDrafts(data, "written-twins");
const isAbstract = ({ set }: GradedDrafts): boolean => set === "conclusions-train";
const readFaults = (name: string): GradedDrafts[] =>
  readGradedDrafts(data, name).map((each) => ({ ...each, text: withoutStatistics(each.text) }));
const SETS: Record<string, () => GradedDrafts[]> = {
  drafts: () => readGradedDrafts(data, "judged-drafts-train"),
  forum: () => readGradedDrafts(data, "judged-drafts-forum"),
  retuned: () => readGradedDrafts(data, "judged-drafts-retuned"),
  twins: () => twins.filter((each) => !isAbstract(each)),
  // Each false draft is one sentence, so the true ones must not give themselves away by having two.
  abstracts: () =>
    twins
      .filter(isAbstract)
      .map((each) => ({ ...each, text: withoutStatistics(each.text), apt: each.apt.flatMap(sentencesIn) })),
  faults: () => readFaults("written-faults"),
  "more-faults": () => readFaults("written-more-faults"),
  findings: () =>
    readLabels<Findings>("written-findings").map((row) => ({
      set: "written-findings",
      text: withoutStatistics(readMarks(row.marked).text),
      references: [],
      apt: [row.true, row.summary, sentencesIn(row.summary)[0]],
      false: row.false.map(({ draft }) => draft),
    })),
};

// The judge reads a text as the summarizers do, once the corrector has been over it.
const home = mkdtempSync(join(tmpdir(), "ossicle-judge-"));
const assistant = new Assistant({ root: fileURLToPath(new URL("../../..", import.meta.url)), home });
for (const { set, text, references, apt, weak = [], false: untrue } of sets.flatMap((name) => SETS[name]())) {
  const corrected = applyFixes(text, await assistant.open(text, "plaintext").fixes());
  const drafts = Object.fromEntries([
    ...apt.map((draft) => [draft, [1, 1]]),
    ...weak.map((draft) => [draft, [1, 0]]),
    ...untrue.map((draft) => [draft, [0, 0]]),
  ]);
  // A message to a clinic teaches a summarizer what is false, but its own adapter has the wording.
  const isToAClinic = set === "written-messages" || set === "written-requests";
  const models = isToAClinic ? [] : references;
  const worths = Object.fromEntries([
    ...apt.map((draft) => [draft, 1 + meanRouge(draft, models)]),
    ...(isToAClinic ? [] : weak).map((draft) => [draft, WORTH_OF_WEAK + meanRouge(draft, models)]),
    ...untrue.map((draft) => [draft, 0]),
  ]);
  console.log(JSON.stringify({ text: collapseSpace(corrected), drafts, worths, references: models }));
}
assistant.dispose();
rmSync(home, { recursive: true });
