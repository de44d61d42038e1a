import type { LanguageModel } from "../../inference/language-model.js";
import { type Sentence, sentencesOf } from "../../prose/context.js";
import type { ProseDocument } from "../../prose/document.js";
import { keepMarkup } from "../../prose/keep-markup.js";
import type { Span } from "../../prose/span.js";
import { findMisplacedWords, rerankInContext } from "./misplaced-words.js";
import type { CheckOptions, Finding } from "../spelling/finding.js";
import type { Speller } from "../spelling/speller.js";
import type { ModelHost } from "../../assistant/model-host.js";

/** One document's second pass, which reads each sentence with the search models, and only once while it is unchanged. */
export class ContextPass {
  private readonly readings = new Map<string, SentenceReading>();

  constructor(private readonly host: ModelHost) {}

  /** Gives up, with undefined, once the text has changed. What it has read by then is kept. */
  async run(
    { document, findings, options, advise }: FirstPass,
    lexicon: Speller["lexicon"],
    isStale: () => boolean,
    signal?: AbortSignal,
  ): Promise<ContextResult | undefined> {
    const sentences = sentencesOf(document);
    this.forgetAllBut(sentences);
    const findingAt = new Map(findings.map((finding) => [finding.start, finding]));
    const result: ContextResult = { findings: [], reordered: new Map() };
    // The models are borrowed for one sentence at a time, so that a completion never queues behind a whole document.
    const ask = <Answer>(work: (models: LanguageModel[]) => Promise<Answer>): Promise<Answer> =>
      this.host.use("search", work, signal);

    for (const sentence of sentences) {
      signal?.throwIfAborted();
      const reading = this.readings.get(sentence.text) ?? {
        misplaced: await ask((models) => findMisplacedWords(models, lexicon, sentence.text)),
        orders: new Map<string, string[]>(),
      };
      this.readings.set(sentence.text, reading);
      if (isStale()) return undefined;

      const misspellings = misspellingsIn(sentence, findingAt);
      for (const { span, finding } of misspellings) {
        const key = `${span.start}-${span.end}`;
        let order = reading.orders.get(key);
        if (!order) {
          const { suggestions } = advise(finding);
          order =
            suggestions.length < 2
              ? suggestions.map(({ text }) => text)
              : await ask((models) => rerankInContext(models, lexicon, sentence.text, span, suggestions));
          reading.orders.set(key, order);
          if (isStale()) return undefined;
        }
        result.reordered.set(finding.start, order);
      }

      for (const { word, suggestions, ...inSentence } of reading.misplaced) {
        const span = sentence.toDocument(inSentence);
        const isFlagged = misspellings.some(({ finding }) => finding.start < span.end && span.start < finding.end);
        const isAccepted = options.accepted.some((list) => list.has(word)) || document.exemptions().covers(span, word);
        if (isFlagged || isAccepted) continue;
        result.findings.push({
          ...span,
          word: document.text.slice(span.start, span.end),
          kind: "context",
          suggestions: suggestions.map((suggestion) => keepMarkup(document, span, suggestion)),
        });
      }
    }
    return result;
  }

  forgetOrders(): void {
    for (const reading of this.readings.values()) reading.orders.clear();
  }

  private forgetAllBut(sentences: Sentence[]): void {
    const kept = new Set(sentences.map((sentence) => sentence.text));
    for (const text of this.readings.keys()) if (!kept.has(text)) this.readings.delete(text);
  }
}

export interface ContextResult {
  /** Real words that are wrong where they stand. */
  findings: ContextFinding[];
  /** The first pass's suggestions in the order that the sentence favours, by the finding's start. */
  reordered: Map<number, string[]>;
}

export type ContextFinding = Finding & { suggestions: string[] };

interface FirstPass {
  document: ProseDocument;
  findings: Finding[];
  options: CheckOptions;
  advise: (finding: Finding) => ReturnType<Speller["advise"]>;
}

interface SentenceReading {
  misplaced: Awaited<ReturnType<typeof findMisplacedWords>>;
  /** Each misspelling's suggestions, by its span. */
  orders: Map<string, string[]>;
}

/** The first pass's misspellings in a sentence, each with its span in the sentence's own text. */
function misspellingsIn(sentence: Sentence, findingAt: Map<number, Finding>): { span: Span; finding: Finding }[] {
  return [...sentence.text.matchAll(/[\p{L}\p{M}]+/gu)].flatMap(({ index }) => {
    const finding = findingAt.get(sentence.toDocument({ start: index, end: index + 1 }).start);
    if (!finding || !sentence.text.startsWith(finding.word, index)) return [];
    return [{ span: { start: index, end: index + finding.word.length }, finding }];
  });
}
