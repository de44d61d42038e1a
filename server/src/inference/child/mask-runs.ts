import { closedMask } from "./attention-mask.js";

/**
 * Lays out, after a text, runs of 2 to `longest` masks that each stand in for its one mask at `gap`. A run sees itself and
 * the rest of the text, whose later tokens it sees further off by its own extra length. The text sees no run, so it is
 * worked out once for all of them.
 */
export function layOutMaskRuns(length: number, gap: number, longest: number): MaskRunLayout {
  const text = [...Array(length).keys()];
  const layout = { positions: [...text], keyRows: [...text], keyPositions: [...text], predicted: [gap] };
  const seen = [{ rows: text, keys: text }];
  const [before, after] = [text.slice(0, gap), text.slice(gap + 1)];
  for (let masks = 2; masks <= longest; masks++) {
    const rows = Array.from({ length: masks }, (_, at) => layout.positions.push(gap + at) - 1);
    const ownKeys = [...rows, ...after].map((row, at) => {
      layout.keyPositions.push(gap + at);
      return layout.keyRows.push(row) - 1;
    });
    layout.predicted.push(...rows);
    seen.push({ rows, keys: [...before, ...ownKeys] });
  }
  const width = layout.keyRows.length;
  const mask = closedMask(layout.positions.length, width);
  for (const { rows, keys } of seen) for (const row of rows) for (const key of keys) mask[row * width + key] = 0;
  return { ...layout, mask };
}

export interface MaskRunLayout {
  /** Of the text's tokens, and then of each run's masks. */
  positions: number[];
  /** The token behind each key, and the position at which it is seen. */
  keyRows: number[];
  keyPositions: number[];
  /** Added to the score of each token for each key. */
  mask: Float32Array;
  /** The text's own mask, and then those of each run. */
  predicted: number[];
}
