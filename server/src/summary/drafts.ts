import type { LanguageModel } from "../inference/language-model.js";
import { beamSearch } from "./beam-search.js";
import type { Draft, Mode } from "./candidate.js";
import { asStatementModel, type StatementStyle } from "./statement-model.js";
import { toStatement } from "./statement.js";
import { collapseSpace } from "./words.js";

/** One model's beams for a text that fits its window, best first. A beam with no whole sentence is left out. */
export async function writeDrafts(model: LanguageModel, text: string, request: DraftRequest): Promise<Draft[]> {
  const { mode, style, beams, signal, onProgress } = request;
  signal?.throwIfAborted();
  const [tokens] = await model.tokenize([model.spec.prompts[mode] + modelInput(model, text, mode)]);
  const search = SEARCH[mode];
  const onStep = (step: number): void => onProgress?.(step / search.maxTokens);
  const writer = mode === "prose" ? await asStatementModel(model, style) : model;
  // The adapter turns any text into a question, so prose is written without it.
  const found = await beamSearch(writer, { tokens, tuned: mode === "question" }, { ...search, beams, signal, onStep });
  const texts = await model.detokenize(found.map((beam) => beam.tokens));

  return found.flatMap((beam, index) => {
    const mended = restoreLostCharacters(texts[index], text);
    if (mended.includes(LOST)) return [];
    const written = mode === "prose" ? toStatement(mended, beam.ended, text) : toQuestion(mended, beam.ended);
    return /\p{L}/u.test(written) ? [{ model: model.spec.name, text: written, logProbability: beam.score }] : [];
  });
}

export interface DraftRequest {
  mode: Mode;
  /** How prose is summarized. */
  style: StatementStyle;
  beams: number;
  signal?: AbortSignal;
  onProgress?(share: number): void;
}

/** How many of the window's tokens are left for the text. */
export async function roomFor(model: LanguageModel, mode: Mode): Promise<number> {
  const [prompt] = await model.tokenize([model.spec.prompts[mode]]);
  return model.spec.window - prompt.length - FRAME_TOKENS;
}

/** The text as the model reads it. The adapters were trained on questions with nothing but their spaces changed. */
export function modelInput(model: LanguageModel, text: string, mode: Mode): string {
  if (mode === "question" || model.spec.architecture !== "t5") return collapseSpace(text);
  return collapseSpace(SPELLED_OUT.reduce((spelled, [symbol, words]) => spelled.replace(symbol, words), text));
}

export const SEARCH = {
  question: { maxTokens: 48, noRepeatNgram: 3 },
  prose: { maxTokens: 64, minTokens: 8, noRepeatNgram: 3 },
};

/** BART puts a token on each side of its input. */
const FRAME_TOKENS = 2;

/** T5 has no token for these, and would make "5 g" of "5 µg" and "p 0.05" of "p < 0.05". */
const SPELLED_OUT: [RegExp, string][] = [
  [/[µμ]g/g, "mcg"],
  [/[µμ]/g, "u"],
  [/≤|<=|<or ?=/g, " at most "],
  [/≥|>=|>or ?=/g, " at least "],
  [/</g, " less than "],
  [/±/g, " +/- "],
  [/~/g, " about "],
  [/×/g, "x"],
  [/α/g, "alpha"],
  [/β/g, "beta"],
  [/γ/g, "gamma"],
  [/κ/g, "kappa"],
];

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
