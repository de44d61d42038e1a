/** Lines of `key TAB value` in the order of their keys, searched where they lie. Keys are ASCII. */
export class SortedTable {
  private readonly bytes: Buffer;

  constructor(bytes: Uint8Array) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  static encode(rows: Iterable<[string, string]>): Uint8Array {
    const lines = [...rows].map(([key, value]) => `${key}\t${value}\n`);
    return Buffer.from(lines.sort().join(""));
  }

  get(key: string): string | undefined {
    const { bytes } = this;
    const wanted = `${key}\t`;
    let low = 0;
    let high = bytes.length;
    while (low < high) {
      let start = (low + high) >>> 1;
      while (start > low && bytes[start - 1] !== NEW_LINE) start--;
      let same = 0;
      while (same < wanted.length && bytes[start + same] === wanted.charCodeAt(same)) same++;
      let end = start + same;
      while (end < high && bytes[end] !== NEW_LINE) end++;
      if (same === wanted.length) return bytes.toString("utf8", start + same, end);
      if (bytes[start + same] < wanted.charCodeAt(same)) low = end + 1;
      else high = start;
    }
    return undefined;
  }
}

const NEW_LINE = 10;

/** FNV-1a. In a table of half a million, one absent string in eight thousand is mistaken for a present one. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

/** Where a string's hash stands among sorted hashes, or -1. */
export function indexOfHash(hashes: Uint32Array, text: string): number {
  const hash = hashOf(text);
  let low = 0;
  let high = hashes.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (hashes[middle] < hash) low = middle + 1;
    else high = middle;
  }
  return hashes[low] === hash ? low : -1;
}
