import { followedBy, precededBy } from "../neighbours.js";
import type { BlockRule, ProseBlock } from "../rule.js";
import { WordScan } from "../word-scan.js";

export const repeatedWord: BlockRule = {
  id: "consistency/repeated-word",
  description: "A word that is typed twice in a row.",
  help: "One of the two is usually left from an edit, or stands where another word was meant.",
  severity: "information",
  example: { wrong: "She stopped the the drug.", right: "She had had the drug." },
  scope: "block",
  find: (block) =>
    doubledWords(block.text).flatMap((match) => {
      const { 0: both, 1: word, index: start } = match;
      const message = `The word "${word}" is typed twice.`;
      return isSlip(block, match) ? { start, end: start + both.length, message, suggestions: [{ text: word }] } : [];
    }),
};

/** A search for the pattern would cost a tenth of a whole check, so it is tried only where a word follows itself. */
function doubledWords(text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  let [previous, previousStart, free] = ["", 0, 0];
  FOLDED.each(text, (word, start) => {
    if (word === previous && previousStart >= free) {
      DOUBLED.lastIndex = previousStart;
      const match = DOUBLED.exec(text);
      if (match) {
        matches.push(match);
        free = DOUBLED.lastIndex;
      }
    }
    previous = word;
    previousStart = start;
  });
  return matches;
}

const FOLDED = new WordScan((word) => word.toLowerCase());
/** Wider gaps are those of a table. */
const DOUBLED = /\b([a-z]{1,40})( | ?\n *)\1\b/iy;
/** Neither is part of a compound, as in `check-in in` or `on on-call days`. */
const isJoinedBefore = precededBy(/[\p{L}\p{M}\p{N}'’/.\uFFFC‐‑-]/u);
const isJoinedAfter = followedBy(/[\p{L}\p{M}\p{N}/=\uFFFC‐‑-]|['’.]\p{L}/u);

/** English doubles these: `had had`, `gave her her dose`, `came in in May`, `very very`. */
const RIGHTLY_DOUBLED =
  /^(?:had|that|do|her|you|in|on|off|out|up|over|very|really|many|much|long|far|so|no|yes|ha|bye)$/;
/** These are no name, heading or item of a list, so they are slips after a capital and across lines too. */
const FUNCTION_WORD = /^(?:the|an?|and|or|of|to|for|with|at|by|from|as|is|are|was|were|be|has|have|this|these|we)$/;

function isSlip(block: ProseBlock, { 0: both, 1: first, 2: gap, index }: RegExpExecArray): boolean {
  if (isJoinedBefore(block.text, index) || isJoinedAfter(block.text, index + both.length)) return false;
  const second = both.slice(-first.length);
  if (second !== first.toLowerCase() || RIGHTLY_DOUBLED.test(second)) return false;
  // A single letter is a symbol, as in `vitamin A a day`, and a capital starts a species, as in `Loa loa`.
  if (first.length === 1 && first !== "a") return false;
  if ((first !== second || gap !== " ") && !FUNCTION_WORD.test(second)) return false;
  // Markup between the two may part cells or items.
  const left = block.toSource({ start: index, end: index + first.length });
  const right = block.toSource({ start: index + both.length - second.length, end: index + both.length });
  return /^[\s>]+$/.test(block.source.slice(left.end, right.start));
}
