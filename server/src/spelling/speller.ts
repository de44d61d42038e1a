import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Advice, CheckOptions, Finding, WordKnowledge } from "./finding.js";

/** Finds misspelled words in plain prose, and advises on each. */
export class Speller {
  readonly lexicon: WordKnowledge;
  private readonly ranks: Map<string, number>;

  constructor(lexiconFolder: string, _aliases?: unknown) {
    const words = readFileSync(join(lexiconFolder, "words.txt"), "utf8").split("\n");
    const ranks = (this.ranks = new Map(words.map((word, rank) => [word, rank + 1])));
    const matching = (prefix: string, suffix: string, limit: number): string[] =>
      words.filter((word) => word.startsWith(prefix) && word.endsWith(suffix)).slice(0, limit);
    this.lexicon = {
      has: (word) => ranks.has(word.toLowerCase()) || ranks.has(word.toLowerCase().replace(/(s|ed|ing|ly)$/, "")),
      hasPrefix: (prefix) => words.some((word) => word.startsWith(prefix)),
      withPrefix: (prefix, limit) => matching(prefix, "", limit),
      matching,
      logFrequency: (word) => -Math.log(10 * (ranks.get(word.toLowerCase()) ?? 1e7)),
      isDrug: () => false,
      genericName: () => undefined,
      inDialect: (word) => word,
      dialectOf: () => undefined,
      confusables: () => [],
    };
  }

  check(prose: string, options: CheckOptions): Finding[] {
    return [...prose.matchAll(/\p{L}{3,}/gu)]
      .filter(([word]) => !this.lexicon.has(word) && !options.accepted.some((list) => list.has(word)))
      .map(({ 0: word, index }) => ({ start: index, end: index + word.length, word, kind: "spelling" }));
  }

  advise(_text: string, finding: Finding, _options: CheckOptions): Advice {
    const word = finding.word.toLowerCase();
    const near = new Set<string>();
    for (let at = 0; at < word.length; at++) {
      for (const letter of ["", ..."abcdefghijklmnopqrstuvwxyz"]) {
        near.add(word.slice(0, at) + letter + word.slice(at)).add(word.slice(0, at) + letter + word.slice(at + 1));
      }
    }
    const suggestions = [...near]
      .filter((text) => this.ranks.has(text))
      .map((text) => ({ text, source: "medical words", score: this.lexicon.logFrequency(text) }))
      .sort((a, b) => b.score - a.score);
    return { suggestions, fix: suggestions.length === 1 ? suggestions[0].text : undefined };
  }
}
