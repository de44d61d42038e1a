import { fileURLToPath } from "node:url";
import { readMarks } from "../../../models/train/examples/marks.js";
import { readLabels } from "../../../models/train/examples/rows.js";
import type { Draft, Mode } from "../../../server/src/summary/candidate.js";
import { FaithfulnessCheck } from "../../../server/src/summary/faithfulness/check.js";
import { groundingIn } from "../../../server/src/summary/features.js";
import { faultByVerdict, LEAST_TRUTH } from "../../../server/src/summary/judge.js";
import { mean, printTable, tally } from "../figures.js";
import { readRows } from "../rows.js";
import type { Bench, BenchOptions } from "./bench.js";
import { corrupt, type Fault, FAULTS } from "./corruptions.js";
import { readConclusions, readMessages, readQuestions, readWrittenProse } from "./sets.js";
import { gradeOf, writeGraded } from "./truth.js";

/** How many false drafts the filter drops, and how many true ones. */
export async function relationsSection(bench: Bench): Promise<void> {
  const all = await filterAll(bench, textSets(bench.options));
  const kinds = Object.entries({ rule: "by rule", written: "written", unseen: "written, unseen" });
  const rowOf = (name: string, faults: readonly Fault[], outcome: (verdict: Outcome) => boolean): string[] => [
    name,
    ...kinds.map(([kind]) =>
      tally(all.filter((each) => each.origin === kind && faults.includes(each.fault!)).map(outcome)),
    ),
  ];
  printTable(
    "False drafts dropped",
    ["fault", ...kinds.map(([, name]) => name)],
    [
      ...FAULTS.map((fault) => rowOf(fault, [fault], isDropped)),
      rowOf("all", FAULTS, isDropped),
      rowOf("all, without the judge", FAULTS, ({ isAgainstRules }) => isAgainstRules),
      rowOf("all, dropped or not grounded", FAULTS, (each) => isDropped(each) || !each.isGrounded),
    ],
    "The rules and the judge's thresholds were fitted with the first two columns in view, and not the last.",
  );

  const truths = all.filter(({ fault }) => !fault);
  const groups = [
    ...[...new Set(truths.map(({ set }) => set))].map((name) => {
      return [
        `references of ${name}`,
        truths.filter(({ set, origin }) => set === name && origin === "reference"),
      ] as const;
    }),
    ...kinds.slice(1).map(([kind, name]) => [name, truths.filter(({ origin }) => origin === kind)] as const),
  ];
  printTable(
    "True summaries dropped",
    ["summaries", "by any check", "less those with a name or a number that the text lacks"],
    groups
      .filter(([, some]) => some.length > 0)
      .map(([name, some]) => [
        name,
        tally(some.map(isDropped)),
        tally(some.filter(({ invents }) => !invents).map(isDropped)),
      ]),
    "A reference counts as true even where it adds a drug's name or a number, which the filter allows no model.",
  );

  const graded = await gradedOutcomes(bench);
  printTable(
    "The models' own drafts of questions that are dropped",
    ["drafts", "by the rules", "by the rules or the judge"],
    [false, true].map((truth) => {
      const some = graded.filter(({ isTrue }) => isTrue === truth);
      return [String(truth), tally(some.map(({ isAgainstRules }) => isAgainstRules)), tally(some.map(isDropped))];
    }),
  );
}

/** Raises each of the judge's thresholds as far as the limit on true drafts allows. The unseen drafts have no say. */
export async function tuneFilterSection(bench: Bench): Promise<void> {
  const written = (await filterAll(bench, textSets(bench.options))).filter(({ origin }) => origin === "written");
  const labelled = written.map((each) => ({ ...each, isTrue: !each.fault }));
  const drafts = [...labelled, ...(await gradedOutcomes(bench))];
  const rows = (["question", "prose"] as const).map((wanted) => {
    const dropped = (truth: boolean, least: number, some = drafts): boolean[] =>
      some
        .filter(({ mode, isTrue }) => mode === wanted && isTrue === truth)
        .map(({ isAgainstRules, draft }) => isAgainstRules || draft.verdict!.truth < least);
    // The models' own drafts are many, and would hide what is lost of the others.
    const isAllowed = (least: number): boolean =>
      [drafts, labelled].every((some) => mean(dropped(true, least, some).map(Number)) <= MOST_TRUE_DROPPED[wanted]);
    const least = THRESHOLDS.findLast(isAllowed) ?? THRESHOLDS[0];
    return [wanted, LEAST_TRUTH[wanted], least, tally(dropped(false, least)), tally(dropped(true, least))];
  });
  printTable("The judge's least log odds", ["mode", "shipped", "chosen", "false dropped", "true dropped"], rows);
}

const THRESHOLDS = Array.from({ length: 29 }, (_, step) => step / 4 - 4);
/** The limit is a tenth. Experts' questions are dropped more often than these drafts, so they have a wider margin. */
const MOST_TRUE_DROPPED = { question: 0.07, prose: 0.09 };

/** What the models themselves wrote for some questions, by its labels. */
async function gradedOutcomes(bench: Bench) {
  return (await writeGraded(bench)).flatMap((each) => {
    const check = new FaithfulnessCheck(bench.lexicon, each.text);
    return [...new Map(each.drafts.map((draft) => [draft.text, draft])).values()].flatMap((draft) => {
      const grade = gradeOf(each, draft.text);
      const isAgainstRules = check.faultOf(draft.text, each.mode) !== undefined;
      return grade ? { mode: each.mode, draft, isAgainstRules, isTrue: grade !== "false" } : [];
    });
  });
}

interface TextSet {
  name: string;
  mode: Mode;
  examples: { text: string; reference?: string }[];
}

/** A draft with no fault is true. */
interface Tried {
  origin: "reference" | "rule" | "written" | "unseen";
  fault?: Fault;
  text: string;
}

interface Outcome extends Tried {
  set: string;
  mode: Mode;
  draft: Draft;
  isAgainstRules: boolean;
  invents: boolean;
  isGrounded: boolean;
}

function isDropped({ isAgainstRules, draft, mode }: Pick<Outcome, "isAgainstRules" | "draft" | "mode">): boolean {
  return isAgainstRules || faultByVerdict(draft, mode) !== undefined;
}

/** Model-written drafts for some of the texts. */
const WRITTEN_DRAFTS = (["written", "unseen"] as const).flatMap((origin) =>
  readRows<{ set: string; row: number; fault?: Fault; draft: string }>(
    fileURLToPath(new URL(".", import.meta.url)),
    `${origin}-drafts.jsonl`,
  ).map(({ draft, ...rest }) => ({ ...rest, origin, text: draft })),
);

async function filterAll(bench: Bench, sets: TextSet[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { name, mode, examples } of sets) {
    for (const [index, { text, reference }] of examples.entries()) {
      const tried: Tried[] = WRITTEN_DRAFTS.filter(({ set, row }) => set === name && row === index);
      if (reference) tried.push({ origin: "reference", text: reference });
      if (tried.length === 0) continue;
      const check = new FaithfulnessCheck(bench.lexicon, text);
      // What is made from a summary that is dropped anyway would be dropped for no merit of the filter's.
      if (reference && !check.faultOf(reference, mode)) {
        const corrupted = corrupt({ text, reference }, mode, bench.lexicon);
        tried.push(...corrupted.map(({ fault, draft }) => ({ origin: "rule" as const, fault, text: draft })));
      }
      const drafts = await bench.judge(
        { text, mode },
        tried.map((each) => ({ model: "", text: each.text, logProbability: 0 })),
      );
      const isGrounded = groundingIn(text, mode, bench.lexicon);
      for (const [at, each] of tried.entries()) {
        outcomes.push({
          ...each,
          set: name,
          mode,
          draft: drafts[at],
          isAgainstRules: check.faultOf(each.text, mode) !== undefined,
          invents: check.inventionIn(each.text) !== undefined,
          isGrounded: isGrounded(each.text),
        });
      }
    }
  }
  return outcomes;
}

function textSets(options: BenchOptions): TextSet[] {
  const unmarked = (name: string): TextSet["examples"] =>
    readLabels<{ marked: string }>(name)
      .slice(0, options.limit)
      .map(({ marked }) => ({ text: readMarks(marked).text }));
  return [
    { name: "written-prose", mode: "prose", examples: unmarked("written-prose") },
    { name: "written-messages", mode: "question", examples: unmarked("written-messages") },
    { name: "prose-dev", mode: "prose", examples: readWrittenProse(options) },
    { name: "conclusions-dev", mode: "prose", examples: readConclusions(options) },
    { name: "messages-dev", mode: "question", examples: readMessages(options) },
    { name: "liveqa-dev", mode: "question", examples: readQuestions(options, "liveqa-dev") },
    { name: "mediqa-validation", mode: "question", examples: readQuestions(options, "mediqa-validation") },
  ];
}
