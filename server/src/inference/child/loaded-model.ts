import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Prediction, Source, Wanted } from "../language-model.js";
import type { ModelSpec } from "../manifest.js";
import { CachedDecoder } from "./cached-decoder.js";
import { readPredictions } from "./predictions.js";
import type { Runtime, Session, Tensor } from "./runtime.js";
import { Tokenizer } from "./tokenizer.js";

/** A model's sessions and its tokenizer. */
export class LoadedModel {
  static async load(runtime: Runtime, spec: ModelSpec, installedFolder: string): Promise<LoadedModel> {
    try {
      const adapter = await readFile(join(spec.folder, "adapter.onnx"));
      const open = async (part: "encoder" | "decoder"): Promise<Session> => {
        const graph = await readFile(join(spec.folder, `${part}.${runtime.arithmetic}.onnx`));
        // Protocol Buffers merge messages that are written one after the other: this adds the adapter's tensors.
        return runtime.createSession(Buffer.concat([graph, adapter]), installedFolder, part);
      };
      const tokenizer = await Tokenizer.read(join(installedFolder, "tokenizer.json"));
      const encoder = await open("encoder");
      const decoder = spec.decoderStart.length > 0 ? await open("decoder") : undefined;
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
    const outputs = await this.encoder.run({ ...this.encoderInputs(source), predict });
    return readPredictions(outputs.log_probabilities, wanted);
  }

  async openDecoder(source: Source): Promise<CachedDecoder> {
    if (!this.decoder) throw new Error(`${this.spec.name} has no decoder.`);
    const inputs = this.encoderInputs(source);
    const encoded = await this.encoder.run(inputs);
    return new CachedDecoder(this.runtime, this.decoder, { ...encoded, adapter_gain: inputs.adapter_gain });
  }

  private encoderInputs(source: Source): Record<string, Tensor> {
    const { before, after } = this.tokenizer.frame;
    const tokens = [...before, ...source.tokens, ...after];
    if (tokens.length > this.spec.window) {
      throw new Error(
        `${this.spec.name} reads ${this.spec.window} tokens at most, and this text has ${tokens.length}.`,
      );
    }
    return {
      tokens: this.runtime.integers(tokens),
      positions: this.runtime.integers([...tokens.keys()]),
      adapter_gain: this.runtime.floats(Float32Array.of(source.tuned ? 1 : 0), [1]),
    };
  }

  /** A device that loads a graph and cannot run it must fail now, while the CPU can still be chosen. */
  private async tryOut(): Promise<void> {
    const source = { tokens: this.tokenizer.encode("a"), tuned: true };
    if (!this.decoder) return void (await this.predictMasked(source, [0], {}));
    const decoder = await this.openDecoder(source);
    await decoder.extend([{ token: this.spec.decoderStart[0], parent: -1, predict: true }], {});
  }
}
