/** Spellings of one sound, and its letter in a key. The first rule that fits wins. */
const SOUNDS: [RegExp, string][] = [
  [/^(?:pn|kn|gn)|gn$/, "n"],
  [/^ps|sc(?=[eiy])|c(?=[eiy])(?!i[aou])|z/, "s"],
  [/^pt|th/, "t"],
  [/^wr/, "r"],
  [/^x/, "s"],
  [/[tsc]i(?=[aou])|sh/, "x"],
  [/ph|(?<=[ao]u)gh$/, "f"],
  [/xc(?=[eiy])|x/, "ks"],
  [/t?ch|c|q/, "k"],
  [/d?g(?=[eiy])/, "j"],
  [/m[bn]$|gm$/, "m"],
  [/^h?[aeiouy]/, "a"],
  [/(?<=[iu])gh|(?<!^)w|[aeiouyh']/, ""],
];
const ANY_SOUND = new RegExp(SOUNDS.map(([spelling]) => `(${spelling.source})`).join("|"), "g");

/** The consonant sounds of a word. It is the same for `newmonia` and `pneumonia`, which many edits keep apart. */
export function soundKey(key: string): string {
  return key
    .replace(ANY_SOUND, (_, ...groups: unknown[]) => SOUNDS[groups.findIndex((group) => group !== undefined)][1])
    .replace(/(.)\1+/g, "$1");
}
