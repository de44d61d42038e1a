import { expect } from "vitest";
import { ProseDocument } from "../../../server/src/prose/document.js";
import { DocumentCheck } from "../../../server/src/rules/document-check.js";
import { selectRules } from "../../../server/src/rules/selection.js";

/**
 * Stands in for the speller, so that these tests are about markup alone. It flags every word with "qq" in it, and
 * mends one by taking the "qq" out.
 */
export const speller = {
  check: (prose) =>
    [...prose.matchAll(/[\p{L}\p{M}]+/gu)]
      .filter(([word]) => /qq/i.test(word))
      .map(({ index, 0: word }) => ({ start: index, end: index + word.length, word, kind: "spelling" })),
  advise(text, { start, end }) {
    const fix = text.slice(start, end).replace(/qq/i, "");
    return { fix, suggestions: [{ text: fix, source: "test", score: 0 }] };
  },
};

export function open(text, languageId, using = speller) {
  const document = new ProseDocument(text, languageId);
  const rules = selectRules([{ all: "off", spelling: "on" }]);
  const check = new DocumentCheck(document, rules, { speller: using, accepted: [], languageId });
  return { document, check: { findings: () => check.detections().map((found) => check.whole(found)) } };
}

/** The text with «» around each finding. */
export function marked(text, languageId) {
  let result = "";
  let position = 0;
  for (const { start, end, word } of open(text, languageId).check.findings()) {
    result += `${text.slice(position, start)}«${word}»`;
    position = end;
  }
  return result + text.slice(position);
}

/** Exactly the marked words are flagged, however the file was saved. */
export function expectFindings(languageId, expected) {
  for (const saved of [expected, `\uFEFF${expected.replaceAll("\n", "\r\n")}`, expected.replaceAll("\n", "\r")]) {
    expect(marked(saved.replace(/[«»]/g, ""), languageId)).toBe(saved);
  }
}

export function fixed(text, languageId) {
  const { check } = open(text, languageId);
  return check
    .findings()
    .reduceRight((result, found) => result.slice(0, found.start) + found.fix + result.slice(found.end), text);
}
