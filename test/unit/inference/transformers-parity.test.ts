import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Inference } from "../../../server/src/inference/inference.js";
import { readManifest } from "../../../server/src/inference/manifest.js";
import { ModelStore } from "../../../server/src/inference/store/model-store.js";
import { beamSearch } from "../../../server/src/summary/beam-search.js";
import { predictAlong } from "../../fixtures/predict-along.js";

const root = join(import.meta.dirname, "../../..");

describe.each(["tiny", "tiny-pegasus"])("%s", (fixture) => {
  const manifestFolder = join(root, "test/fixtures", fixture);
  const folder = mkdtempSync(join(tmpdir(), "ossicle-parity-"));
  const store = new ModelStore({ folder, manifestFolder });
  const inference = new Inference({ store, root, device: "cpu", threads: 1 });
  // Installing checks that what we assemble has the hash of what the exporter assembled.
  beforeAll(() => store.install(["search", "summary"], { from: manifestFolder }));
  afterAll(() => {
    inference.dispose();
    rmSync(folder, { recursive: true });
  });

  describe.each(readManifest(manifestFolder))("$name", (spec) => {
    const expected = JSON.parse(readFileSync(join(spec.folder, "expected.json"), "utf8"));
    const withModel = (work) =>
      inference.use(spec.group, (models) => work(models.find((model) => model.spec.name === spec.name)));

    test.each(["tuned", "untuned"])("gives Transformers' tokens and log probabilities, %s", (state) =>
      withModel(async (model) => {
        for (const { text, tokens, logProbabilities } of expected[state]) {
          expect(await model.tokenize([text])).toEqual([tokens]);
          const rows = await predictAlong(model, { tokens, tuned: state === "tuned" }, tokens);
          expect(rows.map((row) => [...row.logProbabilities.subarray(0, logProbabilities[0].length)])).toEqual(
            logProbabilities.map((row) => row.map((value) => expect.closeTo(value, 2))),
          );
        }
      }),
    );

    if (spec.decoderStart.length === 0) return;
    test.each(["tuned", "untuned"])("finds Transformers' beams, %s", (state) =>
      withModel(async (model) => {
        for (const { tokens, searches } of expected[state]) {
          for (const { results, ...settings } of searches) {
            const found = await beamSearch(model, { tokens, tuned: state === "tuned" }, settings);
            expect(found).toMatchObject(results.map((each) => ({ ...each, score: expect.closeTo(each.score, 2) })));
          }
        }
      }),
    );
  });
});
