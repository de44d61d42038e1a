/** Several times the distinct words of a long book, and a few megabytes. */
const MOST_ENTRIES = 50_000;
/** V8 copies a part of a string that is shorter than this: SlicedString::kMinLength. */
const SHORTEST_SLICE = 13;

/** Remembers answers by string, and forgets them all when it is full. */
export class Memo<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly compute: (key: string) => Value) {}

  get(key: string): Value {
    const known = this.values.get(key);
    if (known !== undefined || this.values.has(key)) return known as Value;
    if (this.values.size >= MOST_ENTRIES) this.values.clear();
    // A slice would keep the whole document that it was cut from alive.
    const copy = key.length < SHORTEST_SLICE ? key : Buffer.from(key, "utf16le").toString("utf16le");
    const value = this.compute(copy);
    this.values.set(copy, value);
    return value;
  }
}

/** Puts off what would slow every start, such as a schema, or a pattern with many Unicode classes. */
export function once<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}
