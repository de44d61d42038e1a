import { join } from "node:path";

/*
 * The index is one UTF-8 file of sorted lines, between a header and a trailer that sort first and last:
 *
 *     c CONSONANTS/TOKEN
 *     r TITLE <tab> TARGET
 *     s LENGTH SUFFIX/TOKEN
 *     t LENGTH TOKEN <tab> PAGE-ID <tab> TITLE
 *
 * The length comes first so that a search reads only the tokens that could be within two edits.
 */
export const HEADER = "# Ossicle aliases, format 1\n";
export const TRAILER = "~ end\n";

/** The paper's search takes the tokens that share this long a prefix or suffix with the query. */
export const AFFIX_LENGTH = 5;

export function indexPath(home: string): string {
  return join(home, "aliases.index");
}

/** The paper indexes tokens of letters alone that are more than five long. No word is longer than 64. */
export function isIndexable(token: string): boolean {
  return /^\p{L}{6,64}$/u.test(token);
}

export function tokenKey(token: string, length = token.length): string {
  return `t ${length} ${token}`;
}

export function suffixKey(token: string, length = token.length): string {
  return `s ${length} ${token.slice(-AFFIX_LENGTH)}/`;
}

export function consonantKey(token: string): string {
  return `c ${token.replace(/[aeiou]/g, "")}/`;
}

/** MediaWiki ignores the case of a title's first letter, and of no other. */
export function redirectKey(title: string): string {
  return `r ${title.charAt(0).toUpperCase()}${title.slice(1)}`;
}
