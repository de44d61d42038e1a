import { isDeepStrictEqual } from "node:util";
import type { Exemptions } from "../prose/directives.js";
import type { Block, ProseDocument } from "../prose/document.js";
import { keepMarkup } from "../prose/keep-markup.js";
import { isRead } from "../prose/languages.js";
import { Passage } from "../prose/passage.js";
import type { Reading } from "../prose/reading.js";
import type { Span } from "../prose/span.js";
import { BlockEdit } from "./block-edit.js";
import { type BriefFinding, type Finding, inOrder } from "./finding.js";
import type { Advice, DocumentRule, Gathered, Problem, ProseBlock, RuleContext } from "./rule.js";
import { type ActiveRule, concerns } from "./selection.js";

const UNREAD_FORMAT = "Ossicle does not read this format, so nothing in it is changed for you.";

/** Runs some rules over one document. After an edit, only the blocks that changed are read again. */
export class DocumentCheck {
  private readonly checked = new WeakMap<Reading, CheckedBlock>();
  private latest?: {
    text: string;
    detections?: Detection[];
    passage?: Passage;
    gathered: Map<Gather, Gathered<unknown>[]>;
  };
  /** What the document rules last found, before the directives. */
  private judged?: { blocks: Block[]; verdicts: Map<ActiveRule, Detection[]> };
  /** By word. It stands in until a word whose block was read again has its advice, so that no message flickers. */
  private readonly lastCautions = new Map<string, string | undefined>();

  constructor(
    private readonly document: ProseDocument,
    private readonly rules: ActiveRule[],
    private readonly context: RuleContext,
  ) {}

  /** Checks the block of that number, so that a caller can pause between blocks. False past the last. */
  checkBlock(index: number, gather?: Gather): boolean {
    const block = this.document.block(index);
    if (block && gather) this.factsOf(block, gather);
    else if (block) this.resultsOf(block);
    return block !== undefined;
  }

  /** In order, with the directives applied. They hold until the text changes. */
  detections(): Detection[] {
    return (this.current().detections ??= this.detect());
  }

  /** Each block's facts, for a feature that needs what a document rule gathers, whether or not the rule is on. */
  gathered<Facts>(gather: Gather<Facts>): Gathered<Facts>[] {
    const { gathered } = this.current();
    if (!gathered.has(gather)) {
      let end = 0;
      const all = this.document.blocksIn().map((block) => {
        const start = end;
        end += block.reading.prose.length;
        return { start, facts: this.factsOf(block, gather) };
      });
      gathered.set(gather, all);
    }
    return gathered.get(gather) as Gathered<Facts>[];
  }

  /** Whether `whole` has no dear work left to do. */
  isAdvised({ flag }: Detection): boolean {
    const { rule } = flag.active;
    if (rule.scope !== "block" || !rule.advise) return true;
    return flag.advice !== undefined && (!rule.evidence || isDeepStrictEqual(flag.evidence, this.evidenceFor(flag)));
  }

  /** Until the advice is known, its message has the caution that the word last had, if any. */
  brief({ start, end, word, flag, related }: Detection): BriefFinding {
    const { rule, kind, severity } = flag.active;
    const caution = flag.advice ? flag.advice.caution : (flag.problem.caution ?? this.lastCautionOf(flag));
    const message = caution ? `${flag.problem.message} ${caution}` : flag.problem.message;
    const finding = { start, end, word, rule: rule.id, kind, severity, message };
    return related ? { ...finding, related } : finding;
  }

  whole(detection: Detection): Finding {
    const { flag } = detection;
    if (!flag.advice || !this.isAdvised(detection)) flag.advice = this.advise(detection);
    return { ...this.brief(detection), ...flag.advice };
  }

  private lastCautionOf({ active, word }: Flagged): string | undefined {
    return active.rule.flagsWords ? this.lastCautions.get(word) : undefined;
  }

  private detect(): Detection[] {
    const detections: Detection[] = [];
    const exemptions = new Map<ActiveRule, Exemptions>();
    const add = (detection: Detection): void => {
      const { active, asRead } = detection.flag;
      const { id, flagsWords } = active.rule;
      if (!exemptions.has(active)) exemptions.set(active, this.exemptionsFrom(id));
      if (!exemptions.get(active)!.covers(detection, flagsWords ? asRead : "")) detections.push(detection);
    };

    for (const block of this.document.blocksIn()) {
      for (const flag of this.resultsOf(block).flags) {
        const related = flag.problem.related?.map((place) => ({
          ...place,
          ...shifted(block.reading.toSource(place), block.start),
        }));
        add({ start: block.start + flag.start, end: block.start + flag.end, word: flag.word, flag, block, related });
      }
    }
    for (const verdicts of this.judgeAll().values()) verdicts.forEach(add);
    if (this.lastCautions.size > 2 * detections.length) this.forgetCautions(detections);
    return detections.sort(inOrder);
  }

  /** Each word keeps alive the version of the document that it was cut from. */
  private forgetCautions(detections: Detection[]): void {
    const flagged = new Set(detections.map(({ flag }) => flag.word));
    for (const word of this.lastCautions.keys()) if (!flagged.has(word)) this.lastCautions.delete(word);
  }

  private judgeAll(): Map<ActiveRule, Detection[]> {
    const blocks = this.document.blocksIn();
    const edit = this.judged && BlockEdit.between(this.judged.blocks, blocks);
    const kept = new Map<Gather, boolean>();
    const keeps = (gather: Gather): boolean => {
      if (edit && !kept.has(gather))
        kept.set(gather, edit.keeps(this.factsOf(edit.before, gather), this.factsOf(edit.after, gather)));
      return kept.get(gather) ?? false;
    };
    const verdicts = new Map<ActiveRule, Detection[]>();
    for (const active of this.rules) {
      const { rule } = active;
      if (rule.scope !== "document") continue;
      const moved = keeps(rule.gather) ? movedBy(edit!, this.judged!.verdicts.get(active)!) : undefined;
      verdicts.set(active, moved ?? this.judge(active, rule));
    }
    this.judged = { blocks, verdicts };
    return verdicts;
  }

  private judge(active: ActiveRule, rule: DocumentRule): Detection[] {
    return rule.judge(this.gathered(rule.gather), this.context).map((problem) => {
      const whole = (this.current().passage ??= new Passage(this.document));
      const { start, end } = whole.toDocument(problem);
      const word = this.document.text.slice(start, end);
      const related = problem.related?.map((place) => ({ ...place, ...whole.toDocument(place) }));
      return { start, end, word, related, flag: { start, end, word, asRead: whole.slice(problem), active, problem } };
    });
  }

  private exemptionsFrom(ruleId: string): Exemptions {
    return this.document.exemptions((directive) => concerns(directive, ruleId));
  }

  private advise(detection: Detection): Advice {
    const { flag, block } = detection;
    const { rule } = flag.active;
    let given: Partial<Advice> = flag.problem;
    if (rule.scope === "block" && rule.advise) {
      flag.evidence = this.evidenceFor(flag);
      given = rule.advise(this.proseOf(block!), flag.problem, this.context, flag.evidence);
    }
    if (given.fix !== undefined && !isRead(this.document.languageId)) {
      given = { ...given, fix: undefined, caution: UNREAD_FORMAT };
    }
    const { suggestions = [], fix, caution } = given;
    if (rule.flagsWords) this.lastCautions.set(flag.word, caution);
    const typed = (text: string): string =>
      flag.asRead === flag.word ? text : keepMarkup(this.document, detection, text);
    return {
      suggestions: suggestions.map((suggestion) => ({ ...suggestion, text: typed(suggestion.text) })),
      ...(fix !== undefined && { fix: typed(fix) }),
      ...(caution && { caution }),
    };
  }

  private evidenceFor({ active: { rule }, problem }: Flagged): unknown {
    const evidence = rule.scope === "block" ? rule.evidence : undefined;
    return evidence?.about(problem, this.gathered(evidence.gather), this.context);
  }

  private factsOf(block: Block, gather: Gather): unknown {
    const { facts } = this.resultsOf(block);
    if (!facts.has(gather)) facts.set(gather, gather(this.proseOf(block), this.context));
    return facts.get(gather);
  }

  private resultsOf(block: Block): CheckedBlock {
    const { reading } = block;
    const known = this.checked.get(reading);
    if (known) return known;

    const prose = this.proseOf(block);
    const results: CheckedBlock = { flags: [], facts: new Map() };
    for (const active of this.rules) {
      const { rule } = active;
      if (rule.scope === "sentence") continue;
      const gather = rule.scope === "document" ? rule.gather : rule.evidence?.gather;
      if (gather && !results.facts.has(gather)) results.facts.set(gather, gather(prose, this.context));
      for (const problem of rule.scope === "block" ? rule.find(prose, this.context) : []) {
        const { start, end } = reading.toSource(problem);
        const asRead = reading.prose.slice(problem.start, problem.end);
        const word = reading.source.slice(start, end);
        results.flags.push({ start, end, word, asRead, active, problem });
      }
    }
    this.checked.set(reading, results);
    return results;
  }

  private proseOf({ reading }: Block): ProseBlock {
    const { checked: text, prose, source, languages } = reading;
    return {
      text,
      prose,
      source,
      languages,
      toSource: (span) => reading.toSource(span),
      toText: (at) => reading.toProse(at),
    };
  }

  private current(): NonNullable<DocumentCheck["latest"]> {
    const { text } = this.document;
    if (this.latest?.text !== text) this.latest = { text, gathered: new Map() };
    return this.latest;
  }
}

/** A problem at its place in the document. `brief` and `whole` make a finding of it. */
export interface Detection extends Pick<BriefFinding, "start" | "end" | "word" | "related"> {
  flag: Flagged;
  block?: Block;
}

export type Gather<Facts = unknown> = DocumentRule<Facts>["gather"];

interface CheckedBlock {
  flags: Flagged[];
  facts: Map<Gather, unknown>;
}

/** What outlives an edit elsewhere. Its offsets are into the source of its block. */
interface Flagged extends Span {
  active: ActiveRule;
  problem: Problem;
  word: string;
  /** The word without markup. */
  asRead: string;
  advice?: Advice;
  /** What the advice was given on. */
  evidence?: unknown;
}

/** Undefined where the edit touches one of them. */
function movedBy(edit: BlockEdit, detections: Detection[]): Detection[] | undefined {
  if (detections.some((found) => edit.touches(found) || found.related?.some((place) => edit.touches(place))))
    return undefined;
  return detections.map(({ start, end, word, flag, related }) => {
    const shift = edit.shiftOf({ start, end });
    const moved = related?.map((place) => ({ message: place.message, ...shifted(place, edit.shiftOf(place)) }));
    return { start: start + shift, end: end + shift, word, related: moved, flag };
  });
}

function shifted({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}
