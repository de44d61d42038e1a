import { FRAME_TOKENS, type LanguageModel } from "../../inference/language-model.js";
import { logistic } from "../../logistic.js";
import type { SummaryLexicon } from "../words.js";
import { type InputWord, passagesOf } from "./tagger-input.js";
import { PROSE_REASONS, type Tag, TAGS } from "./tags.js";

/** Every word of a text, with how likely each tag is for it. */
export async function tagWords(
  model: LanguageModel,
  lexicon: SummaryLexicon,
  text: string,
  signal?: AbortSignal,
): Promise<TaggedWord[]> {
  const room = model.spec.window - FRAME_TOKENS;
  const tagged: TaggedWord[] = [];
  for (const passage of passagesOf(lexicon, text)) {
    const pieces = await model.tokenize(passage.map(({ input }) => input));
    const tokens = pieces.flat();
    const logits: Float32Array[] = [];
    // Only a passage of codes or formulae has more tokens than the window.
    for (let start = 0; start < tokens.length; start += room) {
      signal?.throwIfAborted();
      logits.push(...(await model.tag(tokens.slice(start, start + room))));
    }
    tagged.push(
      ...passage.map((word, index) => ({ ...word, scores: scoresOf(logits.splice(0, pieces[index].length)) })),
    );
  }
  return tagged;
}

/** Likelier than not. */
export const SURE = 0.5;

export interface TaggedWord extends InputWord {
  scores: Record<Tag, number>;
}

/** The highest that any of the words scores. */
export function peak(words: TaggedWord[], tag: Tag): number {
  return words.reduce((most, { scores }) => Math.max(most, scores[tag]), 0);
}

/** How sure the tagger is that the words tell of a diagnosis, a result, a plan, a drug or a caveat. */
export function substanceOf(words: TaggedWord[]): number {
  return Math.max(...PROSE_REASONS.map((reason) => peak(words, reason)));
}

export function textOf(text: string, words: TaggedWord[]): string {
  return text.slice(words[0].start, words.at(-1)!.end);
}

function scoresOf(logits: Float32Array[]): TaggedWord["scores"] {
  const probabilityOf = (column: number): number =>
    logits.length && logistic(logits.reduce((sum, row) => sum + row[column], 0) / logits.length);
  return Object.fromEntries(TAGS.map((tag, column) => [tag, probabilityOf(column)])) as TaggedWord["scores"];
}
