import { readFileSync } from "node:fs";

/** The rows of a table in extracted/. */
export function extractedRows(name: string): string[][] {
  return lines(`extracted/${name}.tsv`).map((line) => line.split("\t"));
}

/** The Zipf frequency of each of wordfreq's English words, commonest first. */
export function wordfreqZipfs(): Map<string, number> {
  return new Map(extractedRows("wordfreq").flatMap(([zipf, ...words]) => words.map((word) => [word, Number(zipf)])));
}

/** The paper has a list of ten thousand frequent words. */
export function frequentWords(): string[] {
  return [...wordfreqZipfs().keys()].slice(0, 10_000);
}

/** The words of a list in written/. */
export function writtenWords(name: string): string[] {
  return lines(`written/${name}.txt`).flatMap((line) => line.split(" "));
}

/** The lines of a list in written/, each cut at its colon. */
export function writtenPairs(name: string): [string, string][] {
  return lines(`written/${name}.txt`).map((line) => line.split(/: ?/) as [string, string]);
}

/** Each word of a list of sets in written/, with the other words of its set. */
export function writtenSets(name: string): [string, string][] {
  return lines(`written/${name}.txt`).flatMap((line) => {
    const words = line.split(" ");
    return words.map((word): [string, string] => [word, words.filter((other) => other !== word).join(" ")]);
  });
}

function lines(path: string): string[] {
  return readFileSync(new URL(`../${path}`, import.meta.url), "utf8")
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith("#"));
}
