import type { Provider } from "./device.js";
import type { Threads } from "./lanes.js";
import type { DecoderToken, Prediction, Source, Wanted } from "./language-model.js";
import type { ModelSpec } from "./manifest.js";

/** What the inference process does. It answers one request at a time, in order. */
export interface Requests {
  /** Loads ONNX Runtime, and runs a trivial graph on the device. */
  start(provider: Provider, threads: Threads): Promise<void>;
  load(spec: ModelSpec, installedFolder: string): Promise<void>;
  tokenize(model: string, texts: string[]): number[][];
  detokenize(model: string, sequences: number[][]): string[];
  vocabulary(model: string): string[];
  predictMasked(model: string, source: Source, positions: number[], wanted: Wanted): Promise<Prediction[]>;
  predictMaskRuns(
    model: string,
    source: Source,
    position: number,
    longest: number,
    wanted: Wanted,
  ): Promise<Prediction[][]>;
  tag(model: string, tokens: number[]): Promise<Float32Array[]>;
  judge(model: string, text: number[], drafts: number[][]): Promise<Float32Array[]>;
  openDecoder(decoder: number, model: string, source: Source): Promise<void>;
  extendDecoder(decoder: number, tokens: DecoderToken[], wanted: Wanted): Promise<Prediction[]>;
  closeDecoder(decoder: number): void;
}

export interface Request {
  id: number;
  name: keyof Requests;
  parameters: unknown[];
}

export type Response = { id: number; result: unknown } | { id: number; error: string };
