import { FRAME_TOKENS, type LanguageModel, type Source } from "../inference/language-model.js";
import type { ModelSpec } from "../inference/manifest.js";
import { beamSearch } from "./beam-search.js";
import type { Draft, Mode } from "./candidate.js";
import { isToAClinic, TO_A_CLINIC } from "./clinic-message.js";
import { toStatement } from "./prose/statement.js";
import { restoreGreek, spellOutSymbols } from "./prose/symbols.js";
import { collapseSpace } from "./words.js";

/** One model's beams for a text that fits its window, best first. A beam with no whole sentence is left out. */
export async function writeDrafts(model: LanguageModel, text: string, request: DraftRequest): Promise<Draft[]> {
  const { mode, beams, signal, onProgress } = request;
  signal?.throwIfAborted();
  const tuned = adapterFor(model.spec, text, mode);
  const [tokens] = await model.tokenize([promptFor(model.spec, mode, tuned === "clinic") + modelInput(text, mode)]);
  const search = SEARCH[mode];
  const onStep = (step: number): void => onProgress?.(step / search.maxTokens);
  const found = await beamSearch(model, { tokens, tuned }, { ...search, beams, signal, onStep });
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

export function adapterFor(spec: ModelSpec, text: string, mode: Mode): Source["tuned"] {
  if (mode === "prose") return "prose";
  return spec.hasClinicAdapter && isToAClinic(text) ? "clinic" : true;
}

function promptFor(spec: ModelSpec, mode: Mode, isToClinic = false): string {
  return spec.prompts[mode] + (isToClinic && mode === "question" ? TO_A_CLINIC : "");
}

/** How many of the window's tokens are left for the text. */
export async function roomFor(model: LanguageModel, mode: Mode): Promise<number> {
  const [prompt] = await model.tokenize([promptFor(model.spec, mode, model.spec.hasClinicAdapter)]);
  return model.spec.window - prompt.length - FRAME_TOKENS;
}

/** The text as the model reads it. The question adapters were trained with none of its words changed. */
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
