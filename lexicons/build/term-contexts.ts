import { extractedRows } from "./committed-sources.js";

/** A context that more words fill than this, such as `of *`, says nothing about any of them. */
const MOST_WORDS = 300;

/**
 * For each context of one or two words, as `saddle *` or `cox * hazards`, the words that terms have there. An entry is
 * the word, its share of those terms in thousandths, and 1 if it makes a whole term with the context.
 */
export function termContexts(isOffered: (word: string) => boolean): [string, string][] {
  const counts = new Map<string, Map<string, { terms: number; isWhole: boolean }>>();
  for (const [term] of extractedRows("terms")) {
    const words = term.split(" ");
    words.forEach((word, at) => {
      if (!isOffered(word)) return;
      for (const [before, after] of REACHES) {
        if (at < before || at + after >= words.length) continue;
        const context = words
          .slice(at - before, at + after + 1)
          .with(before, "*")
          .join(" ");
        const fillers = counts.get(context) ?? counts.set(context, new Map()).get(context)!;
        const count = fillers.get(word) ?? fillers.set(word, { terms: 0, isWhole: false }).get(word)!;
        count.terms++;
        count.isWhole ||= before + after + 1 === words.length;
      }
    });
  }
  return [...counts].flatMap(([context, fillers]): [string, string][] => {
    if (fillers.size > MOST_WORDS) return [];
    const total = [...fillers.values()].reduce((sum, { terms }) => sum + terms, 0);
    const entries = [...fillers].map(
      ([word, { terms, isWhole }]) => `${word} ${Math.ceil((1000 * terms) / total)}${isWhole ? " 1" : ""}`,
    );
    return [[context, entries.join("\t")]];
  });
}

/** How many words a context has before the gap, and after it. */
const REACHES = [
  [1, 0],
  [0, 1],
  [2, 0],
  [1, 1],
  [0, 2],
];
