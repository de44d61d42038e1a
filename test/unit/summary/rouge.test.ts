import { expect, test } from "vitest";
import { rouge } from "../../../server/src/summary/rouge.js";
import recorded from "../../fixtures/rouge/scores.json";

test.each(recorded)("agrees with rouge-score on $reference against $prediction", (row) => {
  const scores = rouge(row.reference, row.prediction);
  for (const metric of ["rouge1", "rouge2", "rougeL"]) expect(scores[metric]).toBeCloseTo(row[metric], 12);
});
