import { writeFileSync } from "node:fs";
import { type GradedDrafts, readGradedDrafts } from "../../../models/train/examples/graded-drafts.js";
import { logistic } from "../../../server/src/logistic.js";
import { EXTRACT_MODEL } from "../../../server/src/summary/candidate.js";
import { chooseSummary, keepFaithful } from "../../../server/src/summary/choose.js";
import { isToAClinic } from "../../../server/src/summary/clinic-message.js";
import { chanceFrom, type Signs, signsOfTruth } from "../../../server/src/summary/faithfulness/truth-chance.js";
import { mean, printTable, tally } from "../figures.js";
import type { Bench, Written } from "./bench.js";

/** How often the summary of a question is false, by a model's labels of every draft that was written for it. */
export async function truthSection(bench: Bench): Promise<void> {
  const [written, real] = [await writeGraded(bench), await writeGraded(bench, "judged-drafts-real")];
  const groups = {
    "written general questions": written.filter(({ text }) => !isToAClinic(text)),
    "written messages to a clinic": written.filter(({ text }) => isToAClinic(text)),
    "real questions": real,
  };
  const rows = Object.entries(groups).flatMap(([name, questions]) =>
    [false, true].map((isJudged) => {
      const outcomes = questions
        .map((each) => {
          const drafts = isJudged ? each.drafts : each.drafts.map((draft) => ({ ...draft, verdict: undefined }));
          const choice = chooseSummary(bench.lexicon, each.text, drafts, "question", "consensus", each.words);
          const isOwn = choice.candidates[0].model === EXTRACT_MODEL;
          return { isOwn, grade: isOwn ? "own" : gradeOf(each, choice.summary), isDoubted: !isOwn && !!choice.notice };
        })
        .filter(({ grade }) => grade !== undefined);
      return [
        `${name}, ${isJudged ? "with" : "without"} the judge`,
        tally(outcomes.map(({ grade }) => grade === "false")),
        tally(outcomes.map(({ grade, isDoubted }) => grade === "false" && !isDoubted)),
        tally(outcomes.map(({ isDoubted }) => isDoubted)),
        tally(outcomes.map(({ isOwn }) => isOwn)),
      ];
    }),
  );
  printTable(
    `Summaries of ${written.length + real.length} questions that no summarizer and no judge was trained on`,
    ["questions", "false", "false, with no notice", "with a notice of doubt", "the text's own words"],
    rows,
    "Nothing is fitted to the real ones. A summary that has no label, as where another processor rounds its own way, is not counted.",
  );
}

/** Writes the weights that give a draft its chance of being true. */
export async function tuneTruthSection(bench: Bench): Promise<void> {
  const questions = (await writeGraded(bench)).map((each) => {
    const { kept } = keepFaithful(bench.lexicon, each.text, each.drafts, "question");
    return signsOfTruth(each.text, kept).flatMap((signs, index) => {
      const grade = gradeOf(each, kept[index].text);
      return grade ? { signs, isTrue: grade !== "false" } : [];
    });
  });
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    fit(questions.filter((_, at) => at % FOLDS !== fold).flat()),
  );
  const tops = questions.flatMap((drafts, at) => {
    const chances = drafts.map(({ signs, isTrue }) => ({ chance: chanceFrom(signs, folds[at % FOLDS]), isTrue }));
    return chances.sort((first, second) => second.chance - first.chance).slice(0, 1);
  });
  const faultsOf = (least: number, reach: boolean): boolean[] =>
    tops.flatMap(({ chance, isTrue }) => (chance >= least === reach ? !isTrue : []));
  const shareOf = (least: number): number => mean(faultsOf(least, true).map(Number));
  const chosen = {
    ofMessageToClinic: TRIED_LEVELS.find((least) => shareOf(least) <= FALSE_SHARES.toAClinic),
    unremarked: TRIED_LEVELS.find((least) => shareOf(least) <= FALSE_SHARES.unremarked),
  };
  printTable(
    `The likeliest draft of each question, in ${FOLDS}-fold cross-validation`,
    ["least chance", "reach it", "false among those", "false among the rest"],
    TRIED_LEVELS.map((least) => [
      least,
      tally(tops.map(({ chance }) => chance >= least)),
      tally(faultsOf(least, true)),
      tally(faultsOf(least, false)),
    ]),
    `Chosen: ${JSON.stringify(chosen)}`,
  );
  const rounded = Object.entries(fit(questions.flat())).map(([name, weight]) => [name, Number(weight.toFixed(2))]);
  writeFileSync(
    new URL("../../../server/src/summary/faithfulness/truth-weights.json", import.meta.url),
    `${JSON.stringify(Object.fromEntries(rounded), undefined, 2)}\n`,
  );
}

export async function writeGraded(bench: Bench, labels = "judged-drafts-dev"): Promise<Written<GradedDrafts>[]> {
  const graded = readGradedDrafts(bench.options.data, labels).slice(0, bench.options.limit);
  return (await bench.write(graded)).filter(({ mode }) => mode === "question");
}

export function gradeOf(graded: GradedDrafts, draft: string): "apt" | "weak" | "false" | undefined {
  return (["apt", "weak", "false"] as const).find((grade) => graded[grade]?.includes(draft));
}

const FOLDS = 5;
const STEPS = 500;
const LEARNING_RATE = 0.08;
const WEIGHT_DECAY = 0.002;
export const TRIED_LEVELS = [0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.92, 0.93, 0.94, 0.95, 0.96, 0.97];
/** A draft stands with no notice, or in a message to a clinic, where no more than these are false. */
const FALSE_SHARES = { unremarked: 1 / 40, toAClinic: 1 / 50 };

/** Gradient ascent on the likelihood, with momentum. */
function fit(examples: { signs: Signs; isTrue: boolean }[]): Signs {
  const names = [...new Set(examples.flatMap(({ signs }) => Object.keys(signs)))];
  const rows = examples.map(({ signs }) => names.map((name) => signs[name] ?? 0));
  let [weights, velocity] = [names.map(() => 0), names.map(() => 0)];
  for (let step = 0; step < STEPS; step++) {
    const errors = rows.map((row, at) => {
      const odds = row.reduce((sum, value, column) => sum + value * weights[column], 0);
      return Number(examples[at].isTrue) - logistic(odds);
    });
    velocity = weights.map((weight, column) => {
      const slope = mean(rows.map((row, at) => row[column] * errors[at])) - WEIGHT_DECAY * weight;
      return MOMENTUM * velocity[column] + LEARNING_RATE * slope;
    });
    weights = weights.map((weight, column) => weight + velocity[column]);
  }
  return Object.fromEntries(names.map((name, column) => [name, weights[column]]));
}

const MOMENTUM = 0.9;
