import type { Span } from "../../../prose/span.js";
import { shapeOf } from "../../../lexicon/casing.js";
import type { Dialect } from "../../../lexicon/dialects.js";
import type { CheckOptions, Finding } from "../finding.js";
import { isKey, keyOf } from "../../../lexicon/key.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { Memo } from "../../../memo.js";
import type { NearWordSearch } from "../../../lexicon/near-words.js";
import { phraseCovers } from "../user-words/phrases.js";
import { BOUND_PREFIXES, SplitWords } from "./split-words.js";
import { Surroundings } from "../surroundings.js";
import { WordJudge } from "./word-judge.js";
import { CHUNK, wordsOfChunk } from "./words.js";

/** A word of a chunk that is right or wrong according to its place and the options. */
interface Suspect extends Span {
  key: string;
  reason: "unknown" | "prefix" | Dialect;
}

const NONE: Suspect[] = [];
const LONGEST_REMEMBERED_CHUNK = 64;

/** Finds the misspelled words of plain prose. Nearly every chunk has been seen before, and costs one look-up. */
export class Checker {
  readonly judge: WordJudge;
  private readonly splitWords: SplitWords;
  private readonly suspects = new Memo((chunk) => this.findSuspects(chunk));

  constructor(
    private readonly lexicon: Lexicon,
    search: NearWordSearch,
  ) {
    this.judge = new WordJudge(lexicon, search);
    this.splitWords = new SplitWords(lexicon, search);
  }

  check(prose: string, options: CheckOptions): Finding[] {
    const findings: Finding[] = [];
    for (const { 0: chunk, index } of prose.matchAll(CHUNK)) {
      const suspects = chunk.length > LONGEST_REMEMBERED_CHUNK ? this.findSuspects(chunk) : this.suspects.get(chunk);
      for (const suspect of suspects) {
        const free = findings.at(-1)?.end ?? 0;
        const span = { start: index + suspect.start, end: index + suspect.end };
        const finding = span.start < free ? undefined : this.examine(prose, span, suspect, options, free);
        if (finding) findings.push(finding);
      }
    }
    return findings;
  }

  private findSuspects(chunk: string): Suspect[] {
    const suspects: Suspect[] = [];
    for (const span of wordsOfChunk(chunk)) {
      const word = chunk.slice(span.start, span.end);
      const key = keyOf(word);
      if (!isKey(key) || (word.length === 1 && key.length > 1)) continue;
      const reason = BOUND_PREFIXES.has(key)
        ? "prefix"
        : this.judge.isAlwaysRight(word, key)
          ? this.lexicon.dialectOf(key)
          : "unknown";
      if (reason) suspects.push({ ...span, key, reason });
    }
    return suspects.length > 0 ? suspects : NONE;
  }

  /** `free` is where the last finding ended. */
  private examine(
    prose: string,
    span: Span,
    { key, reason }: Suspect,
    options: CheckOptions,
    free: number,
  ): Finding | undefined {
    const isDialectWord = reason === "en-US" || reason === "en-GB";
    if (isDialectWord && (options.dialect ?? reason) === reason) return undefined;
    const word = prose.slice(span.start, span.end);
    if (options.accepted.some((list) => list.has(word) || phraseCovers(list, prose, span, key))) return undefined;
    const around = new Surroundings(prose, span);
    if (isDialectWord) return this.isInProperName(word, key, around) ? undefined : { ...span, word, kind: "dialect" };
    let found: Span | undefined;
    if (reason === "prefix") {
      found = this.splitWords.widenPrefix(span, key, around);
    } else if (this.judge.isMisspelled(word, key, around)) {
      const wider = this.splitWords.widen(span, key, around);
      found = wider && wider.start >= free ? wider : span;
    }
    return found && { ...found, word: prose.slice(found.start, found.end), kind: "spelling" };
  }

  /** The World Health Organization and Dr. Gray keep their spelling in every country. */
  private isInProperName(word: string, key: string, around: Surroundings): boolean {
    if (shapeOf(word) !== "capitalised") return false;
    return around.marksPerson || (!around.startsSentence && this.lexicon.is(key, Flag.frequent));
  }
}
