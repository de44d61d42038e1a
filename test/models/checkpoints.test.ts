import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { Assistant } from "../../server/src/assistant.js";
import { Inference } from "../../server/src/inference/inference.js";
import { predictAlong } from "../fixtures/predict-along.js";
import expected from "./expected.json";

const root = join(import.meta.dirname, "../..");
const store = new Assistant({ root }).models;
const inference = new Inference({ store, root, device: "cpu" });
afterAll(() => inference.dispose());

describe.each(store.specs())("$name", ({ name, group, isJudge }) => {
  const { tokenized, source, written, likeliest, probabilities } = expected[name];
  const withModel = (work) => inference.use(group, (models) => work(models.find(({ spec }) => spec.name === name)));

  test.each(Object.keys(tokenized))("gives Python's token ids for %j", (text) =>
    withModel(async (model) => expect(await model.tokenize([text])).toEqual([tokenized[text]])),
  );

  if (isJudge) return;
  test("stays close in int8 to Transformers in float32", () =>
    withModel(async (model) => {
      const rows = await predictAlong(model, { tokens: source, tuned: false }, written);
      const errors = rows.map((row, at) => Math.abs(Math.exp(row.logProbabilities[likeliest[at]]) - probabilities[at]));
      expect(errors).toHaveLength(likeliest.length);
      const { maskToken } = model.spec;
      const compared = source.includes(maskToken) ? errors.filter((_, at) => source[at] === maskToken) : errors;
      // Twice the largest error seen, since each kind of CPU rounds its own way.
      expect(Math.max(...compared)).toBeLessThan(0.15);
    }));
});
