import { closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { bisect } from "../../../prose/bisect.js";

/** How much text is sorted in memory at once. It takes some 30 MB of heap. */
const RUN_CHARACTERS = 4_000_000;
const READ_BYTES = 32 * 1024;

/** Sorts more lines than memory holds, through sorted runs in a scratch folder. */
export class ExternalSort {
  private lines: string[] = [];
  private characters = 0;
  private readonly runs: string[] = [];

  constructor(
    private readonly folder: string,
    private readonly runCharacters = RUN_CHARACTERS,
  ) {}

  add(line: string): void {
    // A line made of slices would keep alive every chunk of the dump that they were cut from.
    this.lines.push(Buffer.from(line).toString());
    this.characters += line.length;
    if (this.characters >= this.runCharacters) this.spill();
  }

  *sorted(): Generator<string> {
    this.spill();
    // The runs are kept in descending order of their next lines.
    const queue: { line: string; rest: Iterator<string> }[] = [];
    const enqueue = (rest: Iterator<string>): void => {
      const next = rest.next();
      if (next.done) return;
      const place = bisect(queue.length, (index) => queue[index].line < next.value);
      queue.splice(place, 0, { line: next.value, rest });
    };
    for (const run of this.runs) enqueue(linesOf(run));
    for (let first; (first = queue.pop()); enqueue(first.rest)) yield first.line;
  }

  private spill(): void {
    if (this.lines.length === 0) return;
    const path = join(this.folder, `run-${this.runs.length}`);
    writeFileSync(path, `${this.lines.sort().join("\n")}\n`);
    this.runs.push(path);
    this.lines = [];
    this.characters = 0;
  }
}

/** Holds no descriptor between reads, since a whole Wikipedia makes more runs than macOS lets a process open. */
function* linesOf(path: string): Generator<string> {
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  const decoder = new StringDecoder("utf8");
  let unfinished = "";
  for (let position = 0; ;) {
    const descriptor = openSync(path, "r");
    const length = readSync(descriptor, buffer, 0, READ_BYTES, position);
    closeSync(descriptor);
    if (length === 0) return;
    position += length;
    const lines = (unfinished + decoder.write(buffer.subarray(0, length))).split("\n");
    unfinished = lines.pop()!;
    yield* lines;
  }
}
