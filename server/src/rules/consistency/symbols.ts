import { spanOf } from "../clause.js";
import type { Variant } from "./variants.js";

/** The litre's `l` or `L` in each unit, the space in `mm Hg`, and the P of a P value. */
export function symbolVariants(text: string): Variant[] {
  const variants: Variant[] = [];
  for (const match of text.matchAll(UNIT)) {
    const [typed] = match;
    const topic = typed.toLowerCase().replace(/\s/, "").replace("μ", "µ");
    const form = typed.replace(/\s/, " ").replace("μ", "µ");
    variants.push({ ...spanOf(match), typed, choice: { kind: "unit", topic, form } });
  }
  for (const match of text.matchAll(P_VALUE)) {
    const [typed] = match;
    const before = text.slice(Math.max(0, match.index - 4), match.index);
    // The first word of a sentence has its capital in any style.
    if (typed === "P" && /(?:^|\n|[.?!:]\s)\s*$/.test(before)) continue;
    variants.push({ ...spanOf(match), typed, choice: { kind: "p-value", topic: "P", form: typed } });
  }
  return variants;
}

const UNIT = /(?:[mdµμ][lL]|mm\s?Hg)(?<=(?:\d\s?|[/(]|per )(?:[mdµμ].|mm\s?Hg))\b|\/[lL]\b(?<=(?:mol|g|U|Eq|\d)\/.)/g;
const P_VALUE = /\b[Pp](?=\s{0,2}[<>=≤≥]=?\s{0,2}(?:0?[.·]\d|1\.0)|[ -]values?\b)/g;
