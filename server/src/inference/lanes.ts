import { availableParallelism } from "node:os";
import type { Provider } from "./device.js";
import type { ModelSpec } from "./manifest.js";

/** Some models that share a process, and the threads that they have there. */
export interface Lane extends Threads {
  specs: ModelSpec[];
}

export interface Threads {
  threads: number;
  decoderThreads: number;
  /** For a model that its group can do without. */
  optionalThreads: number;
}

/**
 * On the CPU, a group's largest model runs beside the others, in two processes that share the threads by the size of
 * their weights: one run is too small to keep them all busy. A GPU would pay for a second context. An optional model
 * is large enough to take every thread, and leaves the plan of the others as it is.
 */
export function planLanes(specs: ModelSpec[], provider: Provider, threads = defaultThreads()): Lane[] {
  const optionalThreads = threads;
  const [required, optional] = [specs.filter((spec) => !spec.isOptional), specs.filter((spec) => spec.isOptional)];
  if (provider !== "cpu" || threads === 1 || required.length < 2) {
    return [{ specs, threads, decoderThreads: threads, optionalThreads }];
  }
  const [largest, ...others] = required.toSorted((first, second) => second.weights.bytes - first.weights.bytes);
  const share = largest.weights.bytes / required.reduce((sum, { weights }) => sum + weights.bytes, 0);
  const ownThreads = Math.min(Math.round(threads * share), threads - 1);
  // Models with no decoder are done when the largest's encoder is, and leave their threads to its decoder.
  const decodesAlone = others.every(({ decoderStart }) => decoderStart.length === 0);
  const left = threads - ownThreads;
  return [
    { specs: [largest], threads: ownThreads, decoderThreads: decodesAlone ? threads : ownThreads, optionalThreads },
    { specs: [...others, ...optional], threads: left, decoderThreads: left, optionalThreads },
  ];
}

/** ONNX Runtime's own default is every core of the machine, even those that this process may not use. */
function defaultThreads(): number {
  return Math.min(availableParallelism(), MOST_THREADS_BY_DEFAULT);
}

const MOST_THREADS_BY_DEFAULT = 8;
