import { extractedRows, writtenPairs } from "./committed-sources.js";

/** Each first word of some jargon, with its terms, longest first. Tabs part the terms, and bars a term's lay words. */
export function layTermsByFirstWord(): [string, string][] {
  const inSentence = (phrase: string): string => phrase.replace(/\b[A-Z](?=[a-z])/g, (letter) => letter.toLowerCase());
  const terms = new Map([
    ...extractedRows("lay-terms").map(([name, ...lay]) => [name.toLowerCase(), lay.map(inSentence)] as const),
    ...writtenPairs("lay-words").map(([term, lay]) => [term, lay.split(", ")] as const),
  ]);
  const byFirstWord = new Map<string, string[]>();
  for (const [term, lay] of [...terms].sort(([first], [second]) => second.length - first.length)) {
    const [word] = term.split(" ");
    byFirstWord.set(word, [...(byFirstWord.get(word) ?? []), [term, ...lay].join("|")]);
  }
  return [...byFirstWord].map(([word, entries]) => [word, entries.join("\t")]);
}
