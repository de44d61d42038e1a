import type { Markup } from "../markup.js";

const DIRECTIVE =
  /(?:<!--\s?|\/[/*] ?|[#%;] ?)?\b(?:ossicle:|cspell: ?|spell-?checker: ?)(?:disable|enable|ignore|word)\S*/gi;

/** Plain text has no comments, so a directive counts wherever it stands. */
export function readPlainText(text: string, markup: Markup): string {
  for (const { index, 0: directive } of text.matchAll(DIRECTIVE)) {
    const rest = /:\s?(?:ignore|word)/i.test(directive) ? /.*/y : /(?: ?-->| ?\*\/)?/y;
    rest.lastIndex = index + directive.length;
    rest.test(text);
    markup.comment(index, rest.lastIndex);
  }
  return "";
}
