import { expect, test } from "vitest";
import { Unigram } from "../../../server/src/inference/child/unigram.js";

const SCORES = {
  "<unk>": 0,
  "</s>": 0,
  a: -3,
  b: -3,
  c: -3,
  ab: -2,
  bc: -1,
  "<": -3,
  "/": -3,
  s: -3,
  ">": -3,
  "🙂": -4,
};
const PIECES = Object.keys(SCORES);
const unigram = new Unigram(Object.entries(SCORES), 0, (token) => token < 2);

test.each([
  ["the best cut, and not the greedy one", "abc", "a bc"],
  ["one unknown token for a run of unknown characters", "a心🫀b", "a <unk> b"],
  ["a piece outside the basic plane", "🙂a", "🙂 a"],
  ["plain text for what is spelt like a special token", "</s>", "< / s >"],
])("gives %s", (_, word, pieces) => {
  expect(unigram.encode([word]).map((token) => PIECES[token])).toEqual(pieces.split(" "));
});
