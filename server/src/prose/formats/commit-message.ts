import type { Markup } from "../markup.js";
import { readPlainText } from "./plain.js";

/** `git commit --verbose` puts the diff below this line. */
const SCISSORS = "# ------------------------ >8 ------------------------\n";
const BELOW_MESSAGE = /^(?:. -+ >8 -+ ?|diff --git .*)$/m;
const COMMENT = /^#.*/gm;
const TRAILER = /^(?:[A-Z]\w*(?:-\w+)*-(?:by|to|id)|Cc|Link|Refs?):.*|^(?:Fixes|Closes): \S*\d.*/gim;
/** The `fix(scope):` of Conventional Commits, and the marks of an autosquash. */
const PREFIX = /^(?:(?:fixup|squash|amend)! )+|^(?:feat|fix|docs|chore|ci|perf|refactor|test|build)(?:\(\S+\))?!?:/gm;
const CODE = /^```[^]*?^```|`([^`\n]+)`/gm;

export function readCommitMessage(text: string, markup: Markup): string {
  const end = BELOW_MESSAGE.exec(text)?.index;
  const message = text.slice(0, end);
  readPlainText(message, markup);
  for (const pattern of [COMMENT, TRAILER, PREFIX]) {
    for (const { index, 0: match } of message.matchAll(pattern)) markup.hide(index, index + match.length);
  }
  for (const { index, 0: match, 1: code } of message.matchAll(CODE)) {
    markup.verbatim(index, index + match.length, code ?? " ");
  }
  if (end === undefined) return "";
  markup.hide(end, text.length);
  return SCISSORS;
}
