import type { Span } from "../../prose/span.js";
import type { Mode } from "../candidate.js";
import { isHeading } from "../prose/verdicts.js";
import { contentStems, type SummaryLexicon, wordsOf } from "../words.js";
import { caveatIn, forbids, makesAWarningGraver } from "./caveats.js";
import { clausesOf } from "./clauses.js";
import { conditionsIn } from "./conditions.js";
import { isCarried, openingConditionIn, subjectIn } from "./subject.js";
import { peak, SURE, type TaggedWord, textOf } from "./tagger.js";
import { PROSE_REASONS, type Reason, type Tag } from "./tags.js";

/** Chooses the clauses of one text that are quoted beside its summary. */
export class LeftOut {
  private readonly clauses: TaggedWord[][];
  private readonly sentences: TaggedWord[][];

  constructor(
    private readonly lexicon: SummaryLexicon,
    private readonly text: string,
    private readonly words: TaggedWord[],
    private readonly mode: Mode,
    private readonly thresholds: Thresholds = THRESHOLDS,
  ) {
    this.clauses = clausesOf(words, LONGEST_CLAUSE[mode]);
    this.sentences = clausesOf(words, Infinity);
  }

  /** These do not depend on the summary: one that has a warning's words still does not say that they are urgent. */
  warnings(): Quotation[] {
    return this.quote(this.clauses.flatMap((_, index) => this.asWarning(index) ?? []));
  }

  /** Most important first. What the tagger is unsure of is quoted only while the quotations stay short. */
  beside(summary: string, drafts: string[] = []): Quotation[] {
    const carried = new Set(contentStems(summary));
    const subject = this.mode === "question" ? subjectIn(this.text, this.clauses, drafts, carried) : undefined;
    const condition = openingConditionIn(this.text, this.clauses, carried);
    const picks = this.clauses.flatMap((_, index): Pick | [] => {
      const pick = this.asWarning(index) ?? this.asOmission(index, carried);
      if (pick?.isSure || (index !== subject && index !== condition)) return pick ?? [];
      const reason = index === condition ? "diagnosis" : (pick?.reason ?? "request");
      return { index, reason, tier: 1, score: 0, isSure: true };
    });
    const sizeOf = ({ index }: Pick): number => this.clauses[index].length;
    const kept = picks.filter(({ isSure }) => isSure);
    const share = this.words.length * QUOTED_SHARE[this.mode];
    let room = Math.min(Math.max(share, FEWEST_QUOTED_WORDS[this.mode]), MOST_QUOTED_WORDS);
    for (const pick of kept) room -= sizeOf(pick);
    for (const pick of picks.filter(({ isSure }) => !isSure).sort(byImportance)) {
      if (sizeOf(pick) > room) continue;
      kept.push(pick);
      room -= sizeOf(pick);
    }
    return this.quote(kept);
  }

  private asWarning(index: number): Pick | undefined {
    // "My stools are black, and I felt faint" is one warning, whichever half the tagger is sure of.
    const { start } = this.clauses[index][0];
    const sentence = this.sentences.findLast(([first]) => first.start <= start)!;
    const score = peak(sentence.length <= LONGEST_WHOLE_WARNING ? sentence : this.clauses[index], "warning");
    const threshold = this.mode === "question" ? this.thresholds.warning : SURE;
    return score >= threshold ? { index, reason: "warning", tier: 0, score, isSure: true } : undefined;
  }

  private asOmission(index: number, carried: Set<string>): Pick | undefined {
    const clause = this.clauses[index];
    const typed = textOf(this.text, clause);
    const missing = (tag: Tag, threshold: number): TaggedWord[] =>
      phrasesOf(clause, tag, threshold)
        .filter((phrase) => !isCarried(textOf(this.text, phrase), carried))
        .flat();
    const pick = (reason: Reason, tier: number, score: number, isSure = false): Pick => {
      return { index, reason, tier, score, isSure };
    };

    if (this.mode === "question") {
      const request = peak(missing("request", SURE), "request");
      if (request > 0) return pick("request", 1, request, true);
      const nearWarning = peak(missing("warning", this.thresholds.nearWarning), "warning");
      if (nearWarning > 0) return pick("caveat", 2, nearWarning, true);
      if (this.followsWarning(index)) return pick("caveat", 2, 0, true);
      const isGraver = makesAWarningGraver(typed);
      if (isGraver && this.clauses.some((_, other) => this.asWarning(other))) return pick("caveat", 2, 0, true);
      const drugs = wordsOf(typed).filter((word) => this.lexicon.isDrug(word));
      if (drugs.some((drug) => !isCarried(drug, carried))) return pick("medication", 3, drugs.length);
      const conditions = conditionsIn(typed);
      const diagnosis = peak(missing("diagnosis", SURE), "diagnosis");
      if (conditions.some((name) => !isCarried(name, carried))) return pick("diagnosis", 3, 0);
      // The tagger learnt diagnoses in prose. What it takes for one in a message is more often a symptom.
      return diagnosis > 0 ? pick("caveat", 4, diagnosis) : undefined;
    }
    if (isHeading(typed) && peak(clause, "vital") < SURE) return undefined;
    const vital = missing("vital", this.thresholds.vital);
    const caveat = caveatIn(typed);
    if (caveat && !isCarried(caveat, carried) && peak(vital, "vital") < SURE) return pick("caveat", 1, SURE, true);
    if (peak(vital, "vital") >= SURE) return pick(reasonOf(vital), 1, peak(vital, "vital"), true);
    if (forbids(typed) && !isCarried(typed, carried)) return pick("caveat", 1, 0);
    const lesser = [...vital, ...PROSE_REASONS.flatMap((reason) => missing(reason, SURE))];
    // A lesser diagnosis goes before a lesser anything else.
    const score = peak(lesser, "vital") + peak(lesser, "diagnosis");
    return lesser.length > 0 ? pick(reasonOf(lesser), 2, score) : undefined;
  }

  /** A second symptom is often explained away, and the tagger with it: "my calf is hot, and I puff, being unfit". */
  private followsWarning(index: number): boolean {
    const [{ opensSentence, input }] = this.clauses[index];
    return !opensSentence && input === "and" && this.asWarning(index - 1) !== undefined;
  }

  /** Neighbours in one sentence that are quoted for one reason make one quotation. */
  private quote(picks: Pick[]): Quotation[] {
    const joined: (Pick & Span)[] = [];
    for (const pick of picks.toSorted((first, second) => first.index - second.index)) {
      const [clause, last] = [this.clauses[pick.index], joined.at(-1)];
      const { start } = clause[0];
      const end = start + textOf(this.text, clause).replace(/(?<=[^,;\s])[,;]+$/, "").length;
      if (last?.index === pick.index - 1 && last.reason === pick.reason && !clause[0].opensSentence) {
        Object.assign(last, [last, pick].sort(byImportance)[0], { index: pick.index, start: last.start, end });
      } else joined.push({ ...pick, start, end });
    }
    return joined
      .sort(byImportance)
      .map(({ start, end, reason }) => ({ text: this.text.slice(start, end), start, end, reason }));
  }
}

export interface Quotation extends Span {
  /** As it was typed. */
  text: string;
  reason: Reason;
}

/** The least that a word must score for its clause to be quoted. */
export interface Thresholds {
  warning: number;
  /** A clause that falls short of a warning, and not by much, is quoted as a caveat. */
  nearWarning: number;
  vital: number;
}

/** From the benchmark's `tune-quotations` section. */
export const THRESHOLDS: Thresholds = { warning: 0.07, nearWarning: 0.03, vital: 0.003 };

/** A note's sentences lose their sense when cut, and a patient's run on. */
const LONGEST_CLAUSE: Record<Mode, number> = { question: 14, prose: 24 };
const LONGEST_WHOLE_WARNING = 26;
/** Past these, a reader might as well read the text. */
const QUOTED_SHARE: Record<Mode, number> = { question: 0.55, prose: 0.4 };
const MOST_QUOTED_WORDS = 150;
/** A short report is all findings, and its share would not hold them. */
const FEWEST_QUOTED_WORDS: Record<Mode, number> = { question: 0, prose: 45 };

interface Pick {
  /** Of the clause. */
  index: number;
  reason: Reason;
  /** A lower tier comes first, and within a tier a higher score. */
  tier: number;
  score: number;
  /** Whether it is quoted however long the quotations grow. */
  isSure: boolean;
}

function byImportance(first: Pick, second: Pick): number {
  return first.tier - second.tier || second.score - first.score;
}

/** The runs of words that reach the threshold. */
function phrasesOf(clause: TaggedWord[], tag: Tag, threshold: number): TaggedWord[][] {
  const phrases: TaggedWord[][] = [[]];
  for (const word of clause) {
    if (word.scores[tag] >= threshold) phrases.at(-1)!.push(word);
    else phrases.push([]);
  }
  return phrases.filter(({ length }) => length > 0);
}

function reasonOf(words: TaggedWord[]): (typeof PROSE_REASONS)[number] {
  const totalOf = (reason: Reason): number => words.reduce((sum, { scores }) => sum + scores[reason], 0);
  const [likeliest] = PROSE_REASONS.toSorted((first, second) => totalOf(second) - totalOf(first));
  // To call a phrase a diagnosis is to make one.
  return likeliest === "diagnosis" && peak(words, likeliest) < SURE ? "result" : likeliest;
}
