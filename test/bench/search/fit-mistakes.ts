import { logistic } from "../../../server/src/logistic.js";
import {
  mayBeFlagged,
  harmless,
  likelyRivals,
  logOdds,
  readRivals,
} from "../../../server/src/rules/context/misplaced-words.js";
import { GapFiller } from "../../../server/src/search/gap-filler.js";
import { points, printTable } from "../figures.js";
import type { SearchBench } from "../search.js";
import { fitLinear, writeWeights } from "./fitting.js";
import { mistakeExamples } from "./mistake-examples.js";
import { builtLexicon, readWithModels } from "./model-readings.js";

// Of right words. Each that passes the screen costs a run of two models.
const SHARE_PAST_THE_SCREEN = 0.025;
const SHARE_FLAGGED = 0.00025;

/** Fits rules/context/mistake-weights.json by logistic regression. */
export async function fitMistakesSection(bench: SearchBench): Promise<void> {
  const examples = await mistakeExamples(bench);
  const right = examples.filter(({ meant }) => !meant);
  const wrong = examples.length - right.length;

  const screen = fitLogistic(examples);
  letThrough(SHARE_PAST_THE_SCREEN * right.length, screen, examples);

  const weights = { screen };
  const rows = [];
  for (const [model, choice] of [
    ["distilbert", "both"],
    ["modernbert", "all"],
  ] as const) {
    const screened = await readWithModels(bench, `screened-mistakes-${model}`, async (models) => {
      const lexicon = builtLexicon();
      const filler = new GapFiller(models, lexicon, choice);
      const read = [];
      for (const { word, gap, meant, rivals } of examples) {
        const kept = harmless(word, likelyRivals(rivals, screen), gap, lexicon);
        if (kept.length > 0) read.push({ word, gap, meant, rivals: await readRivals(filler, word, kept, gap) });
      }
      return read;
    });
    const judge = (weights[model] = fitLogistic(screened));
    const doubted = screened.map((example) => ({ ...example, rivals: example.rivals.filter(mayBeFlagged) }));
    letThrough(SHARE_FLAGGED * right.length, judge, doubted);
    const verdicts = doubted.map(({ meant, rivals }) => ({ meant, first: likelyRivals(rivals, judge)[0]?.text }));
    const found = verdicts.filter(({ meant, first }) => meant && first === meant).length;
    const flags = verdicts.filter(({ meant, first }) => !meant && first).length;
    rows.push([model, wrong, `${points(found / wrong)}%`, right.length, flags]);
  }
  writeWeights("rules/context/mistake-weights.json", weights);
  printTable("On the training examples", ["BART beside", "mistakes", "found", "right words", "flagged"], rows);
}

/** Moves the bias so that this many of the right words have a rival whose log odds are above zero. */
function letThrough(count: number, weights, examples): void {
  const best = examples.flatMap(({ meant, rivals }) =>
    meant ? [] : Math.max(...rivals.map((rival) => logOdds(rival, weights))),
  );
  weights.bias = Number((weights.bias - best.sort((one, other) => other - one)[Math.floor(count)]).toFixed(3));
}

function fitLogistic(examples) {
  const prepared = examples.map(({ meant, rivals }) => ({
    rows: rivals.map(({ features }) => features),
    place: rivals.findIndex(({ text }) => text === meant),
  }));
  const names = Object.keys(prepared.find(({ rows }) => rows.length > 0).rows[0]);
  return fitLinear<(typeof prepared)[number]>(
    prepared,
    ({ place }, scores) =>
      scores.map((score, at) => {
        const probability = logistic(score);
        return { slope: probability - Number(at === place), curvature: probability * (1 - probability) };
      }),
    Object.fromEntries(names.map((name) => [name, 0])),
    16,
  );
}
