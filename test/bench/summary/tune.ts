import { meanRouge } from "../../../models/train/examples/graded-drafts.js";
import type { Mode } from "../../../server/src/summary/candidate.js";
import { CONSENSUS_WEIGHTS, type ConsensusWeights, scoreOf, WEIGHTED } from "../../../server/src/summary/consensus.js";
import type { Features } from "../../../server/src/summary/features.js";
import { contentStems } from "../../../server/src/summary/words.js";
import { mean, pairedGain, points, printTable } from "../figures.js";
import type { Bench, Written } from "./bench.js";
import { readConclusions, readEnquiries, readWrittenProse } from "./sets.js";
import { carries } from "./shown.js";
import { gradeOf, writeGraded } from "./truth.js";

/** Fits the weights of `consensus` to drafts for questions that the summarizers did not see. */
export async function tuneQuestionsSection(bench: Bench): Promise<void> {
  const written = await bench.write(readEnquiries(bench.options));
  const unjudged = written.map((each) => ({
    ...each,
    drafts: each.drafts.map((draft) => ({ ...draft, verdict: undefined })),
  }));
  const lists = unjudged.map((each) => listOf(bench, each, "question", each.references, each.requests));
  tune("written-enquiries, without the judge", lists, "question");
}

/** The same with the judge, on questions whose drafts have labels. */
export async function tuneJudgedSection(bench: Bench): Promise<void> {
  const lists = (await writeGraded(bench)).map((each) =>
    listOf(bench, each, "question", each.references, []).flatMap((draft) => {
      const grade = gradeOf(each, draft.text);
      return grade ? { ...draft, worth: draft.worth + WORTH_OF_GRADE[grade] } : [];
    }),
  );
  tune("judged-drafts-dev", lists, "judged");
}

/** The same for prose, on the dev sets. */
export async function tuneProseSection(bench: Bench): Promise<void> {
  const abstracts = await bench.write(readConclusions(bench.options));
  const notes = await bench.write(readWrittenProse(bench.options));
  const lists = [
    ...abstracts.map((each) => listOf(bench, each, "prose", [each.reference], [])),
    ...notes.map((each) => listOf(bench, each, "prose", [each.reference], each.vital)),
  ];
  tune("conclusions-dev and written/prose-dev", lists, "prose");
}

/** One text's true drafts. */
type List = { text: string; features: Features; worth: number }[];

const FOLDS = 5;
const STEPS = 1500;
const LEARNING_RATE = 0.3;
/** Scores that differ by this much make one draft e times as likely to be chosen. */
const TEMPERATURE = 0.05;
const WEIGHT_DECAY = 0.005;

/** ROUGE cannot tell a false word from an unlucky one, or a vital phrase from any other. These are what we ask besides. */
const WORTH = { question: { allPhrases: 0.02, inventedWord: -0.02 }, prose: { allPhrases: 0.2, inventedWord: -0.01 } };

export const WORTH_OF_GRADE = { apt: 0, weak: -0.2, false: -1 };

/** A word is invented if neither the text nor a reference has it. `phrases` are the requests, or the vital phrases. */
function listOf(bench: Bench, written: Written<object>, mode: Mode, references: string[], phrases: string[]): List {
  const known = new Set(contentStems([written.text, ...references].join(" ")));
  const worthOf = (draft: string): number =>
    meanRouge(draft, references) +
    (WORTH[mode].allPhrases * phrases.filter((phrase) => carries(draft, phrase)).length) / Math.max(1, phrases.length) +
    WORTH[mode].inventedWord * new Set(contentStems(draft).filter((stem) => !known.has(stem))).size;
  const candidates = written.mode === mode ? bench.choose(written).candidates : [];
  // Too few drafts of prose are grounded to learn from, so all are compared as if none were.
  return candidates
    .filter(({ features }) => "agreement" in features)
    .map(({ text, features }) => ({
      text,
      features: { ...features, grounding: 0, completeness: 0 } as Features,
      worth: worthOf(text),
    }));
}

function tune(title: string, all: List[], mode: keyof typeof CONSENSUS_WEIGHTS): void {
  const lists = all.filter(({ length }) => length > 1);
  // A heading, a bare aim or a string of clauses may score well, and is no summary, so that weight is not left to the fit.
  const plain = { sharpness: CONSENSUS_WEIGHTS[mode].sharpness, wellformedness: 1 };
  const worthOf = (list: List, weights: ConsensusWeights): number =>
    list.toSorted((first, second) => scoreOf(second.features, weights) - scoreOf(first.features, weights))[0].worth;
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    fit(
      lists.filter((_, index) => index % FOLDS !== fold),
      plain,
    ),
  );
  const fitted = fit(lists, plain);
  const vote = lists.map((list) => worthOf(list, plain));
  const rows: [string, number[]][] = [
    ["a plain vote", vote],
    [
      `shipped: ${JSON.stringify(CONSENSUS_WEIGHTS[mode])}`,
      lists.map((list) => worthOf(list, CONSENSUS_WEIGHTS[mode])),
    ],
    [`fitted: ${JSON.stringify(fitted)}`, lists.map((list) => worthOf(list, fitted))],
    [`fitted, in ${FOLDS}-fold cross-validation`, lists.map((list, index) => worthOf(list, folds[index % FOLDS]))],
    ["the best draft, knowing the reference", lists.map((list) => Math.max(...list.map(({ worth }) => worth)))],
  ];
  printTable(
    `Weights of consensus on ${title}: ${lists.length} texts`,
    ["weights", "worth of the chosen draft", "less a plain vote's"],
    rows.map(([name, worths]) => [name, points(mean(worths)), pairedGain(worths, vote)]),
  );
}

/** Minimum-risk training (Smith and Eisner 2006): climbs the expected worth of a draft drawn by its score. */
function fit(lists: List[], start: ConsensusWeights): ConsensusWeights {
  const weights = { ...start };
  for (let step = 0; step < STEPS; step++) {
    const gradients = lists.map((list) => gradientOf(list, weights));
    for (const [index, name] of WEIGHTED.entries()) {
      if (name in start) continue;
      const weight = weights[name] ?? 0;
      weights[name] = weight + LEARNING_RATE * (mean(gradients.map((each) => each[index])) - WEIGHT_DECAY * weight);
    }
  }
  for (const name of WEIGHTED) weights[name] = Number(weights[name]!.toFixed(2));
  return weights;
}

function gradientOf(list: List, weights: ConsensusWeights): number[] {
  const odds = list.map(({ features }) => Math.exp(scoreOf(features, weights) / TEMPERATURE));
  const expect = (valueOf: (draft: List[number]) => number): number =>
    mean(list.map((draft, index) => odds[index] * valueOf(draft))) / mean(odds);
  const expected = expect(({ worth }) => worth);
  return WEIGHTED.map(
    (name) => expect(({ features, worth }) => (worth - expected) * (features[name] ?? 0)) / TEMPERATURE,
  );
}
