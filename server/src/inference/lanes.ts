import { availableParallelism } from "node:os";
import type { Provider } from "./device.js";
import type { ModelSpec } from "./manifest.js";

/** Some models that share a process, and the threads that they have there. */
export interface Lane {
  specs: ModelSpec[];
  threads: number;
}

/**
 * On the CPU, the summarizers write side by side in two processes of like load: a step is too small to keep all the
 * threads busy. The search models wait for each other anyway, and a GPU would pay for a second context.
 */
export function planLanes(specs: ModelSpec[], provider: Provider, threads = defaultThreads()): Lane[] {
  const isWorthSplitting = provider === "cpu" && threads > 1 && specs.length > 1 && specs[0].group === "summary";
  if (!isWorthSplitting) return [{ specs, threads }];
  const [largest, ...others] = specs.toSorted((first, second) => second.weights.bytes - first.weights.bytes);
  return [
    { specs: [largest], threads: Math.floor(threads / 2) },
    { specs: others, threads: Math.ceil(threads / 2) },
  ];
}

/** ONNX Runtime's own default is every core of the machine, even those that this process may not use. */
function defaultThreads(): number {
  return Math.min(availableParallelism(), MOST_THREADS_BY_DEFAULT);
}

const MOST_THREADS_BY_DEFAULT = 8;
