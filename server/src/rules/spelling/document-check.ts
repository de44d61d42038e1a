import { setImmediate } from "node:timers/promises";
import type { ProseDocument } from "../../prose/document.js";
import { keepMarkup } from "../../prose/keep-markup.js";
import { Passage } from "../../prose/passage.js";
import type { Reading } from "../../prose/reading.js";
import type { CheckOptions, Finding } from "./finding.js";
import type { Speller } from "./speller.js";

type Advice = ReturnType<Speller["advise"]>;

/** How long a check runs before other requests get their turn: less than a frame. */
const SLICE_MILLISECONDS = 10;

/** The spelling of one document under fixed options. After an edit, only the blocks that changed are checked again. */
export class DocumentCheck {
  private readonly known = new WeakMap<Reading, BlockFinding[]>();

  constructor(
    private readonly speller: Pick<Speller, "check" | "advise">,
    private readonly document: ProseDocument,
    private readonly options: CheckOptions,
  ) {}

  /** In order, with the directives applied. `word` is the text of the span, with any markup that splits the word. */
  findings(): Finding[] {
    const exemptions = this.document.exemptions();
    const findings: Finding[] = [];
    for (const block of this.document.blocksIn()) {
      for (const { start, end, word, kind, asRead } of this.findingsIn(block.reading, block.start)) {
        const finding = { start: block.start + start, end: block.start + end, word, kind };
        if (!exemptions.covers(finding, asRead)) findings.push(finding);
      }
    }
    return findings;
  }

  /** The same, without holding up the event loop. The findings are those of the text as it is when they are ready. */
  async findingsAsync(signal?: AbortSignal): Promise<Finding[]> {
    signal?.throwIfAborted();
    let deadline = performance.now() + SLICE_MILLISECONDS;
    for (let index = 0, block; (block = this.document.block(index)); index++) {
      this.findingsIn(block.reading, block.start);
      if (performance.now() < deadline) continue;
      await setImmediate();
      signal?.throwIfAborted();
      deadline = performance.now() + SLICE_MILLISECONDS;
    }
    return this.findings();
  }

  /** Advice that reads the word and its neighbours without their markup, and whose replacements keep that markup. */
  advise(finding: Finding): Advice {
    const passage = new Passage(this.document, finding);
    const span = passage.toProse(finding);
    const word = passage.checked.slice(span.start, span.end);
    const advice = this.speller.advise(passage.checked, { ...finding, ...span, word }, this.options);
    if (word === finding.word) return advice;
    const typed = (text: string): string => keepMarkup(this.document, finding, text);
    return {
      ...advice,
      suggestions: advice.suggestions.map((suggestion) => ({ ...suggestion, text: typed(suggestion.text) })),
      fix: advice.fix && typed(advice.fix),
    };
  }

  private findingsIn(reading: Reading, blockStart: number): BlockFinding[] {
    let findings = this.known.get(reading);
    if (findings) return findings;
    findings = this.speller.check(reading.checked, this.options).map((finding) => {
      const { start, end } = reading.toSource(finding);
      const typed = this.document.text.slice(blockStart + start, blockStart + end);
      // A slice would keep this whole version of the text alive.
      const word = typed === finding.word ? finding.word : structuredClone(typed);
      return { start, end, word, kind: finding.kind, asRead: finding.word };
    });
    this.known.set(reading, findings);
    return findings;
  }
}

/** A finding whose offsets count from the start of its block. */
interface BlockFinding extends Finding {
  /** The word without markup. */
  asRead: string;
}
