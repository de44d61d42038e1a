import type { Span } from "./span.js";

/** Markup that says which language follows. `set` holds until the innermost `open` is closed, or to the end. */
export interface LanguageChange {
  at: number;
  kind: "set" | "open" | "close";
  /** Undefined for a group that names no language. */
  isEnglish?: boolean;
}

/** A BCP 47 tag, or a name of babel's or polyglossia's. */
export function isEnglish(language: string): boolean {
  return /^(?:en(?:g|[-_].*)?|.*english|american|british|australian|canadian|newzealand|)$/i.test(language.trim());
}

/** The stretches of a text that are marked as in another language. `changes` are in order. */
export function spansInOtherLanguages(changes: readonly LanguageChange[], length: number): Span[] {
  const spans: Span[] = [];
  const groups = [true];
  for (const { at, kind, isEnglish } of changes) {
    const wasEnglish = groups.at(-1)!;
    if (kind === "open") groups.push(isEnglish ?? wasEnglish);
    else if (kind === "set") groups[groups.length - 1] = isEnglish ?? wasEnglish;
    else if (groups.length > 1) groups.pop();
    if (wasEnglish && !groups.at(-1)) spans.push({ start: at, end: length });
    else if (!wasEnglish && groups.at(-1)) spans.at(-1)!.end = at;
  }
  return spans;
}
