import fc from "fast-check";
import { expect, it } from "vitest";
import { untouchedPlaces } from "../../../server/src/prose/changed-span.js";

it("findings that are carried over an edit still lie on their words", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", " "), maxLength: 12 });
  const carried = (head, removed, inserted, tail) => {
    const [before, now] = [`x ${head}${removed}${tail} y`, `x ${head}${inserted}${tail} y`];
    const words = [...before.matchAll(/\w+/g)].map(({ 0: word, index }) => ({
      word,
      start: index,
      end: index + word.length,
    }));
    const kept = untouchedPlaces(words, before, now);
    for (const { word, start, end } of kept) expect(` ${now} `.slice(start, end + 2)).toBe(` ${word} `);
    expect(kept[0].word).toBe("x");
  };
  fc.assert(fc.property(text, text, text, text, carried), { seed: 1 });
});
