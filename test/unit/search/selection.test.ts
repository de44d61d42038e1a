import fc from "fast-check";
import { expect, test } from "vitest";
import { readSelection } from "../../../server/src/search/selection.js";
import { UserError } from "../../../server/src/user-error.js";

function read(marked, form) {
  const [left, selected, right] = marked.split(/[«»]/);
  return readSelection(left + selected + right, { start: left.length, end: left.length + selected.length }, form);
}

test.each([
  ["«high blood\npressure»", "synonym", "", "high blood pressure", ""],
  ["«(severe).»", "synonym", "(", "severe", ")."],
  ["«#severe»", undefined, "", "severe", ""],
  ["«heart attack, myocardial infarction»", "choice", "", "heart attack|myocardial infarction", ""],
  ["«heart attack or stroke?»", "choice", "", "heart attack|stroke", "?"],
  ["«and or but»", "choice", "", "and|or|but", ""],
  ["«of/with»", "choice", "", "of|with", ""],
  ["«1,000 mg/day, 0.5 mg/kg»", "choice", "", "1,000 mg/day|0.5 mg/kg", ""],
  ["«[a b c].»", "order", "", "a|b|c", "."],
  ["«{a b}»", undefined, "", "a|b", ""],
  ["\\emph«{a b}»", "order", "{", "a|b", "}"],
  ["«[a b]»(address)", "order", "[", "a|b", "]"],
])("%j as %s", (marked, form, ...expected) => {
  const { lead, operator, trail } = read(marked, form);
  expect([lead, operator.word ?? operator.words.join("|"), trail]).toEqual(expected);
});

test.each([
  ["«very **bad** pain»", /plain words/],
  ["«It fell. Then rose»", /plain words/],
  ["«-5 degrees»", /plain words/],
  ["«pain»", /two words/],
  ["«...»", /Select the words/],
])("%j is refused", (marked, message) => expect(() => read(marked, "order")).toThrow(message));

test("an order holds every selected sign but its own brackets, or is refused", () => {
  const unit = fc.constantFrom(..."ab1  ,.;-*()\n", "é");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 3, maxLength: 12 }), (text) => {
      try {
        const { lead, operator, trail } = readSelection(text, { start: 0, end: text.length }, "order");
        const words = operator.words.map((word, index) => word + (operator.joins[index] ?? "")).join("");
        return lead + words + trail === text.trim();
      } catch (error) {
        return error instanceof UserError;
      }
    }),
    { seed: 14, numRuns: 2000 },
  );
});
