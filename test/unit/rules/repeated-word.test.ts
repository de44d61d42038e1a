import { expect, test } from "vitest";
import { expectMarked, fixed } from "../marked-document.js";

const only = "consistency/repeated-word";

test.each([
  ["Stop «the the» drug.", "Stop the drug."],
  ["«The the» dose is «a a» «tablet tablet».", "The dose is a tablet."],
  ["It is one «of\r\nof» two.", "It is one of two."],
  ["> It is one «of\n> of» two.", "> It is one of two."],
])("a doubled word is flagged: %j", (marked, expected) => expectMarked(marked, expected, { only }));

test.each([
  "She had had it, and said that that was all.",
  "He came in in May, and we gave her her dose.",
  "Loa loa, Walla Walla, and vitamin A a day.",
  "The theory, to to-do lists, and a built-for for now.",
  "PLAN\nPlan a scan.\npain\npain in the arm",
  "| a | b |\n|-|-|\n| none | none |",
  "none\tnone  none",
  "- the\n- the",
  "Go to\n\nto",
  "`the the` and 10 10",
])("and these are not: %j", (text) => expectMarked(text, undefined, { only }));

test("Fix All leaves it, since another word may have been meant", async () => {
  expect(await fixed("It is not not so.", { only })).toBe("It is not not so.");
});
