import { fstatSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import bitIterator from "unbzip2-stream/lib/bit_iterator.js";
import bzip2 from "unbzip2-stream/lib/bzip2.js";
import { UserError } from "../../../user-error.js";

export type Progress = (bytesRead: number, bytesTotal: number) => void;

/** What is wrong with a dump, as the end of a sentence that starts with its path. */
export class DumpError extends UserError {}

const CHUNK_BYTES = 256 * 1024;
const LARGEST_BZIP2_BLOCK = 900_000;

/** Hands `consume` the XML of a plain, bz2 or multistream bz2 dump, in chunks that are good until it returns. */
export async function streamDump(
  descriptor: number,
  consume: (xml: Buffer) => void,
  progress: Progress,
): Promise<void> {
  const { size } = fstatSync(descriptor);
  const input = Buffer.allocUnsafe(CHUNK_BYTES);
  const read = (position: number): Buffer => input.subarray(0, readSync(descriptor, input, 0, CHUNK_BYTES, position));
  const steps = read(0).toString("latin1", 0, 3) === "BZh" ? decompress : copy;
  for (const position of steps(read, size, consume)) {
    progress(position, size);
    await setImmediate();
  }
}

type Read = (position: number) => Buffer;

function* copy(read: Read, size: number, consume: (xml: Buffer) => void): Generator<number> {
  for (let position = 0; position < size; position += CHUNK_BYTES) {
    consume(read(position));
    yield Math.min(size, position + CHUNK_BYTES);
  }
}

/**
 * Drives the library's decoder a block at a time. Its stream wrapper decodes the last megabyte of its input in one go,
 * so the memory that it takes depends on how well the dump compresses.
 */
function* decompress(read: Read, size: number, consume: (xml: Buffer) => void): Generator<number> {
  let position = 0;
  const bits = bitIterator(() => {
    const chunk = read(position);
    if (chunk.length === 0) throw new DumpError("is cut short. Download it again.");
    position += chunk.length;
    return chunk;
  });
  const output = Buffer.allocUnsafe(CHUNK_BYTES);
  let length = 0;
  const write = (byte: number): void => {
    output[length++] = byte;
    if (length < CHUNK_BYTES) return;
    consume(output);
    length = 0;
  };
  const work = new Int32Array(LARGEST_BZIP2_BLOCK);
  try {
    while (bits.bytesRead < size) {
      const blockSize = bzip2.header(bits) * 100_000;
      for (let checksum: number | null = 0; checksum !== null;) {
        checksum = bzip2.decompress(bits, write, work, blockSize, checksum);
        yield bits.bytesRead;
      }
    }
  } catch (error) {
    if (error instanceof DumpError || (error as NodeJS.ErrnoException).syscall) throw error;
    throw new DumpError("is a damaged bz2 file. Download it again.");
  }
  consume(output.subarray(0, length));
}
