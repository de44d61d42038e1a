import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { globbySync } from "globby";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Inference } from "../../../server/src/inference/inference.js";
import { readManifest } from "../../../server/src/inference/manifest.js";
import { ModelStore } from "../../../server/src/inference/store/model-store.js";
import { beamSearch } from "../../../server/src/summary/beam-search.js";
import { predictAlong } from "../../fixtures/predict-along.js";

const root = join(import.meta.dirname, "../../..");
const ADAPTERS = { tuned: true, untuned: false, prose: "prose", clinic: "clinic" };

describe.each(["tiny", "tiny-pegasus", "tiny-modernbert", "tiny-judge"])("%s", (fixture) => {
  const manifestFolder = join(root, "test/fixtures", fixture);
  const scratch = mkdtempSync(join(tmpdir(), "ossicle-parity-"));
  const storeOf = (manifestFolder) => new ModelStore({ folder: join(scratch, "store"), manifestFolder });
  const [int8, float32] = [manifestFolder, withGpuGraphs(manifestFolder, join(scratch, "float32"))].map(
    (folder) => new Inference({ store: storeOf(folder), root, device: "cpu", threads: 1 }),
  );
  // Installing checks that what we assemble has the hash of what the exporter assembled.
  beforeAll(() => storeOf(manifestFolder).install(["search", "summary"], { from: manifestFolder }));
  afterAll(() => {
    for (const inference of [int8, float32]) inference.dispose();
    rmSync(scratch, { recursive: true });
  });

  describe.each(readManifest(manifestFolder))("$name", (spec) => {
    const expected = JSON.parse(readFileSync(join(spec.folder, "expected.json"), "utf8"));
    const states = [
      "untuned",
      ...(spec.hasAdapter === false ? [] : ["tuned"]),
      ...(spec.hasProseAdapter ? ["prose"] : []),
      ...(spec.hasClinicAdapter ? ["clinic"] : []),
    ];
    const withModel = (inference, work) =>
      inference.use(spec.group, (models) => work(models.find((model) => model.spec.name === spec.name)));

    if (spec.isJudge) {
      const logitsOf = (inference, drafts) =>
        withModel(inference, async (judge) => {
          const [text, ...written] = await judge.tokenize([expected.text, ...drafts]);
          return (await judge.judge(text, written)).map((row) => [...row]);
        });
      const near = (rows, digits) => rows.map((row) => row.map((logit) => expect.closeTo(logit, digits)));

      test("gives PyTorch's logits for each draft, and stays close in int8", async () => {
        expect(await logitsOf(float32, expected.drafts)).toEqual(near(expected.logits, 2));
        expect(await logitsOf(int8, expected.drafts)).toEqual(near(expected.logits, 0));
      });

      test("judges a draft alone as it does beside another", async () => {
        expect(await logitsOf(float32, expected.drafts.slice(1))).toEqual(near(expected.logits.slice(1), 2));
      });
      return;
    }

    /** How far each log probability is from Transformers', least first. */
    const errorsOf = (inference, state) =>
      withModel(inference, async (model) => {
        const errors = [];
        for (const { text, tokens, logProbabilities } of expected[state]) {
          expect(await model.tokenize([text])).toEqual([tokens]);
          const rows = await predictAlong(model, { tokens, tuned: ADAPTERS[state] }, tokens);
          for (const [at, row] of logProbabilities.entries()) {
            errors.push(...row.map((value, token) => Math.abs(value - rows[at].logProbabilities[token])));
          }
        }
        return errors.sort((left, right) => left - right);
      });

    test.each(states)("gives Transformers' tokens and log probabilities, %s", async (state) => {
      expect((await errorsOf(float32, state)).at(-1)).toBeLessThan(0.005);
    });

    test.each(states)("stays close to them in int8, %s", async (state) => {
      const errors = await errorsOf(int8, state);
      // Twice the largest seen. Random weights magnify rounding far more than trained ones do.
      expect(errors[errors.length >> 1]).toBeLessThan(0.5);
    });

    if (spec.architecture === "modernbert") {
      test("reads a gap's single mask as it would with no longer run beside it", () =>
        withModel(float32, async (model) => {
          const source = { tokens: expected.untuned[0].tokens.with(4, spec.maskToken), tuned: false };
          const [alone] = await model.predictMasked(source, [4], { all: true });
          const runs = await model.predictMaskRuns(source, 4, 3, { all: true });
          expect(runs.map(({ length }) => length)).toEqual([1, 2, 3]);
          expect([...runs[0][0].logProbabilities]).toEqual(
            [...alone.logProbabilities].map((each) => expect.closeTo(each, 3)),
          );
        }));
    }

    if (spec.hasTagger) {
      test("gives Transformers' logits for each token's tags", () =>
        withModel(float32, async (model) => {
          for (const { text, logits } of expected.tagged) {
            const found = await model.tag((await model.tokenize([text]))[0]);
            const close = logits.map((row) => row.map((logit) => expect.closeTo(logit, 2)));
            expect(found.map((row) => [...row])).toEqual(close);
          }
        }));
    }

    if (spec.decoderStart.length === 0) return;
    test.each(states)("finds Transformers' beams, %s", (state) =>
      withModel(float32, async (model) => {
        for (const { tokens, searches } of expected[state]) {
          for (const { results, ...settings } of searches) {
            const found = await beamSearch(model, { tokens, tuned: ADAPTERS[state] }, settings);
            expect(found).toMatchObject(results.map((each) => ({ ...each, score: expect.closeTo(each.score, 2) })));
          }
        }
      }),
    );
  });
});

/** A copy in which the CPU runs the GPU's graphs, whose products are exact. */
function withGpuGraphs(manifestFolder, copy) {
  cpSync(manifestFolder, copy, { recursive: true });
  for (const path of globbySync("*/*.float32.onnx", { cwd: copy, absolute: true })) {
    renameSync(path, path.replace(/float32\.onnx$/, "int8.onnx"));
  }
  return copy;
}
