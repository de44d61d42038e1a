/** Keeps a document of tiny paragraphs from costing a block for each. */
const SHORTEST_BLOCK = 256;

/**
 * Longer than nearly any real paragraph. It bounds the work of a keystroke, and the harm that hostile markup can do
 * to a parser whose worst case is quadratic.
 */
export const LONGEST_BLOCK = 6000;

/** Places to cut, safest first: a blank line, a line end, a sentence end, a space, any end of a word. */
const CUTS = [
  /(?:\r\n|\n|\r(?!\n))[ \t]*(?:\r\n|\n|\r(?=[^\n]))/g,
  /\n|\r(?=[^\n])/g,
  /[a-z][.?!] (?=[A-Z])/g,
  /[ \t]/g,
  /[^\p{L}\p{M}\p{N}\p{Cs}\r+/=]/gu,
];
const ENCODED_RUN = /[\p{L}\p{M}\p{N}\p{Cs}+/=]{1,4096}/uy;

/** A cut's rank comes from the text since the cut before it, and from no less than this, since words recur. */
const SHORTEST_FINGERPRINT = 16;

/**
 * Where the block that begins at `start` ends. Among equally safe cuts the text before each one decides, not its
 * distance from `start`, so that the cuts after an edit soon fall where they fell before it.
 */
export function endOfBlock(text: string, start: number): number {
  if (text.length - start <= LONGEST_BLOCK) return text.length;
  const window = text.slice(start, start + LONGEST_BLOCK);
  for (const cut of CUTS) {
    let best: number | undefined;
    let lowest = Infinity;
    cut.lastIndex = SHORTEST_BLOCK;
    for (let previous; cut.test(window); previous = cut.lastIndex) {
      // The text since the cut before the first is not known, so the first ranks last.
      const rank = previous ? fingerprint(window, previous, cut.lastIndex) : Infinity;
      if (rank <= lowest) [best, lowest] = [cut.lastIndex, rank];
    }
    if (best !== undefined) return start + best;
  }
  return endOfEncodedRun(text, start + LONGEST_BLOCK);
}

/** An embedded image is kept whole, with the bracket or quote that closes it, so that its reader knows it for one. */
function endOfEncodedRun(text: string, from: number): number {
  let end = from;
  for (ENCODED_RUN.lastIndex = end; ENCODED_RUN.test(text);) end = ENCODED_RUN.lastIndex;
  return end + /^(?:["']?(?: ?\/?>|\))?\r?\n?)/.exec(text.slice(end, end + 8))![0].length;
}

function fingerprint(text: string, start: number, end: number): number {
  let hash = 0;
  for (let index = Math.min(start, end - SHORTEST_FINGERPRINT); index < end; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
  }
  return hash;
}
