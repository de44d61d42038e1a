import { fileURLToPath } from "node:url";
import { readRows } from "../../../test/bench/rows.js";

export function readLabels<Row>(name: string): Row[] {
  return readRows(fileURLToPath(new URL("../labels", import.meta.url)), `${name}.jsonl`);
}

/** Numbers from 0 up to 1, the same for the same seed (Park and Miller's generator). */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export { readRows };
