import type { Span } from "../prose/span.js";

export interface Fix extends Span {
  text: string;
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
