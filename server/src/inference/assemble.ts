import { type FileHandle, open, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import type { ModelSpec } from "./manifest.js";
import { QuantizedMatrix } from "./quantized-matrix.js";

/** Writes the weights file that a model's graphs point at, from its verified checkpoint. */
export async function assembleWeights(
  spec: ModelSpec,
  safetensorsPath: string,
  outPath: string,
  options: { signal?: AbortSignal; onProgress?: (done: number, total: number) => void } = {},
): Promise<void> {
  const layout = layoutSchema.parse(JSON.parse(await readFile(join(spec.folder, "layout.json"), "utf8")));
  const checkpoint = await open(safetensorsPath);
  let out: FileHandle | undefined;
  try {
    out = await open(outPath, "w");
    const starts = await readTensorStarts(checkpoint);
    for (const placement of layout.tensors) {
      const chunks = readRows(checkpoint, starts[placement.tensor], placement.shape, options.signal);
      if (placement.scales === null) {
        for await (const { first, values } of chunks)
          await writeAt(out, values, placement.offset + first * FLOAT_BYTES);
      } else {
        const quantized = new QuantizedMatrix(placement);
        for await (const { first, values } of chunks) quantized.set(first, values);
        await writeAt(out, quantized.levels, placement.offset);
        await writeAt(out, quantized.scales, placement.scales);
      }
      options.onProgress?.(placement.offset, spec.weights.bytes);
    }
    await out.sync();
    options.onProgress?.(spec.weights.bytes, spec.weights.bytes);
  } finally {
    await Promise.all([checkpoint.close(), out?.close()]);
  }
}

/** A few milliseconds of work, so that a server that is installing still answers. */
const VALUES_AT_ONCE = 2 ** 20;
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

const layoutSchema = z.object({
  tensors: z.array(
    z.object({
      tensor: z.string(),
      shape: z.array(z.int()),
      form: z.enum(["float", "table", "product"]),
      offset: z.int(),
      scales: z.int().nullable(),
      outliers: z.array(z.tuple([z.int(), z.int()])),
    }),
  ),
});

/** A safetensors file is the length of a JSON header, the header, and the tensors that it places. */
async function readTensorStarts(file: FileHandle): Promise<Record<string, number>> {
  const lengthField = (await file.read(Buffer.alloc(8), 0, 8, 0)).buffer;
  const length = Number(lengthField.readBigUInt64LE());
  const header = (await file.read(Buffer.alloc(length), 0, length, 8)).buffer.toString();
  const entries = Object.entries<{ data_offsets?: number[] }>(JSON.parse(header));
  return Object.fromEntries(entries.map(([name, entry]) => [name, 8 + length + (entry.data_offsets?.[0] ?? 0)]));
}

/** A tensor's values, some whole rows at a time, each time with the index of the first. */
async function* readRows(
  file: FileHandle,
  start: number,
  shape: number[],
  signal?: AbortSignal,
): AsyncGenerator<{ first: number; values: Float32Array }> {
  const count = shape.reduce((product, size) => product * size);
  const width = shape[shape.length - 1];
  const buffer = new Float32Array(Math.min(count, Math.ceil(VALUES_AT_ONCE / width) * width));
  for (let first = 0; first < count; first += buffer.length) {
    signal?.throwIfAborted();
    const values = buffer.subarray(0, count - first);
    await file.read(values, 0, values.byteLength, start + first * FLOAT_BYTES);
    yield { first, values };
  }
}

/** A disk that fills takes part of a write in silence, and refuses the rest with its reason. */
async function writeAt(file: FileHandle, values: Int8Array | Float32Array, position: number): Promise<void> {
  for (let written = 0; written < values.byteLength;) {
    written += (await file.write(values, written, values.byteLength - written, position + written)).bytesWritten;
  }
}
