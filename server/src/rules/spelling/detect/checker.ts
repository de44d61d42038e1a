import type { Span } from "../../../prose/span.js";
import { shapeOf } from "../../../lexicon/casing.js";
import type { Dialect } from "../../../lexicon/dialects.js";
import type { CheckOptions, FlaggedWord } from "../flagged-word.js";
import { isKey, keyOf } from "../../../lexicon/key.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import { Memo } from "../../../memo.js";
import type { NearWordSearch } from "../../../lexicon/near-words.js";
import { eponymMeant, eponymsNear } from "../../../lexicon/eponyms.js";
import { type ForeignPassage, ForeignPassages } from "./foreign-passages.js";
import { isInReference } from "./references.js";
import { isPieceOfWord } from "./word-pieces.js";
import { phraseCovers } from "../user-words/phrases.js";
import { BOUND_PREFIXES, SplitWords } from "./split-words.js";
import { Surroundings } from "../surroundings.js";
import { addUse, type Habits, type WordUse } from "../usage.js";
import { WordJudge } from "./word-judge.js";
import { CHUNK, wordsOfChunk } from "./words.js";

export interface Survey {
  /** In order, and never overlapping. */
  findings: FlaggedWord[];
  /** The passages in other languages, whose unknown words are no findings. */
  foreign: ForeignPassage[];
  habits: Habits;
}

/** A word of a chunk that is right or wrong according to its place and the options. */
interface Suspect extends Span {
  key: string;
  reason?: "unknown" | "prefix" | Dialect;
  /** The eponyms that it is nearly spelled as. */
  eponyms: string[];
}

const NONE: Suspect[] = [];
const LONGEST_REMEMBERED_CHUNK = 64;

/** Finds the misspelled words of plain prose. Nearly every chunk has been seen before, and costs one look-up. */
export class Checker {
  private readonly judge: WordJudge;
  private readonly splitWords: SplitWords;
  private readonly foreignPassages: ForeignPassages;
  private readonly suspects = new Memo((chunk) => this.findSuspects(chunk));

  constructor(
    private readonly lexicon: Lexicon,
    search: NearWordSearch,
  ) {
    this.judge = new WordJudge(lexicon, search);
    this.splitWords = new SplitWords(lexicon, search);
    this.foreignPassages = new ForeignPassages(lexicon);
  }

  survey(prose: string, options: CheckOptions): Survey {
    const findings: FlaggedWord[] = [];
    const habits: Habits = { unknownWords: new Map(), britishLead: 0, foreignLead: -prose.length };
    for (const { 0: chunk, index } of prose.matchAll(CHUNK)) {
      const suspects = chunk.length > LONGEST_REMEMBERED_CHUNK ? this.findSuspects(chunk) : this.suspects.get(chunk);
      for (const suspect of suspects) {
        habits.britishLead += Number(suspect.reason === "en-GB") - Number(suspect.reason === "en-US");
        const free = findings.at(-1)?.end ?? 0;
        const span = { start: index + suspect.start, end: index + suspect.end };
        if (suspect.reason === "unknown") addUse(habits.unknownWords, suspect.key, this.useAt(prose, span));
        const finding = span.start < free ? undefined : this.examine(prose, span, suspect, options, free);
        if (finding) findings.push(finding);
      }
    }
    const mayBeForeign = findings.some((finding) => this.foreignPassages.mayBeNear(new Surroundings(prose, finding)));
    const passages = mayBeForeign ? this.foreignPassages.find(prose) : [];
    for (const { start, end } of passages) habits.foreignLead += 2 * (end - start);
    return { ...withoutPassages(findings, passages), habits };
  }

  private useAt(prose: string, span: Span): WordUse {
    const around = new Surroundings(prose, span);
    const isName =
      shapeOf(around.word) === "capitalised" && (!around.startsSentence || this.judge.isPersonsName(around));
    return { count: 1, isName, isDosed: around.precedesDose };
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
      const mayBeName =
        shapeOf(word) === "capitalised" && (!this.lexicon.is(key, Flag.general) || this.lexicon.is(key, Flag.name));
      const eponyms = mayBeName ? eponymsNear(this.lexicon, key) : [];
      if (reason || eponyms.length > 0) suspects.push({ ...span, key, reason, eponyms });
    }
    return suspects.length > 0 ? suspects : NONE;
  }

  /** `free` is where the last finding ended. */
  private examine(
    prose: string,
    span: Span,
    { key, reason, eponyms }: Suspect,
    options: CheckOptions,
    free: number,
  ): FlaggedWord | undefined {
    const isDialectWord = reason === "en-US" || reason === "en-GB";
    if (isDialectWord && (options.dialect ?? reason) === reason) return undefined;
    const word = prose.slice(span.start, span.end);
    if (options.accepted.some((list) => list.has(word) || phraseCovers(list, prose, span, key))) return undefined;
    const around = new Surroundings(prose, span);
    if (isDialectWord) return this.isInOtherDialect(word, key, around) ? { ...span, word, kind: "dialect" } : undefined;
    let found: Span | undefined;
    if (reason === "prefix") {
      found = this.splitWords.widenPrefix(span, key, around);
    } else if (eponymMeant(this.lexicon, key, eponyms, around) && !this.judge.isPersonsName(around)) {
      found = span;
    } else if (reason && this.judge.isMisspelled(word, key, around)) {
      const wider = this.splitWords.widen(span, key, around);
      found = wider && wider.start >= free ? wider : span;
    }
    if (!found || this.isAsWritten(word, key, around)) return undefined;
    return { ...found, word: prose.slice(found.start, found.end), kind: "spelling" };
  }

  private isInOtherDialect(word: string, key: string, around: Surroundings): boolean {
    const sense = this.lexicon.dialectSenses.get(key);
    if (sense && around.followsNumber !== (sense === "after a number")) return false;
    if (isInReference(around)) return false;
    if (shapeOf(word) !== "capitalised") return true;
    // The World Health Organization and Dr. Gray keep their spelling in every country.
    return !this.judge.isPersonsName(around) && (around.startsSentence || !this.lexicon.is(key, Flag.frequent));
  }

  private isAsWritten(word: string, key: string, around: Surroundings): boolean {
    if (/^\W{0,3}[[(]sic\b/i.test(around.after) || isPieceOfWord(this.lexicon, key, around)) return true;
    return shapeOf(word) !== "lower" && isInReference(around);
  }
}

/** A passage that holds no finding needs no note. Both lists are in order. */
function withoutPassages(all: FlaggedWord[], passages: ForeignPassage[]): Omit<Survey, "habits"> {
  const foreign = new Set<ForeignPassage>();
  let next = 0;
  const findings = all.filter(({ start, end }) => {
    while (next < passages.length && passages[next].end <= start) next++;
    const isInside = next < passages.length && passages[next].start < end;
    if (isInside) foreign.add(passages[next]);
    return !isInside;
  });
  return { findings, foreign: [...foreign] };
}
