import type { Span } from "../prose/span.js";
import type { Finding } from "../rules/finding.js";

export interface Fix extends Span {
  text: string;
}

export interface FixPlan {
  fixes: Fix[];
  /** How many misspelled words they leave for the writer. */
  wordsLeft: number;
}

/** Of two fixes that overlap, the first is made. */
export function planFixes(findings: Finding[]): FixPlan {
  const plan: FixPlan = { fixes: [], wordsLeft: 0 };
  for (const { start, end, fix, rule } of findings) {
    if (fix !== undefined && start >= (plan.fixes.at(-1)?.end ?? 0)) plan.fixes.push({ start, end, text: fix });
    else if (rule === "spelling" || rule === "dialect") plan.wordsLeft++;
  }
  return plan;
}

export function describeWordsLeft(count: number): string {
  return `${count === 1 ? "1 word is" : `${count || "no"} words are`} left for you`;
}

/** `fixes` are in the order of the text, and do not overlap. */
export function applyFixes(text: string, fixes: readonly Fix[]): string {
  const parts: string[] = [];
  let copiedTo = 0;
  for (const fix of fixes) {
    parts.push(text.slice(copiedTo, fix.start), fix.text);
    copiedTo = fix.end;
  }
  return parts.join("") + text.slice(copiedTo);
}
