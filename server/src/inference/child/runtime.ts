import { createRequire } from "node:module";
import type * as Ort from "onnxruntime-node";
import type { Provider } from "../device.js";
import type { Threads } from "../lanes.js";
import { runtimeRemedy } from "../runtime-remedy.js";

export type Session = Ort.InferenceSession;
export type Tensor = Ort.Tensor;

/** ONNX Runtime on one device. */
export class Runtime {
  static async start(provider: Provider, threads: Threads): Promise<Runtime> {
    const runtime = new Runtime(loadBinding(), provider, threads);
    const session = await runtime.createSession(NEGATING_GRAPH, ".");
    await session.run({ x: runtime.floats(Float32Array.of(1), [1]) });
    await session.release();
    return runtime;
  }

  private constructor(
    private readonly ort: typeof Ort,
    private readonly provider: Provider,
    private readonly threads: Threads,
  ) {}

  /** Which of a model's graphs this device runs. Only the CPU has a kernel for products in int8. */
  get arithmetic(): "int8" | "float32" {
    return this.provider === "cpu" ? "int8" : "float32";
  }

  createSession(graph: Uint8Array, weightsFolder: string, share: keyof Threads = "threads"): Promise<Session> {
    return this.ort.InferenceSession.create(graph, {
      executionProviders: [this.provider],
      intraOpNumThreads: this.threads[share],
      // Shapes change from run to run, so a remembered plan for one of them only holds memory.
      enableMemPattern: false,
      logSeverityLevel: ERRORS_ONLY,
      extra: {
        session: {
          model_external_initializers_file_folder_path: weightsFolder,
          // Each session has its own threads, which would otherwise spin against those of the next to run.
          force_spinning_stop: "1",
        },
      },
    });
  }

  floats(values: Float32Array, shape: number[]): Tensor {
    return new this.ort.Tensor("float32", values, shape);
  }

  integers(values: ArrayLike<number>, shape = [values.length]): Tensor {
    return new this.ort.Tensor("int32", Int32Array.from(values), shape);
  }
}

const ERRORS_ONLY = 3;

/** `y = Neg(x)`, which shows whether a device can run anything at all. */
const NEGATING_GRAPH = Buffer.from(
  "CAo6MgoLCgF4EgF5IgNOZWcSAWdaDwoBeBIKCggIARIECgIIAWIPCgF5EgoKCAgBEgQKAggBQgQKABAU",
  "base64",
);

function loadBinding(): typeof Ort {
  try {
    return createRequire(import.meta.url)("onnxruntime-node");
  } catch (error) {
    const said = (error as Error).message.split("\n")[0].replace(/\.?\s*$/, "");
    throw new Error(`ONNX Runtime cannot be loaded, so only spelling works: ${said}. ${runtimeRemedy()}`, {
      cause: error,
    });
  }
}
