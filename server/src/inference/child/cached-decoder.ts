import type { Decoder, DecoderToken, Prediction, Wanted } from "../language-model.js";
import { closedMask } from "./attention-mask.js";
import { readPredictions } from "./predictions.js";
import type { Runtime, Session, Tensor } from "./runtime.js";

/** A decoder over one encoded text, with the keys and values of every token that it has been given. */
export class CachedDecoder implements Decoder {
  private readonly parents: number[] = [];
  private readonly positions: number[] = [];
  /** For each of the graph's key and value outputs, one row a token. */
  private readonly caches: Map<string, Float32Array[]>;
  private readonly width: number;

  constructor(
    private readonly runtime: Runtime,
    private readonly session: Session,
    private readonly fixedInputs: Record<string, Tensor>,
  ) {
    const cached = session.outputNames.filter((name) => session.inputNames.includes(`past_${name}`));
    this.caches = new Map(cached.map((name) => [name, []]));
    const [, heads, , headWidth] = fixedInputs.source_key_0.dims;
    this.width = heads * headWidth;
  }

  async extend(tokens: DecoderToken[], wanted: Wanted): Promise<Prediction[]> {
    const first = this.parents.length;
    for (const { parent } of tokens) {
      this.parents.push(parent);
      this.positions.push(parent < 0 ? 0 : this.positions[parent] + 1);
    }
    const added = tokens.map((_, index) => first + index);
    const past = this.cachedAncestors(added, first);
    const visible = [...past, ...added];
    const outputs = await this.session.run({
      ...this.fixedInputs,
      ...this.pastInputs(past),
      tokens: this.runtime.integers(tokens.map(({ token }) => token)),
      positions: this.runtime.integers(this.positions.slice(first)),
      all_positions: this.runtime.integers(visible.map((number) => this.positions[number])),
      mask: this.mask(added, visible),
      predict: this.runtime.integers(tokens.flatMap(({ predict }, index) => (predict ? [index] : []))),
    });
    for (const [name, rows] of this.caches) {
      const states = outputs[name].data as Float32Array;
      tokens.forEach((_, index) => rows.push(states.subarray(index * this.width, (index + 1) * this.width)));
    }
    return readPredictions(outputs.log_probabilities, wanted);
  }

  /** Branches that have been given up are left out, so a step costs what its living branches hold. */
  private cachedAncestors(added: number[], first: number): number[] {
    const ancestors = new Set<number>();
    for (const number of added) {
      for (let at = this.parents[number]; at >= 0 && at < first && !ancestors.has(at); at = this.parents[at]) {
        ancestors.add(at);
      }
    }
    return [...ancestors];
  }

  private pastInputs(past: number[]): Record<string, Tensor> {
    const size = past.length * this.width;
    if (scratch.length < size * this.caches.size) scratch = new Float32Array(2 * size * this.caches.size);
    return Object.fromEntries(
      [...this.caches].map(([name, rows], layer) => {
        const states = scratch.subarray(layer * size, (layer + 1) * size);
        past.forEach((number, index) => states.set(rows[number], index * this.width));
        return [`past_${name}`, this.runtime.floats(states, [1, past.length, this.width])];
      }),
    );
  }

  private mask(added: number[], visible: number[]): Tensor {
    const columns = new Map(visible.map((number, column) => [number, column]));
    const mask = closedMask(added.length, visible.length);
    added.forEach((number, row) => {
      for (let at = number; at >= 0; at = this.parents[at]) mask[row * visible.length + columns.get(at)!] = 0;
    });
    return this.runtime.floats(mask, [1, 1, added.length, visible.length]);
  }
}

/** The process runs one step at a time, so every decoder lays its past out in the same memory. */
let scratch = new Float32Array(1);
