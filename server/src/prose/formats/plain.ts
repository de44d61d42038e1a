import type { Markup } from "../markup.js";

/** With any comment marks that habit puts around it. "The ossicle: ignore it" is prose, so ours takes no space. */
const DIRECTIVE = new RegExp(
  String.raw`(?:<!--\s?|/[/*] ?|[#%;] ?)?\b(?:ossicle:|cspell: ?|spell-?checker: ?)` +
    String.raw`(?:(?:ignore|word).*|(?:disable|enable)[\w-]*(?:>| -->| ?\*/)?)`,
  "gi",
);

/** Plain text has no comments, so a directive counts wherever it stands. */
export function readPlainText(text: string, markup: Markup): string {
  for (const { index, 0: directive } of text.matchAll(DIRECTIVE)) markup.comment(index, index + directive.length);
  return "";
}
