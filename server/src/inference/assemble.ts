import { type FileHandle, open, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import type { ModelSpec } from "./manifest.js";

/** Writes the weights file that a model's graphs point at, from its verified checkpoint. */
export async function assembleWeights(
  spec: ModelSpec,
  safetensorsPath: string,
  outPath: string,
  options: { signal?: AbortSignal; onProgress?: (done: number, total: number) => void } = {},
): Promise<void> {
  const layout = layoutSchema.parse(JSON.parse(await readFile(join(spec.folder, "layout.json"), "utf8")));
  const checkpoint = await open(safetensorsPath);
  const out = await open(outPath, "w");
  try {
    const starts = await readTensorStarts(checkpoint);
    const buffer = new Float32Array(VALUES_AT_ONCE);
    for (const { tensor, shape, offset, scales } of layout.tensors) {
      const count = shape.reduce((product, size) => product * size);
      for (let first = 0; first < count; first += VALUES_AT_ONCE) {
        options.signal?.throwIfAborted();
        const values = buffer.subarray(0, count - first);
        await checkpoint.read(values, 0, values.byteLength, starts[tensor] + first * FLOAT_BYTES);
        if (scales === null) {
          await writeAt(out, values, offset + first * FLOAT_BYTES);
        } else {
          const quantized = quantize(values, layout.blockSize);
          await writeAt(out, quantized.levels, offset + first);
          await writeAt(out, quantized.scales, scales + (first / layout.blockSize) * FLOAT_BYTES);
        }
      }
      options.onProgress?.(offset, spec.weights.bytes);
    }
    await out.sync();
    options.onProgress?.(spec.weights.bytes, spec.weights.bytes);
  } finally {
    await Promise.all([checkpoint.close(), out.close()]);
  }
}

/** A few milliseconds of work, so that a server that is installing still answers. */
const VALUES_AT_ONCE = 2 ** 20;
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

const layoutSchema = z.object({
  blockSize: z.int(),
  tensors: z.array(
    z.object({ tensor: z.string(), shape: z.array(z.int()), offset: z.int(), scales: z.int().nullable() }),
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

/** Bytes about 128, and a scale for each block: the format of MatMulNBits with 8 bits. */
function quantize(values: Float32Array, blockSize: number): { levels: Uint8Array; scales: Float32Array } {
  const levels = new Uint8Array(values.length);
  const scales = new Float32Array(values.length / blockSize);
  for (let block = 0; block < scales.length; block++) {
    const start = block * blockSize;
    let largest = 0;
    for (let index = start; index < start + blockSize; index++) {
      const size = Math.abs(values[index]);
      if (size > largest) largest = size;
    }
    scales[block] = largest / 127;
    const inverse = scales[block] > 0 ? 1 / scales[block] : 0;
    for (let index = start; index < start + blockSize; index++) levels[index] = values[index] * inverse + 128.5;
  }
  return { levels, scales };
}

/** A disk that fills takes part of a write in silence, and refuses the rest with its reason. */
async function writeAt(file: FileHandle, values: Uint8Array | Float32Array, position: number): Promise<void> {
  for (let written = 0; written < values.byteLength;) {
    written += (await file.write(values, written, values.byteLength - written, position + written)).bytesWritten;
  }
}
