import { readFileSync } from "node:fs";
import { WORD_CLASSES, type WordClass } from "../../server/src/search/thesaurus-format.js";

/** The groups of groups.txt. */
export function readWrittenGroups(): WrittenGroup[] {
  const groups: WrittenGroup[] = [];
  let wordClass: WordClass | undefined;
  for (const line of readWrittenLines("groups.txt")) {
    if (line.startsWith("[")) {
      wordClass = WORD_CLASSES.find((name) => line === `[${name}]`);
      continue;
    }
    if (!wordClass) throw new Error(`groups.txt: "${line}" stands under no word class.`);
    const [same, looser = []] = line.split(";").map((part) => part.split(",").map((word) => word.trim()));
    groups.push({ wordClass, same, looser });
  }
  return groups;
}

export interface WrittenGroup {
  wordClass: WordClass;
  same: string[];
  /** Offered for the words of `same`, and not the other way round. */
  looser: string[];
}

/** The lines of a list in this folder, less comments and blank lines. */
export function readWrittenLines(name: string): string[] {
  const lines = readFileSync(new URL(name, import.meta.url), "utf8").split(/\r?\n/);
  return lines.filter((line) => /^[^#]/.test(line));
}
