import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** No line is as long as half of this, so a page read from anywhere holds a whole line. */
const PAGE_BYTES = 4096;

/** Bounds the time of one search, whatever the dump held: some 30,000 tokens of one length with one affix. */
const LONGEST_SCAN_BYTES = 1024 * 1024;

/** Binary search in a file of sorted lines, each a key and perhaps some fields after tabs. */
export class SortedFile {
  private readonly size: number;

  /** The file is open only during `work`, so that an import can replace it. If it is gone, there is no answer. */
  static use<Result>(path: string, work: (file: SortedFile) => Result): Result | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, "r");
      return work(new SortedFile(descriptor));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).syscall) return undefined;
      throw error;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  private constructor(private readonly descriptor: number) {
    this.size = fstatSync(descriptor).size;
  }

  isFramedBy(header: string, trailer: string): boolean {
    const end = this.read(Math.max(0, this.size - trailer.length)).toString();
    return this.read(0).toString().startsWith(header) && end === trailer;
  }

  /** The last field of the line with exactly this key. */
  valueOf(key: string): string | undefined {
    return this.valuesFrom(`${key}\t`).at(0)?.split("\t").at(-1);
  }

  /** The rest of each key that starts with `prefix`. */
  keysFrom(prefix: string): string[] {
    return this.valuesFrom(prefix).map((rest) => rest.split("\t", 1)[0]);
  }

  /** The rest of each line that starts with `prefix`. */
  valuesFrom(prefix: string): string[] {
    const found: string[] = [];
    const from = this.lineStartBefore(prefix);
    for (let position = from; position < from + LONGEST_SCAN_BYTES;) {
      const page = this.read(position);
      const end = page.lastIndexOf("\n");
      if (end < 0) break;
      for (const line of page.toString("utf8", 0, end).split("\n")) {
        if (line.startsWith(prefix)) found.push(line.slice(prefix.length));
        else if (line > prefix) return found;
      }
      position += end + 1;
    }
    return found;
  }

  /** The start of a line that sorts before `key` and is at most a page or so from it. */
  private lineStartBefore(key: string): number {
    let low = 0;
    let high = this.size;
    while (high - low > PAGE_BYTES) {
      const middle = Math.floor((low + high) / 2);
      const page = this.read(middle);
      const start = page.indexOf("\n") + 1;
      const end = page.indexOf("\n", start);
      if (end >= 0 && page.toString("utf8", start, end) < key) low = middle + start;
      else high = middle;
    }
    return low;
  }

  /** The result is good until the next read. */
  private read(position: number): Buffer {
    return PAGE.subarray(0, readSync(this.descriptor, PAGE, 0, PAGE_BYTES, position));
  }
}

const PAGE = Buffer.alloc(PAGE_BYTES);
