import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { cudaRuntime } from "../../server/src/inference/gpu/runtime.js";
import { Inference } from "../../server/src/inference/inference.js";
import { furtherAdapters, readManifest } from "../../server/src/inference/manifest.js";
import { ModelStore } from "../../server/src/inference/store/model-store.js";
import { installTinyStore, TINY_JUDGE, TINY_MANIFEST, TINY_MODERNBERT } from "../fixtures/tiny-store.js";
import { buildDrivers, hasTools, ROOT, serveWheels } from "./tools.js";

const REAL_SPECS = readManifest(join(ROOT, "models"));
const PEGASUS = join(TINY_MANIFEST, "../tiny-pegasus");
const INSTALL_MS = 600_000;

describe.runIf(hasTools())("after `ossicle gpu install`", () => {
  let tiny, drivers, installation;

  const ossicle = (parameters, variables = {}) =>
    promisify(execFile)(process.execPath, [join(ROOT, "dist/cli.js"), ...parameters], {
      env: { ...process.env, ...tiny.environment, ...variables },
    });

  function setVariables(variables) {
    for (const [name, value] of Object.entries<string>(variables)) vi.stubEnv(name, value);
  }

  function inferenceWith(variables, store = tiny.store) {
    setVariables(variables);
    const inference = new Inference({ store, root: ROOT, device: "auto", threads: 1 });
    onTestFinished(() => inference.dispose());
    return inference;
  }

  /** A folder with a weights file of the right size that takes no room: no kernel runs, so zeros serve. */
  function emptyWeights(spec) {
    const folder = join(tiny.folder, "zeros", spec.name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "weights.bin"), "");
    truncateSync(join(folder, "weights.bin"), spec.weights.bytes);
    return folder;
  }

  async function placeOnCuda(graph, weightsFolder) {
    setVariables(drivers.idle);
    const env = { ...process.env, ...(await cudaRuntime(tiny.folder)).environment, ORT_DISABLE_TELEMETRY: "1" };
    const script = join(import.meta.dirname, "place-on-cuda.mjs");
    const { status, stderr } = spawnSync(process.execPath, [script, weightsFolder], {
      env,
      input: graph,
      encoding: "utf8",
    });
    return status === 0 ? "all on CUDA" : stderr;
  }

  beforeAll(async () => {
    tiny = await installTinyStore();
    drivers = buildDrivers(join(tiny.folder, "drivers"));
    const index = await serveWheels();
    installation = await ossicle(["gpu", "install"], index.variables).finally(index.close);
  }, INSTALL_MS);
  afterEach(() => void vi.unstubAllEnvs());
  afterAll(() => tiny?.dispose());

  test("the size was stated first, and a second install needs no pip", async () => {
    expect(installation.stderr.split("\n")[0]).toContain("1.1 GB");
    expect((await ossicle(["gpu", "install"], { PATH: "" })).stdout).toMatch(/already/);
  });

  test("the provider and all of its libraries load, as far as the stub driver's refusal", async () => {
    const reason = "CUDA cannot be used. CUDA driver is a stub library (CUDA failure 34).";
    expect(await inferenceWith(drivers.stub).probe()).toEqual({ device: "cpu", fellBack: false, reason });
    expect((await ossicle(["doctor"], drivers.stub)).stdout).toContain(reason);
  });

  test("cuDNN loads from the store too, as far as its own call to the driver", async () => {
    const { reason } = await inferenceWith(drivers.idleWithRealCudnn).probe();
    expect(reason).toBe("CUDA cannot be used. CUDNN_STATUS_NOT_INITIALIZED (CUDNN failure 1001).");
  });

  test("asked for CUDA where it fails, the command answers as the CPU does, and says why", async () => {
    const fill = (device) => ossicle(["fill", "The patient was * today.", "--device", device], drivers.stub);
    const [fallen, plain] = [await fill("cuda"), await fill("cpu")];
    expect(fallen.stderr).toContain("CUDA failure 34");
    expect(fallen.stdout).toBe(plain.stdout);
  });

  test("with no driver, the missing library is named", async ({ skip }) => {
    skip(existsSync("/proc/driver/nvidia"), "This machine has a real driver.");
    expect((await inferenceWith({}).probe()).reason).toContain("libcuda.so.1 is missing");
  });

  test("a GPU with no free memory is named, and the CPU is used", async () => {
    const inference = inferenceWith({ ...drivers.idle, IDLE_CUDA_FULL: "1" });
    await inference.warm("search");
    expect(inference.device()).toMatchObject({ device: "cpu", reason: expect.stringMatching(/memory/) });
  });

  test("a GPU that fails in use hands that very request to the CPU, and the status says why", async () => {
    const sign = join(tiny.folder, "broken");
    const predict = (inference) =>
      inference.use("search", ([model]) => model.predictMasked({ tokens: [5, 6], tuned: true }, [0], { top: 3 }));
    const expected = await predict(inferenceWith(drivers.stub));
    const inference = inferenceWith({ ...drivers.idle, IDLE_CUDA_BROKEN: sign });
    await predict(inference);
    expect(inference.device().device).toBe("cuda");
    writeFileSync(sign, "");
    expect(await predict(inference)).toEqual(expected);
    expect(inference.device()).toMatchObject({ device: "cpu", reason: expect.stringContaining("CUDA failure 719") });
  });

  test.each([...REAL_SPECS, ...readManifest(PEGASUS)])("every node of $name has a CUDA kernel", async (spec) => {
    const adapters = [
      ...(spec.hasAdapter === false ? [] : ["adapter"]),
      ...furtherAdapters(spec).map((kind) => `${kind}-adapter`),
    ];
    const parts = spec.decoderStart.length > 0 ? ["encoder", "decoder"] : ["encoder"];
    for (const part of parts) {
      const names = [
        `${part}.float32`,
        ...adapters,
        ...(spec.hasTagger && part === "encoder" ? ["tagger-adapter"] : []),
      ];
      const graph = Buffer.concat(names.map((name) => readFileSync(join(spec.folder, `${name}.onnx`))));
      expect(await placeOnCuda(graph, emptyWeights(spec))).toBe("all on CUDA");
    }
  });

  test("that check fails for a node that has no CUDA kernel", async () => {
    // `y = Det(x)`, which ONNX Runtime has for the CPU alone.
    const graph = Buffer.from(
      "CAo6MgoLCgF4EgF5IgNEZXQSAWdaEwoBeBIOCgwIARIICgIIAQoCCAFiCwoBeRIGCgQIARIAQgQKABAU",
      "base64",
    );
    expect(await placeOnCuda(graph, ".")).toContain("fallback to CPU EP has been explicitly disabled");
  });

  // The provider refuses some shapes and attributes, and asks for cuDNN, only when a node is run.
  test.each(REAL_SPECS)("the provider accepts a run of $name through the inference process", async (spec) => {
    const folder = emptyWeights(spec);
    // Which tokenizer is of no matter to a GPU that computes nothing.
    const tinyOne = spec.isJudge ? TINY_JUDGE : spec.isOptional ? TINY_MODERNBERT : TINY_MANIFEST;
    writeFileSync(join(folder, "tokenizer.json"), readFileSync(join(tinyOne, spec.name, "checkpoint/tokenizer.json")));
    const store = Object.assign(new ModelStore({ folder: tiny.folder, manifestFolder: TINY_MANIFEST }), {
      specsToLoad: () => [spec],
      locate: async () => folder,
    });
    const inference = inferenceWith(drivers.idle, store);
    const source = { tokens: Array(37).fill(5), tuned: true };
    await inference.use(spec.group, async ([model]) => {
      expect(inference.device()).toEqual({ device: "cuda", fellBack: false, reason: "CUDA is set up, and it loaded." });
      if (spec.isJudge) return expect(await model.judge(source.tokens, [[5, 6], [7]])).toHaveLength(2);
      if (spec.architecture === "modernbert") expect(await model.predictMaskRuns(source, 9, 4, {})).toHaveLength(4);
      if (spec.decoderStart.length === 0) return expect(await model.predictMasked(source, [1, 2], {})).toHaveLength(2);
      if (spec.hasTagger) expect(await model.tag(source.tokens)).toHaveLength(source.tokens.length);
      // Growing by one token and by several, since the provider has other kernels for each.
      await model.decode(source, async (decoder) => {
        const token = (parent) => ({ token: 5, parent, predict: true });
        for (const parents of [[-1], [0], [1, 1, 1, 1], [2, 3, 4, 5]]) {
          expect(await decoder.extend(parents.map(token), {})).toHaveLength(parents.length);
        }
      });
    });
  });
});
