import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { ModelHost } from "../../../server/src/assistant/model-host.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import type { SearchBench } from "../search.js";

const ROOT = join(import.meta.dirname, "../../..");

export function builtLexicon() {
  return new Speller(join(ROOT, "dist/lexicon")).lexicon;
}

/** Lends the search models themselves, for what the facade does not show. With `--cache`, the result is kept by its name. */
export async function readWithModels<Result>(
  { threads, cache }: SearchBench,
  name: string,
  work: (models) => Promise<Result>,
): Promise<Result> {
  const path = cache && join(cache, `${name}.v8`);
  if (path && existsSync(path)) return deserialize(readFileSync(path));
  const host = new ModelHost(ROOT, { device: "cpu", threads });
  const result = await host.use("search", work).finally(() => host.dispose());
  if (path) {
    mkdirSync(cache, { recursive: true });
    writeFileSync(path, serialize(result));
  }
  return result;
}
