import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Prediction, Source, Wanted } from "../language-model.js";
import { furtherAdapters, type ModelSpec } from "../manifest.js";
import { CachedDecoder } from "./cached-decoder.js";
import { layOutDrafts } from "./draft-layout.js";
import { layOutMaskRuns } from "./mask-runs.js";
import { readPredictions } from "./predictions.js";
import type { Runtime, Session, Tensor } from "./runtime.js";
import { Tokenizer } from "./tokenizer.js";

/** A model's sessions and its tokenizer. */
export class LoadedModel {
  static async load(runtime: Runtime, spec: ModelSpec, installedFolder: string): Promise<LoadedModel> {
    try {
      const open = async (part: string, adapters: string[]): Promise<Session> => {
        const names = [`${part}.${runtime.arithmetic}`, ...adapters];
        const files = await Promise.all(names.map((name) => readFile(join(spec.folder, `${name}.onnx`))));
        // Protocol Buffers merge messages that are written one after the other: this adds the adapters' tensors.
        const share = part === "decoder" ? "decoderThreads" : spec.isOptional ? "optionalThreads" : "threads";
        return runtime.createSession(Buffer.concat(files), installedFolder, share);
      };
      const adapters = [
        ...(spec.hasAdapter === false ? [] : ["adapter"]),
        ...furtherAdapters(spec).map((kind) => `${kind}-adapter`),
      ];
      const tokenizer = await Tokenizer.read(join(installedFolder, "tokenizer.json"));
      // The output layer is held twice while it loads, so the decoder goes first, while there is little else.
      const decoder = spec.onlyTags || spec.decoderStart.length === 0 ? undefined : await open("decoder", adapters);
      const encoder = await open("encoder", spec.hasTagger ? [...adapters, "tagger-adapter"] : adapters);
      const model = new LoadedModel(runtime, spec, tokenizer, encoder, decoder);
      await model.tryOut();
      return model;
    } catch (error) {
      throw new Error(`${spec.name} cannot be loaded: ${(error as Error).message}`, { cause: error });
    }
  }

  private constructor(
    private readonly runtime: Runtime,
    private readonly spec: ModelSpec,
    readonly tokenizer: Tokenizer,
    private readonly encoder: Session,
    private readonly decoder: Session | undefined,
  ) {}

  async predictMasked(source: Source, positions: number[], wanted: Wanted): Promise<Prediction[]> {
    const predict = this.runtime.integers(positions.map((position) => position + this.tokenizer.frame.before.length));
    const inputs =
      this.spec.architecture === "modernbert" ? this.maskRunInputs(source, 0, 1) : this.encoderInputs(source);
    return readPredictions((await this.encoder.run({ ...inputs, predict })).log_probabilities, wanted);
  }

  async predictMaskRuns(source: Source, position: number, longest: number, wanted: Wanted): Promise<Prediction[][]> {
    const outputs = await this.encoder.run(this.maskRunInputs(source, position, longest));
    const predictions = readPredictions(outputs.log_probabilities, wanted);
    return Array.from({ length: longest }, (_, shorter) => predictions.splice(0, shorter + 1));
  }

  async tag(tokens: number[]): Promise<Float32Array[]> {
    if (!this.spec.hasTagger) throw new Error(`${this.spec.name} has no tagger.`);
    const inputs = { ...this.encoderInputs({ tokens, tuned: false }), tagger_gain: this.gains([1]) };
    const { data, dims } = (await this.encoder.run(inputs, ["logits"])).logits;
    const [first, width] = [this.tokenizer.frame.before.length, dims[2]];
    return tokens.map((_, at) => (data as Float32Array).slice((first + at) * width, (first + at + 1) * width));
  }

  async judge(text: number[], drafts: number[][]): Promise<Float32Array[]> {
    const { runtime } = this;
    const layout = layOutDrafts(
      this.framed(text),
      drafts.map((draft) => this.framed(draft)),
    );
    const size = layout.tokens.length;
    const { logits } = await this.encoder.run({
      tokens: runtime.integers(layout.tokens),
      openings: runtime.integers(layout.openings),
      mask: runtime.floats(layout.mask, [1, 1, size, size]),
      distances: runtime.integers(layout.distances),
      distance_places: runtime.integers(layout.distancePlaces, [1, size, size]),
      adapter_gain: this.gains([1]),
    });
    const width = logits.dims[2];
    return drafts.map((_, at) => (logits.data as Float32Array).slice(at * width, (at + 1) * width));
  }

  async openDecoder(source: Source): Promise<CachedDecoder> {
    if (!this.decoder) throw new Error(`${this.spec.name} has no decoder.`);
    const inputs = this.encoderInputs(source);
    const encoded = await this.encoder.run(inputs);
    return new CachedDecoder(this.runtime, this.decoder, { ...encoded, adapter_gain: inputs.adapter_gain });
  }

  private framed(tokens: number[]): number[] {
    const { before, after } = this.tokenizer.frame;
    return [...before, ...tokens, ...after];
  }

  private encoderInputs(source: Source): Record<string, Tensor> {
    const tokens = this.framed(source.tokens);
    if (tokens.length > this.spec.window) {
      throw new Error(
        `${this.spec.name} reads ${this.spec.window} tokens at most, and this text has ${tokens.length}.`,
      );
    }
    const gains = [true, ...furtherAdapters(this.spec)].map((adapter) => adapter === source.tuned);
    return {
      tokens: this.runtime.integers(tokens),
      positions: this.runtime.integers([...tokens.keys()]),
      adapter_gain: this.gains(gains.map(Number)),
      ...(this.spec.hasTagger && { tagger_gain: this.gains([0]) }),
    };
  }

  private maskRunInputs(source: Source, position: number, longest: number): Record<string, Tensor> {
    const { runtime } = this;
    const inputs = this.encoderInputs(source);
    const text = inputs.tokens.data as Int32Array;
    const layout = layOutMaskRuns(text.length, position + this.tokenizer.frame.before.length, longest);
    return {
      ...inputs,
      tokens: runtime.integers(layout.positions.map((_, row) => text[row] ?? this.spec.maskToken)),
      positions: runtime.integers(layout.positions),
      key_rows: runtime.integers(layout.keyRows),
      key_positions: runtime.integers(layout.keyPositions),
      mask: runtime.floats(layout.mask, [1, 1, layout.positions.length, layout.keyRows.length]),
      predict: runtime.integers(layout.predicted),
    };
  }

  private gains(byAdapter: number[]): Tensor {
    return this.runtime.floats(Float32Array.from(byAdapter), [byAdapter.length]);
  }

  /** A device that loads a graph and cannot run it must fail now, while the CPU can still be chosen. */
  private async tryOut(): Promise<void> {
    const source = { tokens: this.tokenizer.encode("a"), tuned: true };
    if (this.spec.onlyTags) return void (await this.tag(source.tokens));
    if (this.spec.isJudge) return void (await this.judge(source.tokens, [source.tokens]));
    if (!this.decoder) return void (await this.predictMasked(source, [0], {}));
    const decoder = await this.openDecoder(source);
    await decoder.extend([{ token: this.spec.decoderStart[0], parent: -1, predict: true }], {});
  }
}
