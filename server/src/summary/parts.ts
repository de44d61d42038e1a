import type { LanguageModel } from "../inference/language-model.js";
import { bestSentence } from "./best-sentence.js";
import type { Mode } from "./candidate.js";
import { keepFaithful } from "./choose.js";
import { modelInput, roomFor, writeDrafts } from "./drafts.js";
import { asks } from "./mode.js";
import { collapseSpace, sentencesIn, type SummaryLexicon } from "./words.js";

/**
 * A text that the model can read at once: the text itself if it fits, else the summaries of its parts, in order,
 * summarized again until they fit. Every word of the text is read.
 */
export async function fitToWindow(
  model: LanguageModel,
  lexicon: SummaryLexicon,
  text: string,
  request: FitRequest,
): Promise<string> {
  const { mode, signal, onPart } = request;
  const [tokens] = await model.tokenize([modelInput(text, mode)]);
  if (tokens.length <= (await roomFor(model, mode))) return text;

  const room = Math.min(await roomFor(model, "question"), await roomFor(model, "prose"));
  const parts = groupEvenly(await splitIntoPieces(model, sentencesIn(text), room * PIECE_SHARE), room);
  const digests: string[] = [];
  for (const [index, pieces] of parts.entries()) {
    onPart?.(index, parts.length);
    const part = pieces.join(" ");
    // The part of a long question that only tells its history would have a question made up for it.
    const partMode = mode === "question" && pieces.some(asks) ? "question" : "prose";
    const drafts = await writeDrafts(model, part, { mode: partMode, beams: 1, signal });
    const [faithful] = keepFaithful(lexicon, part, drafts, partMode).kept;
    const isUsable = faithful && (await countTokens(model, [faithful.text]))[0] <= room * PIECE_SHARE;
    digests.push(isUsable ? faithful.text : bestSentence(pieces, partMode));
  }
  const digest = digests.join(" ");
  if (digest.length >= text.length) throw new Error(`The window of ${model.spec.name} is too small for any summary.`);
  return fitToWindow(model, lexicon, digest, request);
}

export interface FitRequest {
  mode: Mode;
  signal?: AbortSignal;
  onPart?(index: number, parts: number): void;
}

/** No piece, and so no part's summary, is larger than this share of the window. That is why each round is shorter. */
const PIECE_SHARE = 1 / 4;

interface Piece {
  text: string;
  tokens: number;
}

/** The most that each text takes in either mode, whether or not it opens its part. */
async function countTokens(model: LanguageModel, texts: string[]): Promise<number[]> {
  const forms = texts.map((text) => [collapseSpace(text), modelInput(text, "prose")]);
  const tokens = await model.tokenize(forms.flat().flatMap((form) => [form, ` ${form}`]));
  return texts.map((_, index) => Math.max(...tokens.slice(4 * index, 4 * index + 4).map(({ length }) => length)));
}

/** Sentences as they are, but for those of a text with no full stops, which are halved until they are small enough. */
async function splitIntoPieces(model: LanguageModel, texts: string[], limit: number): Promise<Piece[]> {
  const counts = await countTokens(model, texts);
  const pieces: Piece[] = [];
  for (const [index, text] of texts.entries()) {
    const halves = counts[index] > limit ? halve(text) : [];
    if (halves.length === 2) pieces.push(...(await splitIntoPieces(model, halves, limit)));
    else pieces.push({ text, tokens: counts[index] });
  }
  return pieces;
}

function halve(text: string): string[] {
  const glue = text.includes(" ") ? " " : "";
  const units = glue ? text.split(glue) : [...text];
  const middle = Math.floor(units.length / 2);
  return middle === 0 ? [text] : [units.slice(0, middle).join(glue), units.slice(middle).join(glue)];
}

/** Parts of like size, so that a last scrap does not weigh as much as a page. */
function groupEvenly(pieces: Piece[], room: number): string[][] {
  const total = pieces.reduce((sum, piece) => sum + piece.tokens, 0);
  const target = total / Math.ceil(total / (room * USUAL_FILL));
  const parts: string[][] = [[]];
  let filled = 0;
  for (const piece of pieces) {
    if (filled >= target || filled + piece.tokens > room) {
      parts.push([]);
      filled = 0;
    }
    parts[parts.length - 1].push(piece.text);
    filled += piece.tokens;
  }
  return parts;
}

/** Sentences never fill a window exactly. */
const USUAL_FILL = 0.92;
