import type { Lexicon } from "./lexicon.js";

/** A brand and its generic, or two spellings of one name, are not two drugs. */
export function isSameDrug(lexicon: Lexicon, a: string, b: string): boolean {
  // Each language gives a name its own last vowel.
  const stem = (name: string): string => inInternationalSpelling(name).replace(/[aeo]$/, "");
  return stem(a) === stem(b) || stem(lexicon.generics.get(a) ?? a) === stem(lexicon.generics.get(b) ?? b);
}

/** International drug names are written with `f`, `t` and `i` where English has `ph`, `th` and `y`. */
export function inInternationalSpelling(name: string): string {
  return name.replaceAll("ph", "f").replaceAll("th", "t").replaceAll("y", "i");
}

/** Stems of international nonproprietary names, and the salts that tell one product from another. */
export const DRUG_ENDING =
  /(?:\w\w(?:mab|tinib|pril|sartan|olol|dipine|prazole|conazole|cillin|mycin|cycline|floxacin|azepam|caine)|statin|succinate|tartrate)s?$/;
