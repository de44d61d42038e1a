import { expect, test } from "vitest";
import { EDITOR_RULES } from "../../../server/src/assistant.js";
import { expectMarked, open } from "../marked-document.js";

const only = "plain/jargon";

test("it is off until it is asked for", async () => {
  const document = open("Hypertension necessitates anticoagulation.", { rules: [EDITOR_RULES] });
  expect([await document.check(), await document.readingGrade()]).toEqual([[], undefined]);
});

test.each([
  [
    "«Hypertension» is common, and hypertension is silent.",
    "High blood pressure is common, and hypertension is silent.",
  ],
  ["You had a «pulmonary\nembolism».", "You had a blood clot in the lung."],
  ["It may cause «xerostomia», or a «haemorrhage».", "It may cause dry mouth, or a bleeding."],
  ["Take «analgesics».", "Take analgesics (painkiller)."],
])("jargon is flagged once, with lay words: %j", (marked, expected) => expectMarked(marked, expected, { only }));

test.each([
  "You have high blood pressure (hypertension). Hypertension is common.",
  "This is called syncope, and dysphagia, which means trouble swallowing.",
  "The onset was sudden, and she has a fever.",
])("and not where it is explained, or plain: %j", (text) => expectMarked(text, undefined, { only }));

test("a long sentence is flagged whole, and a list is no sentence", async () => {
  const words = (count) => Array(count).fill("go").join(" ");
  const marked = `So ${words(23)} it's. «Then ${words(25)}.»\n\n- ${words(15)}\n- ${words(15)}.`;
  await expectMarked(marked, undefined, { only: "plain/long-sentence" });
});

test("the grade is that of the Flesch-Kincaid formula, over whole sentences", async () => {
  const grade = (text) => open(text, { only: "plain" }).readingGrade();
  // 12 words and 23 syllables: 0.39 * 12 + 11.8 * 23 / 12 - 15.59 is 11.7.
  const sentence = "The doctor examined the little patient and prescribed another medication for pain.";
  expect(await grade(`# Investigations\n\n${sentence}`)).toBe(12);
  expect(await grade("# Investigations")).toBeUndefined();
});
