declare module "unbzip2-stream/lib/bit_iterator.js" {
  export interface Bits {
    bytesRead: number;
  }
  export default function bitIterator(nextBuffer: () => Uint8Array): Bits;
}

declare module "unbzip2-stream/lib/bzip2.js" {
  import type { Bits } from "unbzip2-stream/lib/bit_iterator.js";

  const bzip2: {
    /** The stream's block size, in hundreds of thousands of bytes. */
    header(bits: Bits): number;
    /** Decodes one block. Returns the running checksum, or null at the end of the stream. */
    decompress(bits: Bits, write: (byte: number) => void, work: Int32Array, size: number, crc: number): number | null;
  };
  export default bzip2;
}
