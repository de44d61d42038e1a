import { isUtf8 } from "node:buffer";
import { ModelsUnavailableError, UserError } from "../assistant.js";
import { print } from "./output.js";

/** Answers each `{field}` line of standard input with one line, as soon as it is ready. A bad line gets `{error}`. */
export async function answerJsonLines(field: string, answer: (value: string) => Promise<object>): Promise<void> {
  for await (const line of splitLines(process.stdin)) {
    if (line?.toString().trim() === "") continue;
    let result: object;
    try {
      result = await answer(readField(line, field));
    } catch (error) {
      if (!(error instanceof UserError) || error instanceof ModelsUnavailableError) throw error;
      result = { error: error.message };
    }
    await print(`${JSON.stringify(result)}\n`);
  }
}

/** Well above the longest text that can be summarized, even with every character escaped. */
const LINE_LIMIT_BYTES = 1_000_000;
const NEWLINE = 0x0a;

function readField(line: Buffer | undefined, field: string): string {
  if (!line) throw new UserError("The line is past the limit of 1 MB.");
  if (!isUtf8(line)) throw new UserError("The line is not UTF-8.");
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(line))?.[field];
  } catch {
    throw new UserError(`The line is not JSON. Send {"${field}": "..."}.`);
  }
  if (typeof value !== "string") throw new UserError(`The line has no "${field}" string. Send {"${field}": "..."}.`);
  return value;
}

/** Gives undefined for a line past the limit. readline would hold such a line whole, and hide bytes that are not UTF-8. */
async function* splitLines(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer | undefined> {
  let parts: Buffer[] = [];
  let size = 0;
  const keep = (part: Buffer): void => {
    size += part.length;
    if (size <= LINE_LIMIT_BYTES) parts.push(part);
  };
  const take = (): Buffer | undefined => {
    const line = size <= LINE_LIMIT_BYTES ? Buffer.concat(parts) : undefined;
    parts = [];
    size = 0;
    return line;
  };

  for await (const chunk of stream) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      keep(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    keep(chunk.subarray(start));
  }
  yield take();
}
