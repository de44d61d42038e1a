import type { LanguageModel } from "../inference/language-model.js";
import { sentencesOf } from "../prose/context.js";
import type { ProseDocument } from "../prose/document.js";
import type { Span } from "../prose/span.js";
import { findMisplacedWords, rerankInContext } from "../search/context-check.js";
import type { CheckOptions, Finding } from "../spelling/finding.js";
import type { Speller } from "../spelling/speller.js";
import type { ModelHost } from "./model-host.js";

/** One document's second pass, which reads each sentence with the search models, and only once while it is unchanged. */
export class ContextPass {
  private readonly readings = new Map<string, SentenceReading>();

  constructor(private readonly host: ModelHost) {}

  async run(
    document: ProseDocument,
    spellingFindings: Finding[],
    speller: Speller,
    options: CheckOptions,
    signal?: AbortSignal,
  ): Promise<ContextResult> {
    const { text } = document;
    const sentences = sentencesOf(document);
    this.forgetAllBut(sentences);
    const findingAt = new Map(spellingFindings.map((finding) => [finding.start, finding]));
    const result: ContextResult = { findings: [], reordered: new Map() };
    // The models are borrowed for one sentence at a time, so that a completion never queues behind a whole document.
    const ask = <Answer>(work: (models: LanguageModel[]) => Promise<Answer>): Promise<Answer> =>
      this.host.use("search", work, signal);

    for (const sentence of sentences) {
      signal?.throwIfAborted();
      const reading = this.readings.get(sentence.text) ?? {
        misplaced: await ask((models) => findMisplacedWords(models, speller.lexicon, sentence.text, signal)),
        orders: new Map<string, string[]>(),
      };
      this.readings.set(sentence.text, reading);

      const misspellings = misspellingsIn(sentence, findingAt);
      for (const { span, finding } of misspellings) {
        const { suggestions } = speller.advise(text, finding, options);
        if (suggestions.length < 2) continue;
        const key = JSON.stringify([span, suggestions.map((suggestion) => suggestion.text)]);
        const order =
          reading.orders.get(key) ??
          (await ask((models) => rerankInContext(models, speller.lexicon, sentence.text, span, suggestions)));
        reading.orders.set(key, order);
        result.reordered.set(finding.start, order);
      }

      for (const { word, suggestions, ...span } of reading.misplaced) {
        const { start, end } = sentence.toDocument(span);
        const isFlagged = misspellings.some(({ finding }) => finding.start < end && start < finding.end);
        const isAccepted = options.accepted.some((list) => list.has(word));
        // A word that markup cuts in two cannot be replaced without losing the markup.
        if (isFlagged || isAccepted || text.slice(start, end) !== word) continue;
        result.findings.push({ start, end, word, kind: "context", suggestions });
      }
    }
    return result;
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

type Sentence = ReturnType<typeof sentencesOf>[number];

interface SentenceReading {
  misplaced: Awaited<ReturnType<typeof findMisplacedWords>>;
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
