import { fileURLToPath } from "node:url";
import { readMarks } from "../../../models/train/examples/marks.js";
import { readLabels } from "../../../models/train/examples/rows.js";
import type { Mode } from "../../../server/src/summary/candidate.js";
import { FaithfulnessCheck } from "../../../server/src/summary/faithfulness/check.js";
import { groundingIn } from "../../../server/src/summary/features.js";
import type { SummaryLexicon } from "../../../server/src/summary/words.js";
import { points, printTable } from "../figures.js";
import { readRows } from "../rows.js";
import type { Bench, BenchOptions } from "./bench.js";
import { corrupt, type Fault, FAULTS } from "./corruptions.js";
import { type Example, readConclusions, readEnquiries, readMessages, readQuestions, readWrittenProse } from "./sets.js";

/** How many false drafts the filter drops, and how many true ones. It needs no model. */
export async function relationsSection({ options, lexicon }: Bench): Promise<void> {
  const halves = Object.entries({ dev: devSets(options), training: trainingSets(options) }).map(([half, sets]) => {
    const judged = sets.map((set) => judge(set, lexicon));
    return {
      half,
      sets: judged,
      byRule: judged.flatMap((set) => set.byRule),
      written: judged.flatMap((set) => set.written),
    };
  });

  const columns = halves.flatMap(({ half, byRule, written }) => [
    { name: `${half}, by rule`, verdicts: byRule },
    { name: `${half}, written`, verdicts: written },
  ]);
  const rowOf = (name: string, faults: readonly Fault[], outcome: Outcome = "isDropped"): string[] => [
    name,
    ...columns.map(({ verdicts }) =>
      tally(
        verdicts.filter(({ fault }) => faults.includes(fault!)),
        outcome,
      ),
    ),
  ];
  printTable(
    "False drafts dropped",
    ["fault", ...columns.map(({ name }) => name)],
    [
      ...FAULTS.map((fault) => rowOf(fault, [fault])),
      rowOf("all", FAULTS),
      rowOf("all, dropped or not grounded", FAULTS, "isPassedOver"),
    ],
    "The filter was fitted to the training sets.",
  );

  const trueRows = halves.flatMap(({ half, sets }) => [
    ...sets.filter(({ truths }) => truths.length > 0).map(({ name, truths }) => [name, truths] as const),
    [`all of ${half}`, sets.flatMap(({ truths }) => truths)] as const,
  ]);
  printTable(
    "True summaries dropped",
    ["set", "by any check", "for a relation or a negation"],
    trueRows.map(([name, truths]) => [name, tally(truths, "isDropped"), tally(truths, "isForRelation")]),
    "A reference counts as true even where it adds a drug's name or a number, which the filter allows no model.",
  );
}

interface TextSet {
  name: string;
  mode: Mode;
  examples: { text: string; reference?: string }[];
}

interface Verdict {
  fault?: Fault;
  isDropped: boolean;
  isForRelation: boolean;
  /** Dropped, or else ranked below every grounded draft. */
  isPassedOver: boolean;
}

type Outcome = Exclude<keyof Verdict, "fault">;

/** Model-written drafts for some texts of the written sets. One with no fault is true. */
const WRITTEN_DRAFTS = readRows<{ set: string; row: number; fault?: Fault; draft: string }>(
  fileURLToPath(new URL(".", import.meta.url)),
  "written-drafts.jsonl",
);

function judge({ name, mode, examples }: TextSet, lexicon: SummaryLexicon) {
  const [truths, byRule, written]: Verdict[][] = [[], [], []];
  examples.forEach(({ text, reference }, index) => {
    const drafts = WRITTEN_DRAFTS.filter(({ set, row }) => set === name && row === index);
    if (!reference && drafts.length === 0) return;
    const check = new FaithfulnessCheck(lexicon, text);
    const isGrounded = groundingIn(text, mode);
    const verdictOn = ({ draft, fault }: { draft: string; fault?: Fault }): Verdict => {
      const isDropped = check.faultOf(draft, mode) !== undefined;
      return {
        fault,
        isDropped,
        isForRelation: isDropped && !check.inventionIn(draft),
        isPassedOver: isDropped || !isGrounded(draft),
      };
    };
    for (const draft of drafts) (draft.fault ? written : truths).push(verdictOn(draft));
    if (!reference) return;
    const truth = verdictOn({ draft: reference });
    truths.push(truth);
    // What is made from a summary that is dropped anyway would be dropped for no merit of the filter's.
    if (!truth.isDropped) byRule.push(...corrupt({ text, reference }, mode, lexicon).map(verdictOn));
  });
  return { name, truths, byRule, written };
}

function devSets(options: BenchOptions): TextSet[] {
  return [
    { name: "prose-dev", mode: "prose", examples: readWrittenProse(options) },
    { name: "conclusions-dev", mode: "prose", examples: readConclusions(options) },
    { name: "messages-dev", mode: "question", examples: readMessages(options) },
    { name: "liveqa-dev", mode: "question", examples: readQuestions(options, "liveqa-dev") },
    { name: "mediqa-validation", mode: "question", examples: readQuestions(options, "mediqa-validation") },
  ];
}

function trainingSets(options: BenchOptions): TextSet[] {
  const labelled = (name: string): Example[] =>
    readLabels<{ marked?: string; question: string; summary: string }>(name)
      .slice(0, options.limit)
      .map(({ marked, question, summary }) => ({
        text: marked ? readMarks(marked).text : question,
        reference: summary,
      }));
  const enquiries = readEnquiries(options).map(({ text, references }) => ({ text, reference: references[0] }));
  return [
    { name: "written-prose", mode: "prose", examples: labelled("written-prose") },
    { name: "written-messages", mode: "question", examples: labelled("written-messages") },
    { name: "written-questions", mode: "question", examples: labelled("written-questions") },
    { name: "written-enquiries", mode: "question", examples: enquiries },
    { name: "meqsum", mode: "question", examples: readQuestions(options, "meqsum") },
  ];
}

function tally(verdicts: Verdict[], outcome: Outcome): string {
  const count = verdicts.filter((verdict) => verdict[outcome]).length;
  return verdicts.length === 0 ? "" : `${points(count / verdicts.length)}% (${count} of ${verdicts.length})`;
}
