/** A number as it is printed, and so how far rounding may have moved it. */
export interface Printed {
  value: number;
  /** One in its last digit. */
  step: number;
}

export function readNumber(typed: string): Printed {
  const plain = typed
    .replace(/[,\s+]/g, "")
    .replace("·", ".")
    .replace(/^[−–‐‑]/, "-");
  return { value: Number(plain), step: 10 ** -(plain.split(".")[1]?.length ?? 0) };
}

/** For patterns. Journals set thin and unbreakable spaces, and a writer's editor wraps lines. */
export const SPACE = String.raw`(?:[ \u00A0\u2009\u200A\u202F]{1,2}\n?|\n)`;
export const COUNT = String.raw`(?:\d{1,3}(?:[,\u2009\u202F]\d{3}){1,3}|\d{1,9})`;
export const UNSIGNED = String.raw`(?:${COUNT}(?:[.·]\d{1,8})?|[.·]\d{1,8})`;
export const SIGN = "[-−–‐‑+]";

/** For patterns: the number is whole. It is no part of a longer one, of a decimal with a comma or of a power of ten. */
export const NUMBER_START = String.raw`(?<![\w.·]|\d,)`;
export const NUMBER_END = String.raw`(?!\d|[.·]\d|(?<![.·]\d{1,8}),\d|[eE]${SIGN}?\d|${SPACE}?[×x*·∙]${SPACE}?10)`;
