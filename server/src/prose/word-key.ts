/** The form in which users' words are compared: whatever their case, Unicode form, apostrophe or possessive ending. */
export function wordKey(word: string): string {
  return withoutPossessive(word.normalize("NFKC").toLowerCase())
    .replace(/[’ʼ]/g, "'")
    .replace(/\u2010/g, "-")
    .replace(/\s+/g, " ");
}

export function withoutPossessive(word: string): string {
  return word.replace(/(?<=.)['’ʼ]s$|(?<=s)['’ʼ]$/i, "");
}
