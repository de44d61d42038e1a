/** The ratio of Python's difflib, by which the paper ranks: Ratcliff and Obershelp's share of matching characters. */
export function matchingRatio(a: string, b: string): number {
  return (2 * matchingCharacters(a, b)) / (a.length + b.length);
}

/** Whether that many insertions, deletions, substitutions or swaps of neighbours turn `a` into `b`. */
export function isWithinEdits(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length || same === b.length) return true;
  if (edits === 0) return false;
  const after = (inA: number, inB: number): boolean =>
    isWithinEdits(a.slice(same + inA), b.slice(same + inB), edits - 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
  return after(1, 1) || after(1, 0) || after(0, 1) || (isSwap && after(2, 2));
}

/** The longest common stretch, and then the same to its left and to its right. */
function matchingCharacters(a: string, b: string): number {
  let best = { inA: 0, inB: 0, length: 0 };
  for (let inA = 0; inA < a.length; inA++) {
    for (let inB = 0; inB < b.length; inB++) {
      let length = 0;
      while (inA + length < a.length && a[inA + length] === b[inB + length]) length++;
      if (length > best.length) best = { inA, inB, length };
    }
  }
  const { inA, inB, length } = best;
  if (length === 0) return 0;
  const left = matchingCharacters(a.slice(0, inA), b.slice(0, inB));
  return left + length + matchingCharacters(a.slice(inA + length), b.slice(inB + length));
}
