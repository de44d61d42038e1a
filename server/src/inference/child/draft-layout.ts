import { closedMask } from "./attention-mask.js";

/**
 * A text and its drafts in one row, so that the text is read once. A draft sees the text and itself, and stands as if it
 * alone followed the text, with its opening token before that. Every sequence comes with its framing tokens.
 */
export function layOutDrafts(text: number[], drafts: number[][]): DraftLayout {
  const positions = [...text.keys()];
  const openings: number[] = [];
  for (const draft of drafts) {
    openings.push(positions.length);
    positions.push(...draft.map((_, at) => (at === 0 ? 0 : text.length + at - 1)));
  }
  const size = positions.length;
  const furthest = Math.max(...positions);
  const mask = closedMask(size, size);
  const distancePlaces = new Int32Array(size * size);
  for (let row = 0; row < size; row++) {
    const draft = openings.findLastIndex((opening) => opening <= row);
    mask.fill(0, row * size, row * size + text.length);
    if (draft >= 0) mask.fill(0, row * size + openings[draft], row * size + openings[draft] + drafts[draft].length);
    for (let column = 0; column < size; column++) {
      distancePlaces[row * size + column] = furthest + positions[row] - positions[column];
    }
  }
  const distances = Array.from({ length: 2 * furthest + 1 }, (_, place) => place - furthest);
  return { tokens: [text, ...drafts].flat(), openings, mask, distances, distancePlaces };
}

export interface DraftLayout {
  tokens: number[];
  /** The row of each draft's first token. */
  openings: number[];
  mask: Float32Array;
  distances: number[];
  /** For each pair of rows, the place of their distance in `distances`. */
  distancePlaces: Int32Array;
}
