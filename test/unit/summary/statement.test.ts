import { expect, test } from "vitest";
import { toStatement } from "../../../server/src/summary/prose/statement.js";

const SOURCE = "In this study of COPD, patients in Norway walked further. Walking was safe. The mRNA level fell.";

test.each([
  [
    "patients with copd in norway walked . walking was safe .",
    true,
    "Patients with COPD in Norway walked. Walking was safe.",
  ],
  ["mRNA levels fell by 2.5 units", true, "mRNA levels fell by 2.5 units."],
  ["Walking was safe. Patients who", false, "Walking was safe."],
  ["Walking was safe. The dose was 2.", false, "Walking was safe."],
  ["Patients who walked every", false, ""],
  ["Walking was safer than", true, ""],
  ["Walking was safe (p = 0.", true, ""],
  ["Walking raised vitamin A.", true, "Walking raised vitamin A."],
])("«%s» (finished: %s) becomes «%s»", (written, isFinished, expected) => {
  expect(toStatement(written, isFinished, SOURCE)).toBe(expected);
});
