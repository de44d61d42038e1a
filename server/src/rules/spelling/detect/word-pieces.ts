import { keyOf } from "../../../lexicon/key.js";
import type { Lexicon } from "../../../lexicon/lexicon.js";
import type { Surroundings } from "../surroundings.js";

/** Brackets inside a word, a search string's wildcards, and the hyphen that breaks a word at the end of a line. */
const JOINED_BEFORE = /\p{L}*(?:[[(]\p{L}{1,6}[\])]|(?<=\p{L})(?:[[(?*#$]|-[ \t]*\r?\n[ \t]*))$/u;
const JOINED_AFTER = /^(?:[[(]\p{L}{1,6}[\])]|[\])?*#$](?=\p{L})|-[ \t]*\r?\n[ \t]*(?=\p{Ll}))\p{L}*/u;
/** In characters. */
const REACH = 40;
const TRUNCATED = /^(?:[*$]|…|\.\.\.)/;

/** Whether the letters may be only a piece of a word, as in `[d]iabetes`, `tumo?r` and `arthroscop*`. */
export function mayBePiece(around: Surroundings): boolean {
  const { before, after } = joinedTo(around);
  return before !== "" || after !== "" || isTruncated(around);
}

/** Whether they are a piece of a word that the lexicon has. */
export function isPieceOfWord(lexicon: Lexicon, key: string, around: Surroundings): boolean {
  const { before, after } = joinedTo(around);
  if (!before && !after) return isTruncated(around) && !around.after.startsWith(".") && lexicon.words.descend(key) >= 0;
  const [head, tail] = keyOf(before + key + after)
    .replace(/[^a-z'?*#$]/g, "")
    .split(/[?*#$]/);
  if (tail === undefined) return lexicon.has(head);
  // In `asprin?Yes` the mark ends a sentence, and only the space is missing.
  return lexicon.has(head + tail) || (!lexicon.has(head) && lexicon.words.descend(head) >= 0);
}

function joinedTo({ text, span }: Surroundings): { before: string; after: string } {
  return {
    before: JOINED_BEFORE.exec(text.slice(Math.max(0, span.start - REACH), span.start))?.[0] ?? "",
    after: JOINED_AFTER.exec(text.slice(span.end, span.end + REACH))?.[0] ?? "",
  };
}

/** A star on both sides is emphasis. */
function isTruncated({ before, after }: Surroundings): boolean {
  return TRUNCATED.test(after) && !/(?:^|\s)\*+\S*$/.test(before);
}
