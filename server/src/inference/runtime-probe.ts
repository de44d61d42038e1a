import { join } from "node:path";
import { InferenceProcess } from "./inference-process.js";
import { runtimeRemedy } from "./runtime-remedy.js";

/** Runs a graph of one node on the CPU, in a process of its own. Resolves to why it cannot, with the remedy. */
export async function probeRuntime(root: string, signal?: AbortSignal): Promise<string | undefined> {
  signal?.throwIfAborted();
  let hasCrashed = false;
  const child = new InferenceProcess(join(root, "dist", "inference.js"), undefined, () => (hasCrashed = true));
  const stop = (): void => child.stop();
  signal?.addEventListener("abort", stop);
  try {
    await child.call("start", "cpu", { threads: 1, decoderThreads: 1, optionalThreads: 1 });
    return undefined;
  } catch (error) {
    signal?.throwIfAborted();
    // With a Visual C++ library that is too old, it loads and then crashes.
    return hasCrashed ? `ONNX Runtime crashes as it starts. ${runtimeRemedy()}` : (error as Error).message;
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
