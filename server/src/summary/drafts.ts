import { FRAME_TOKENS, type LanguageModel } from "../inference/language-model.js";
import { beamSearch } from "./beam-search.js";
import type { Draft, Mode } from "./candidate.js";
import { toStatement } from "./prose/statement.js";
import { restoreGreek, spellOutSymbols } from "./prose/symbols.js";
import { collapseSpace } from "./words.js";

/** One model's beams for a text that fits its window, best first. A beam with no whole sentence is left out. */
export async function writeDrafts(model: LanguageModel, text: string, request: DraftRequest): Promise<Draft[]> {
  const { mode, beams, signal, onProgress } = request;
  signal?.throwIfAborted();
  const [tokens] = await model.tokenize([model.spec.prompts[mode] + modelInput(text, mode)]);
  const search = SEARCH[mode];
  const onStep = (step: number): void => onProgress?.(step / search.maxTokens);
  const source = { tokens, tuned: mode === "question" || mode };
  const found = await beamSearch(model, source, { ...search, beams, signal, onStep });
  const texts = await model.detokenize(found.map((beam) => beam.tokens));

  return found.flatMap((beam, index) => {
    const mended = restoreLostCharacters(restoreGreek(texts[index], text), text);
    if (mended.includes(LOST)) return [];
    const written = mode === "prose" ? toStatement(mended, beam.ended, text) : toQuestion(mended, beam.ended);
    return /\p{L}/u.test(written) ? [{ model: model.spec.name, text: written, logProbability: beam.score }] : [];
  });
}

export interface DraftRequest {
  mode: Mode;
  beams: number;
  signal?: AbortSignal;
  onProgress?(share: number): void;
}

/** How many of the window's tokens are left for the text. */
export async function roomFor(model: LanguageModel, mode: Mode): Promise<number> {
  const [prompt] = await model.tokenize([model.spec.prompts[mode]]);
  return model.spec.window - prompt.length - FRAME_TOKENS;
}

/** The text as the model reads it. The question adapters were trained with nothing but the spaces changed. */
export function modelInput(text: string, mode: Mode): string {
  return mode === "question" ? collapseSpace(text) : spellOutSymbols(text);
}

export const SEARCH = {
  question: { maxTokens: 48, noRepeatNgram: 3, openingTokens: 3 },
  // A drug's name may take five tokens, and a statement may need it twice.
  prose: { maxTokens: 90, minTokens: 8, noRepeatNgram: 7, openingTokens: 3 },
};

/** What a tokenizer gives back for characters that it has no token for. */
const LOST = "\ufffd";

/** Mends a word with lost characters from the text, where only one of the text's words fits it. */
function restoreLostCharacters(written: string, text: string): string {
  return written.replace(/[\p{L}\p{N}]*\ufffd[\p{L}\p{N}\ufffd]*/gu, (word) => {
    const pattern = word.replace(/\ufffd+/g, String.raw`(?:[^\s -~]|[<{}~^])+`);
    const [first, ...others] = new Set(text.match(new RegExp(pattern, "giu")));
    return first !== undefined && others.length === 0 ? first : word;
  });
}

function toQuestion(written: string, isFinished: boolean): string {
  return collapseSpace(isFinished ? written : written.slice(0, written.lastIndexOf("?") + 1));
}
