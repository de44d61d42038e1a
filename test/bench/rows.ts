import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export function readRows<Row>(folder: string, file: string): Row[] {
  const bytes = readFileSync(join(folder, file));
  const lines = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString("utf8").split("\n");
  return lines.filter((line) => line !== "").map((line) => JSON.parse(line));
}

export function readProse(data: string, name: string): string[] {
  return readRows<{ text: string }>(data, `prose/${name}.jsonl.gz`).map(({ text }) => text);
}
