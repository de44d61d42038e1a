import type { Span } from "../../prose/span.js";
import { isKey, keyOf } from "../../lexicon/key.js";

/** Enough for a long neighbouring word, or a title and a first name. */
const REACH = 48;

/** What stands beside a word, on its own line only, so that a line's findings depend on nothing else. */
export class Surroundings {
  readonly before: string;
  readonly after: string;
  /** The neighbouring words as typed, where only spaces or a hyphen come between. */
  readonly previousWord?: string;
  readonly nextWord?: string;
  /** Their keys. */
  readonly previous?: string;
  readonly next?: string;

  constructor(text: string, { start, end }: Span) {
    this.before = text
      .slice(Math.max(0, start - REACH), start)
      .split(/[\r\n]/)
      .pop()!;
    [this.after] = text.slice(end, end + REACH).split(/[\r\n]/, 1);
    this.previousWord = /(?<![\p{L}\p{M}\d'’])([\p{L}\p{M}'’]+)(?:\s+|-)$/u.exec(this.before)?.[1];
    this.nextWord = /^(?:\s+|-)([\p{L}\p{M}'’]+)(?![\p{L}\p{M}\d])/u.exec(this.after)?.[1];
    [this.previous, this.next] = [this.previousWord, this.nextWord].map((word) => {
      const key = word && keyOf(word);
      return key && isKey(key) ? key : undefined;
    });
  }

  get startsSentence(): boolean {
    return /(?:^|[.!?:;•*–—]|(?:^|\s)(?:-|\d+\)))[\s"'“‘([\uFFFC]*$/.test(this.before);
  }

  get followsNumber(): boolean {
    return /[\d½¼¾][\s-]*(?:[a-zµμ]{1,5}\/){0,3}$/i.test(this.before);
  }

  get isBesideHyphen(): boolean {
    return /^[-‐‑–/]/.test(this.after) || /\p{L}[-‐‑]$/u.test(this.before);
  }

  get precedesDose(): boolean {
    return /^[\s,:(]*(?:[A-Z]{2,3}\s+)?[\d.,/-]+\s*(?:mg|mcg|[µμu]g|g|ml|units?|iu|meq|puffs?|tab\w*)\b/i.test(
      this.after,
    );
  }

  /** After a title or an initial, or before a degree or `et al.` */
  get marksPerson(): boolean {
    return TITLE.test(this.before) || AUTHOR.test(this.after);
  }
}

const TITLE =
  /(?:\b(?:Drs?|DRS?|dr|Mrs?|MRS?|mrs?|Ms|Mx|Prof|PROF|St|Rev|Fr)\b\.?\s*|\b(?:Doctor|Professor|Miss|Sir|Dame|Nurse|Sister|Dear|[Nn]amed|[Nn]ame(?: is|:)|NAME:)\s+)(?:\p{Lu}[\p{L}'’]*[.\s-]+){0,2}$|(?:^|[\s(])(?:\p{Lu}\.\s?){1,3}$/u;
const AUTHOR =
  /^(?:,?\s+et\.? al\b|\s+and (?:colleagues|co-?workers)|,\s*(?:MD|M\.D|DO|RN|NP|PA|PhD|MBBS|\p{Lu}\.)(?!\p{L})|,? \(?(?:19|20)\d\d[a-z]?[);]|\s?[®™])/u;
