import { untouchedPlaces } from "../prose/changed-span.js";
import type { ProseDocument } from "../prose/document.js";
import { type Span, touches } from "../prose/span.js";
import type { ContextPass, ContextResult } from "../rules/context/context-pass.js";
import { contextRule } from "../rules/context/context-rule.js";
import { type Detection, DocumentCheck, type Gather } from "../rules/document-check.js";
import { readingGrade, readingGradeRule } from "../rules/plain/readability.js";
import { type BriefFinding, type Finding, inOrder } from "../rules/finding.js";
import type { Gathered, RuleContext, Suggestion } from "../rules/rule.js";
import { type ActiveRule, concerns, selectRules } from "../rules/selection.js";
import type { DocumentOptions, Services } from "./open-document.js";
import type { Job } from "./scheduler.js";

/** One document's findings, from both passes. Each answer is for the text as it is when the promise settles. */
export class DocumentFindings {
  private readonly rules: ActiveRule[];
  private known?: Checking;
  private contextPass?: ContextPass;
  /** It outlives edits elsewhere, so that its squiggles do not flicker. */
  private secondPass = NO_SECOND_PASS;

  constructor(
    private readonly services: Services,
    private readonly source: { text(): string; prose(): ProseDocument },
    private readonly options: DocumentOptions,
  ) {
    this.rules = selectRules(options.rules);
  }

  get checksContext(): boolean {
    return this.rules.some(({ rule }) => rule === contextRule);
  }

  edited(before: string, after: string): void {
    const { misplaced, reordered } = this.secondPass;
    this.secondPass = {
      misplaced: untouchedPlaces(misplaced, before, after),
      reordered: untouchedPlaces(reordered, before, after),
    };
  }

  /** The first `most` of those that touch `span`. */
  whole(job: Job, span: Span = { start: 0, end: Infinity }, most = Infinity): Promise<Finding[]> {
    const wanted = <Place extends Span>(places: Place[]): Place[] =>
      places.filter((place) => touches(place, span)).slice(0, most);
    return this.untilCurrent(job, async ({ check }, detections, isStale) => {
      const findings: Finding[] = [];
      for (const detection of wanted(detections)) {
        if (await this.mustStop(job, isStale)) return undefined;
        findings.push(check.whole(detection));
      }
      const orders = new Map(this.secondPass.reordered.map(({ start, order }) => [start, order]));
      const reordered = findings.map((finding) => inOrderOf(orders.get(finding.start), finding));
      return wanted(this.withMisplaced(reordered));
    });
  }

  /** Works out the advice of at most `most` more findings, and tells whether that was all. */
  brief(job: Job, most: number): Promise<{ findings: BriefFinding[]; isComplete: boolean }> {
    return this.untilCurrent(job, async ({ check }, detections, isStale) => {
      let unadvised = 0;
      for (const detection of detections) {
        if (this.services.scheduler.isDue(job) && (await this.mustStop(job, isStale))) return undefined;
        // Even to ask whether advice still holds has its cost.
        if (most > 0 && check.isAdvised(detection)) continue;
        if (++unadvised > most) break;
        check.whole(detection);
      }
      const findings = this.withMisplaced(detections.map((detection) => check.brief(detection)));
      return { findings, isComplete: unadvised <= most };
    });
  }

  /** An answer from what a document rule gathers, whether or not the rule is on. */
  async fromFacts<Facts, Answer>(
    job: Job,
    gather: Gather<Facts>,
    answer: (blocks: Gathered<Facts>[], context: RuleContext, mustStop: Pause) => Answer | Promise<Answer>,
  ): Promise<Answer> {
    const { given } = await this.untilCurrent(job, async ({ check, context }, _, isStale) => {
      const mustStop = (): Promise<boolean> => this.mustStop(job, isStale);
      for (let index = 0; check.checkBlock(index, gather); index++) if (await mustStop()) return undefined;
      return { given: await answer(check.gathered(gather), context, mustStop) };
    });
    return given;
  }

  async readingGrade(job: Job): Promise<number | undefined> {
    const isOn = this.rules.some(({ rule }) => rule === readingGradeRule);
    return isOn ? this.fromFacts(job, readingGradeRule.gather, readingGrade) : undefined;
  }

  async runSecondPass(job: Job, onProgress?: (share: number) => void): Promise<void> {
    const { host, scheduler } = this.services;
    host.requireInstalled("search");
    const { ContextPass } = await import("../rules/context/context-pass.js");
    const pass = (this.contextPass ??= new ContextPass());
    await this.untilCurrent(job, async ({ check, context }, detections, isStale) => {
      const result = await pass.run({
        document: this.source.prose(),
        context,
        misspellings: detections.filter(({ flag, block }) => block && flag.active.rule.flagsWords),
        suggestionsFor: (detection) => check.whole(detection).suggestions,
        onProgress,
        mustStop: () => this.mustStop(job, isStale),
        ask: (work) => scheduler.whenModelsAreFree(job, (signal) => host.use("search", work, signal)),
      });
      if (result && !isStale()) this.secondPass = result;
      return result;
    });
  }

  /** The rules' state, under the word lists as they now are. */
  async checking(): Promise<Checking> {
    const { spelling } = this.services;
    const { version } = spelling;
    if (this.known?.version === version) return this.known;
    const accepted = await spelling.acceptedWords(this.options);
    if (this.known?.version === version) return this.known;
    const document = this.source.prose();
    const { speller } = spelling;
    const { languageId } = document;
    const context = { dialect: this.options.dialect, accepted, speller, lexicon: speller.lexicon, languageId };
    // Other lists give other findings and suggestions.
    this.secondPass = NO_SECOND_PASS;
    return (this.known = { version, context, check: new DocumentCheck(document, this.rules, context) });
  }

  /** Starts `answer` again for as long as the text or the word lists change under it. What it has learnt is kept. */
  private async untilCurrent<Answer>(
    job: Job,
    answer: (checking: Checking, detections: Detection[], isStale: () => boolean) => Promise<Answer | undefined>,
  ): Promise<Answer> {
    const { scheduler, spelling } = this.services;
    for (;;) {
      await scheduler.turn(job);
      const checking = await this.checking();
      const { text } = this.source.prose();
      const isStale = (): boolean => text !== this.source.text() || checking.version !== spelling.version;
      for (let index = 0; !isStale() && checking.check.checkBlock(index); index++) {
        if (scheduler.isDue(job)) await scheduler.turn(job);
      }
      const result = isStale() ? undefined : await answer(checking, checking.check.detections(), isStale);
      if (result !== undefined && !isStale()) return result;
    }
  }

  private async mustStop(job: Job, isStale: () => boolean): Promise<boolean> {
    const { scheduler } = this.services;
    if (scheduler.isDue(job)) await scheduler.turn(job);
    return isStale();
  }

  private withMisplaced<Given extends BriefFinding>(findings: Given[]): (Given | Finding)[] {
    const active = this.rules.find(({ rule }) => rule === contextRule);
    if (!active || this.secondPass.misplaced.length === 0) return findings;
    const { kind, severity, rule } = active;
    const exemptions = this.source.prose().exemptions((directive) => concerns(directive, rule.id));
    const misplaced = this.secondPass.misplaced
      .filter((found) => !exemptions.covers(found, found.word))
      .map((found) => ({ ...found, rule: rule.id, kind, severity }));
    return [...findings, ...misplaced].sort(inOrder);
  }
}

/** Lets other work have its turn, and tells whether the text has changed meanwhile. */
export type Pause = () => Promise<boolean>;

interface Checking {
  /** The version of the word lists that it was made with. */
  version: number;
  context: RuleContext;
  check: DocumentCheck;
}

const NO_SECOND_PASS: ContextResult = { misplaced: [], reordered: [] };

function inOrderOf(order: string[] | undefined, finding: Finding): Finding {
  if (!order) return finding;
  const rank = ({ text }: Suggestion): number => (order.includes(text) ? order.indexOf(text) : order.length);
  return { ...finding, suggestions: finding.suggestions.toSorted((first, second) => rank(first) - rank(second)) };
}
