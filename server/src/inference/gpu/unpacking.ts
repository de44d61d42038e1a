import { on } from "node:events";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { beginPhase, type Supervision } from "../store/progress.js";
import type { Wheel } from "./wheels.js";

/** Writes a verified wheel's libraries into `folder`, with the licence that they come under. */
export async function unpackWheel(wheel: Wheel, path: string, folder: string, supervision: Supervision): Promise<void> {
  const total = wheel.libraries.reduce((sum, library) => sum + library.bytes, 0);
  const report = beginPhase(supervision, wheel.project, "copy", total);
  let done = 0;
  const archive = await promisify<string, Options, ZipFile>(yauzl.open)(path, { autoClose: false });
  try {
    for await (const [entry] of on(archive, "entry", { close: ["end"] }) as AsyncIterable<[Entry]>) {
      const library = wheel.libraries.find(({ member }) => member === entry.fileName);
      if (!library && !/\/licen[cs]e(\.txt)?$/i.test(entry.fileName)) continue;
      const input = await promisify(archive.openReadStream.bind(archive))(entry);
      const output = createWriteStream(join(folder, library?.name ?? `${wheel.project}.licence.txt`));
      const unpacking = pipeline(input, output, { signal: supervision.signal });
      if (library) input.on("data", (chunk: Buffer) => report((done += chunk.length)));
      await unpacking;
    }
  } finally {
    archive.close();
  }
}
