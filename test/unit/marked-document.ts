import { join } from "node:path";
import { expect } from "vitest";
import { applyFixes, Assistant } from "../../server/src/assistant.js";

const root = join(import.meta.dirname, "..", "..");

/** By default its home does not exist, so it has no word list and no aliases. */
export function newAssistant(options) {
  return new Assistant({ root, home: join(root, "dist", "no-home"), ...options });
}

export const assistant = newAssistant();

/** `only` names the one family or rule to run, and `using` another assistant. The rest are a document's options. */
export function open(text, { languageId = "markdown", only, using = assistant, ...options } = {}) {
  const rules = only ? [{ all: "off", [only]: "on" }] : undefined;
  return using.open(text.replace(/[«»]/g, ""), languageId, { rules, ...options });
}

/** Exactly the stretches in «» are flagged, and their first suggestions give `expected`. Resolves to the findings. */
export async function expectMarked(marked, expected, options) {
  const document = open(marked, options);
  const findings = await document.check();
  const rewritten = (replace) =>
    applyFixes(
      document.text,
      findings.map((finding) => ({ ...finding, text: replace(finding) })),
    );
  expect(rewritten(({ word }) => `«${word}»`)).toBe(marked);
  if (expected !== undefined) expect(rewritten(({ suggestions }) => suggestions[0]?.text)).toBe(expected);
  return findings;
}

export async function onlyFinding(text, options) {
  const findings = await open(text, options).check();
  expect(findings).toHaveLength(1);
  return findings[0];
}

/** The text after Fix All. */
export async function fixed(text, options) {
  const document = open(text, options);
  return applyFixes(document.text, await document.fixes());
}
