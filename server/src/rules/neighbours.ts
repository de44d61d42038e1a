import type { Span } from "../prose/span.js";

/** Tests whether the text has the pattern just before an offset. It is matched backwards, so nothing else is read. */
export function precededBy({ source, flags }: RegExp): (text: string, offset: number) => boolean {
  return followedBy(new RegExp(`(?<=${source})`, flags));
}

export function followedBy({ source, flags }: RegExp): (text: string, offset: number) => boolean {
  const sticky = new RegExp(source, `${flags}y`);
  return (text, offset) => {
    sticky.lastIndex = offset;
    return sticky.test(text);
  };
}

/** Runs a dear search only within `reach` of what a cheap pattern finds. */
export function findNear<Found extends Span>(
  text: string,
  anchor: RegExp,
  reach: number,
  find: (stretch: string) => Found[],
): Found[] {
  const stretches: Span[] = [];
  for (const { index, 0: matched } of text.matchAll(anchor)) {
    const [start, end] = [Math.max(0, index - reach), index + matched.length + reach];
    const last = stretches.at(-1);
    if (last && last.end >= start) last.end = end;
    else stretches.push({ start, end });
  }
  return stretches.flatMap(({ start, end }) =>
    find(text.slice(start, end)).map((found) => ({ ...found, start: start + found.start, end: start + found.end })),
  );
}
