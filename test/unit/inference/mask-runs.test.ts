import { expect, test } from "vitest";
import { layOutMaskRuns } from "../../../server/src/inference/child/mask-runs.js";

/** What each token sees, as `row@distance`. */
function seen(length, gap, longest) {
  const { positions, keyRows, keyPositions, mask } = layOutMaskRuns(length, gap, longest);
  return positions.map((position, row) =>
    keyRows
      .flatMap((key, at) => (mask[row * keyRows.length + at] === 0 ? `${key}@${keyPositions[at] - position}` : []))
      .join(" "),
  );
}

test("the text sees only itself, and each run sees the text as if it stood in the gap", () => {
  expect(seen(3, 1, 3)).toEqual([
    "0@0 1@1 2@2",
    "0@-1 1@0 2@1",
    "0@-2 1@-1 2@0",
    "0@-1 3@0 4@1 2@2",
    "0@-2 3@-1 4@0 2@1",
    "0@-1 5@0 6@1 7@2 2@3",
    "0@-2 5@-1 6@0 7@1 2@2",
    "0@-3 5@-2 6@-1 7@0 2@1",
  ]);
  expect(layOutMaskRuns(3, 1, 3).predicted).toEqual([1, 3, 4, 5, 6, 7]);
});
