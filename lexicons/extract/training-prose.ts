import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** The medical training prose. One trial in twenty is held out of the counts, so that their weight can be fitted on it. */
export function trainingProse(data: string): { counted: string[]; heldOut: string[] } {
  const [pages, trials] = ["medquad-train", "pmc-trials-train"].map((name) =>
    gunzipSync(readFileSync(join(data, `prose/${name}.jsonl.gz`)))
      .toString("utf8")
      .trim()
      .split("\n")
      .map((line) => (JSON.parse(line) as { text: string }).text),
  );
  const isHeldOut = (index: number): boolean => index % 20 === 0;
  return {
    counted: [...pages, ...trials.filter((_, index) => !isHeldOut(index))],
    heldOut: trials.filter((_, index) => isHeldOut(index)),
  };
}
