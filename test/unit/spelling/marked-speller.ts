import { expect } from "vitest";
import { compiledLexicon } from "../../../lexicons/build/cache.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";

export const lexiconFolder = await compiledLexicon();
export const speller = new Speller(lexiconFolder);

/** Checks that exactly the «marked» words are flagged, and that their first suggestions make `corrected`. */
export function check(marked, corrected?, options = {}) {
  const text = marked.replace(/[«»]/g, "");
  expect(rewrite(text, options, ({ word }) => `«${word}»`)).toBe(marked);
  if (corrected) expect(rewrite(text, options, (_, { suggestions }) => suggestions[0]?.text)).toBe(corrected);
}

export function fixAll(text, options = {}) {
  return rewrite(text, options, ({ word }, { fix }) => fix ?? word);
}

/** The advice for a text's only finding. */
export function adviceOn(text, options = {}, using = speller) {
  const findings = using.check(text, { accepted: [], ...options });
  expect(findings).toHaveLength(1);
  return using.advise(text, findings[0], { accepted: [], ...options });
}

function rewrite(text, partialOptions, replace) {
  const options = { accepted: [], ...partialOptions };
  return speller.check(text, options).reduceRight((result, finding) => {
    const replacement = replace(finding, speller.advise(text, finding, options));
    return result.slice(0, finding.start) + replacement + result.slice(finding.end);
  }, text);
}
