import type { LanguageModel } from "../../inference/language-model.js";
import { type Sentence, sentencesOf } from "../../prose/context.js";
import type { ProseDocument } from "../../prose/document.js";
import { keepMarkup } from "../../prose/keep-markup.js";
import type { Span } from "../../prose/span.js";
import { findMisplacedWords } from "./misplaced-words.js";
import { rerankInContext } from "./rerank.js";
import type { Detection } from "../document-check.js";
import type { Finding } from "../finding.js";
import type { RuleContext, Suggestion } from "../rule.js";
import { concerns } from "../selection.js";
import { contextRule } from "./context-rule.js";

/** One document's second pass, which reads each sentence with the search models, and only once while it is unchanged. */
export class ContextPass {
  private readonly verdicts = new Map<string, SentenceVerdict>();

  /** Gives up, with undefined, once the text has changed. What it has read by then is kept. */
  async run(firstPass: FirstPass): Promise<ContextResult | undefined> {
    const { document, context, suggestionsFor, mustStop, ask } = firstPass;
    const { lexicon } = context;
    const exemptions = document.exemptions((directive) => concerns(directive, contextRule.id));
    const sentences = sentencesOf(document, exemptions);
    this.forgetAllBut(sentences);
    const findingAt = new Map(firstPass.misspellings.map((finding) => [finding.start, finding]));
    const result: ContextResult = { misplaced: [], reordered: [] };

    for (const [index, sentence] of sentences.entries()) {
      firstPass.onProgress?.(index / sentences.length);
      const verdict = this.verdicts.get(sentence.text) ?? {
        misplaced: await ask((models) => findMisplacedWords(models, lexicon, sentence.text)),
        orders: new Map<string, string[]>(),
      };
      this.verdicts.set(sentence.text, verdict);
      if (await mustStop()) return undefined;

      const misspellings = misspellingsIn(sentence, findingAt);
      for (const { span, finding } of misspellings) {
        if (await mustStop()) return undefined;
        const suggestions = suggestionsFor(finding).map(({ text, score = 0 }) => ({ text, score }));
        if (finding.flag.active.kind !== "spelling" || suggestions.length < 2) continue;
        // Another word list gives other suggestions.
        const key = JSON.stringify([span, suggestions]);
        const order =
          verdict.orders.get(key) ??
          (await ask((models) => rerankInContext(models, lexicon, sentence.text, span, suggestions)));
        verdict.orders.set(key, order);
        if (await mustStop()) return undefined;
        result.reordered.push({ start: finding.start, end: finding.end, order });
      }

      for (const { word, suggestions, ...inSentence } of verdict.misplaced) {
        const span = sentence.toDocument(inSentence);
        const isFlagged = misspellings.some(({ finding }) => finding.start < span.end && span.start < finding.end);
        const isAccepted = context.accepted.some((list) => list.has(word)) || exemptions.covers(span, word);
        if (isFlagged || isAccepted) continue;
        result.misplaced.push({
          ...span,
          word: document.text.slice(span.start, span.end),
          message: `"${word}" is a word, but may be the wrong one in this sentence.`,
          suggestions: suggestions.map((text) => ({ text: keepMarkup(document, span, text), source: "the sentence" })),
        });
      }
    }
    return result;
  }

  private forgetAllBut(sentences: Sentence[]): void {
    const kept = new Set(sentences.map((sentence) => sentence.text));
    for (const text of this.verdicts.keys()) if (!kept.has(text)) this.verdicts.delete(text);
  }
}

export interface ContextResult {
  /** Real words that are wrong where they stand. */
  misplaced: Omit<Finding, "rule" | "kind" | "severity">[];
  /** The first pass's suggestions, in the order that the sentence favours. */
  reordered: (Span & { order: string[] })[];
}

interface FirstPass {
  document: ProseDocument;
  context: RuleContext;
  misspellings: Detection[];
  suggestionsFor(misspelling: Detection): Suggestion[];
  onProgress?(share: number): void;
  /** Lets other work have its turn, and tells whether the text has changed. */
  mustStop(): Promise<boolean>;
  /** Borrows the models for one sentence, so that a completion never queues behind a whole document. */
  ask<Answer>(work: (models: LanguageModel[]) => Promise<Answer>): Promise<Answer>;
}

interface SentenceVerdict {
  misplaced: Awaited<ReturnType<typeof findMisplacedWords>>;
  /** Each misspelling's suggestions, in order, by its span and what the first pass gave. */
  orders: Map<string, string[]>;
}

/** The first pass's misspellings in a sentence, each with its span in the sentence's own text. */
function misspellingsIn(sentence: Sentence, findingAt: Map<number, Detection>): { span: Span; finding: Detection }[] {
  return [...sentence.text.matchAll(/[\p{L}\p{M}]+/gu)].flatMap(({ index }) => {
    const finding = findingAt.get(sentence.toDocument({ start: index, end: index + 1 }).start);
    if (!finding || !sentence.text.startsWith(finding.word, index)) return [];
    return [{ span: { start: index, end: index + finding.word.length }, finding }];
  });
}
