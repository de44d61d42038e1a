import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_QUERY_LENGTH, parseQuery } from "../../../server/src/search/query.js";
import { UserError } from "../../../server/src/user-error.js";

test.each([
  ["a «*» b", { kind: "gap", words: 1 }],
  ["«*»", { kind: "gap", words: 1 }],
  ["in the «* *».", { kind: "gap", words: 2 }],
  ["in «* \u00a0* *», then", { kind: "gap", words: 3 }],
  ["an anti-«*» drug", { kind: "gap", words: 1 }],
  ["«hyper*» is common", { kind: "shape", prefix: "hyper", suffix: "" }],
  ["chronic «*itis».", { kind: "shape", prefix: "", suffix: "itis" }],
  ["(«c*itis»)", { kind: "shape", prefix: "c", suffix: "itis" }],
  ["«Me\u0301n*» disease", { kind: "shape", prefix: "Mén", suffix: "" }],
  ["allergic «[of with by]» it", { kind: "choice", words: ["of", "with", "by"] }],
  ["it «[ doesn’t, non-stop ]» work", { kind: "choice", words: ["doesn’t", "non-stop"] }],
  ["a «#severe» rash", { kind: "synonym", word: "severe" }],
  ["has «{pain severe chest}»", { kind: "order", words: ["pain", "severe", "chest"], joins: [" ", " "] }],
  ["had a «[heart attack, stroke]»", { kind: "choice", words: ["heart attack", "stroke"] }],
  ["risk [12] was «*» [95% CI 1.2], NDC# 3, p<0.05*", { kind: "gap", words: 1 }],
  ["in [LOCATION] with «*»", { kind: "gap", words: 1 }],
])("reads %s", (marked, operator) => {
  const [left, typed, right] = marked.split(/[«»]/);
  const span = { start: left.length, end: left.length + typed.length };
  expect(parseQuery(left + typed + right)).toEqual({ left, right, span, operator });
});

test("a backslash makes an operator text", () => {
  expect(parseQuery(String.raw`2 \* 3 \[odds ratio\] * \#tag`)).toMatchObject({
    left: "2 * 3 [odds ratio] ",
    right: " #tag",
  });
});

test.each([
  ["", /empty/],
  ["no operator here", /no wildcard/],
  [String.raw`only \* here`, /no wildcard/],
  ["a * b * c", /one wildcard or operator, and this one has 2/],
  ["a * [of with]", /one wildcard or operator/],
  ["a * * * * b", /at most 3 words/],
  ["a ** b", /space between stars/],
  ["a *card* b", /one star/],
  ["p<0.05*", /touches a number/],
  ["allergic [to with it", /\[ is never closed/],
  ["has {pain chest", /\{ is never closed/],
  ["to with] it", /no \[ before/],
  ["a [] b", /two words or more/],
  ["a {one} b", /two words or more/],
  ["a [of *] b", /cannot hold a \*/],
  ["a # b", /needs a word/],
  ["{a b c d e f}", /at most 5 words/],
  [`[${"a ".repeat(21)}]`, /at most 20 words/],
  [`${"a".repeat(MAX_QUERY_LENGTH)} *`, /at most 1000 characters/],
])("says what is wrong with query %#", (query, message) => {
  expect(() => parseQuery(query)).toThrow(message);
});

test("any text is read or refused with a message", () => {
  const unit = fc.constantFrom(..."*[]{}#\\ ,'-aé1\n😀");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 24 }), (text) => {
      let query;
      try {
        query = parseQuery(text);
      } catch (error) {
        return error instanceof UserError;
      }
      return /[*[{#]/.test(text.slice(query.span.start, query.span.end)) && query.span.end <= text.length;
    }),
    { seed: 5, numRuns: 3000 },
  );
});
