/** Fits the weights that find a study's subject and its primary result: `tsx fit-study-weights.ts DATA`. */
import { writeFileSync } from "node:fs";
import { splitSentences } from "../../../server/src/prose/sentences.js";
import { overlaps } from "../../../server/src/prose/span.js";
import { readSentences } from "../../../server/src/summary/faithfulness/scope.js";
import { readStudy } from "../../../server/src/summary/faithfulness/study.js";
import { type Cues, resultCues, subjectCues } from "../../../server/src/summary/prose/study-cues.js";
import { chancesOf, likeliest } from "../../../server/src/summary/prose/study-results.js";
import { readLabelledAbstracts } from "./conclusions.js";
import { readMarks } from "./marks.js";
import { readLabels } from "./rows.js";

const FOLDS = 5;
const TRIED_RIVAL_CHANCES = [0.2, 0.15, 0.1, 0.07, 0.05, 0.03, 0.02];
const STEPS = 300;
const LEARNING_RATE = 1;
/** The penalties on a weight's size and on its square. The first leaves few words. */
const [LASSO, RIDGE] = [0.001, 0.003];

/** Each sentence of a text, and which of them are right. */
interface Example {
  cues: Cues[];
  right: number[];
}

const written = readLabels<{ kind: string; marked: string }>("written-prose").map(({ marked }) => {
  const { text, marks } = readMarks(marked);
  const vital = marks.filter(({ label }) => label === "x!");
  const spans = splitSentences(text).filter(({ start, end }) => text.slice(start, end).trim() !== "");
  return { text, main: spans.flatMap((span, index) => (vital.some((mark) => overlaps(mark, span)) ? index : [])) };
});
const studies = [...readLabelledAbstracts(process.argv[2], "train"), ...written]
  .map((study) => {
    const sentences = readSentences(study.text);
    return { subject: undefined, ...study, sentences, results: readStudy(sentences).results };
  })
  .filter(({ results, main }) => results.length > 0 && main.length > 0);

const subject = report(
  "subject",
  studies.flatMap(({ sentences, results, subject }) => {
    return subject === undefined ? [] : { cues: subjectCues(sentences, results), right: [subject] };
  }),
);
const result = report(
  "primary result",
  studies.map(({ sentences, results, main }) => {
    const studied = sentences[likeliest(subjectCues(sentences, results), subject)];
    return { cues: resultCues(sentences, results, studied), right: main };
  }),
);
const rounded = (weights: Map<string, number>): object =>
  Object.fromEntries(
    [...weights]
      .map(([cue, weight]) => [cue, Number(weight.toFixed(2))])
      .filter(([, weight]) => weight)
      .sort(),
  );
writeFileSync(
  new URL("../../../server/src/summary/prose/study-weights.json", import.meta.url),
  `${JSON.stringify({ subject: rounded(subject), result: rounded(result) }, undefined, 2)}\n`,
);

function report(name: string, examples: Example[]): Map<string, number> {
  const folds = Array.from({ length: FOLDS }, (_, fold) => fit(examples.filter((_, index) => index % FOLDS !== fold)));
  const found = examples.filter(({ cues, right }, index) => right.includes(likeliest(cues, folds[index % FOLDS])));
  console.log(`In cross-validation, the ${name} is found in ${found.length} of ${examples.length} studies.`);
  for (const least of TRIED_RIVAL_CHANCES) {
    const kept = examples.map(({ cues }, index) => {
      const chances = chancesOf(cues, folds[index % FOLDS]);
      return [...chances.keys()].filter((at) => chances[at] >= Math.min(least, Math.max(...chances)));
    });
    const hits = examples.filter(({ right }, index) => right.some((at) => kept[index].includes(at)));
    const mean = (kept.flat().length / kept.length).toFixed(1);
    console.log(`  In ${hits.length} it is among the ${mean} sentences with a chance of ${least} or more.`);
  }
  return fit(examples);
}

/** Proximal gradient ascent on the log of the chance that a right sentence is drawn. */
function fit(examples: Example[]): Map<string, number> {
  const names = [...new Set(examples.flatMap(({ cues }) => cues.flatMap((each) => [...each.keys()])))];
  const numbers = new Map(names.map((name, index) => [name, index]));
  const numbered = examples.map(({ cues, right }) => ({
    rows: cues.map((each) => ({ ids: [...each.keys()].map((name) => numbers.get(name)!), values: [...each.values()] })),
    right,
  }));
  let weights = new Float64Array(names.length);
  for (let step = 0; step < STEPS; step++) {
    const moved = weights.map((weight) => weight * (1 - LEARNING_RATE * RIDGE));
    for (const { rows, right } of numbered) {
      const odds = rows.map(({ ids, values }) =>
        Math.exp(ids.reduce((sum, id, at) => sum + weights[id] * values[at], 0)),
      );
      const total = odds.reduce((sum, each) => sum + each);
      const ofRight = right.reduce((sum, index) => sum + odds[index], 0);
      rows.forEach(({ ids, values }, index) => {
        const error = (right.includes(index) ? odds[index] / ofRight : 0) - odds[index] / total;
        ids.forEach((id, at) => (moved[id] += (LEARNING_RATE * error * values[at]) / examples.length));
      });
    }
    weights = moved.map((weight) => Math.sign(weight) * Math.max(0, Math.abs(weight) - LEARNING_RATE * LASSO));
  }
  return new Map(names.map((name, index) => [name, weights[index]]));
}
