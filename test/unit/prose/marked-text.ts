import { mergeHabits } from "../../../server/src/rules/spelling/usage.js";
import * as anyDocument from "../marked-document.js";

/**
 * Stands in for the speller, so that these tests are about markup alone. It flags every word with "qq" in it, and
 * mends one by taking the "qq" out.
 */
export const speller = {
  check: (prose) =>
    [...prose.matchAll(/[\p{L}\p{M}]+/gu)]
      .filter(([word]) => /qq/i.test(word))
      .map(({ index, 0: word }) => ({ start: index, end: index + word.length, word, kind: "spelling" })),
  survey(prose) {
    return { findings: this.check(prose), foreign: [], habits: mergeHabits([]) };
  },
  advise(text, { start, end }) {
    const fix = text.slice(start, end).replace(/qq/i, "");
    return { fix, suggestions: [{ text: fix, source: "test", score: 0 }] };
  },
};

const using = anyDocument.newAssistant({ speller });

export function open(text, languageId, options) {
  return anyDocument.open(text, { languageId, using, only: "spelling", ...options });
}

/** Exactly the marked words are flagged, however the file was saved. */
export async function expectFindings(languageId, marked) {
  for (const saved of [marked, `\uFEFF${marked.replaceAll("\n", "\r\n")}`, marked.replaceAll("\n", "\r")]) {
    await anyDocument.expectMarked(saved, undefined, { languageId, using, only: "spelling" });
  }
}

export function fixed(text, languageId) {
  return anyDocument.fixed(text, { languageId, using, only: "spelling" });
}
