import { MEDICINE_UNITS, unitPattern } from "../../lexicon/units.js";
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

  constructor(
    readonly text: string,
    readonly span: Span,
  ) {
    const { start, end } = span;
    this.before = text
      .slice(Math.max(0, start - REACH), start)
      .split(/[\r\n]/)
      .pop()!;
    [this.after] = text.slice(end, end + REACH).split(/[\r\n]/, 1);
    this.previousWord = /(?<![\p{L}\p{M}\d'’])([\p{L}\p{M}'’]+)(?:\s+|[-–])$/u.exec(this.before)?.[1];
    this.nextWord = /^(?:(?:['’]s)?\s+|[-–])([\p{L}\p{M}'’]+)(?![\p{L}\p{M}\d])/u.exec(this.after)?.[1];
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

  get touchesDigit(): boolean {
    return /\d$/.test(this.before) || /^\d/.test(this.after);
  }

  get isBesideHyphen(): boolean {
    return /^[-‐‑–/]/.test(this.after) || /\p{L}[-‐‑]$/u.test(this.before);
  }

  get precedesDose(): boolean {
    return DOSE_AFTER.test(this.after);
  }

  /** In a quotation that `[sic]` ends or follows. */
  get isQuotedWithSic(): boolean {
    return /^[^"“”]*["”]?[,.]? ?[[(]sic\b/i.test(this.after) && /["“‘][^"“”]*$/.test(this.before);
  }

  /** As a link's label, a placeholder or a search field is. */
  get isInBrackets(): boolean {
    const isAlone = /[{<]$/.test(this.before) && /^[}>]/.test(this.after);
    return isAlone || /\[[^[\]]*$/.test(this.before) || /^[^[\]]*\]/.test(this.after);
  }

  /** In quotes or brackets, as a term is when it is first named. */
  get isSetApart(): boolean {
    return /["“‘'(]$/.test(this.before) && /^["”’'),;]/.test(this.after);
  }

  /** Before a version, or a word such as `package`. */
  get marksProgram(): boolean {
    return /^,? \(?(?:v\.? ?\d|version \d|\d+\.\d+\.\d|(?:R )?(?:package|software|pipeline)\b)/.test(this.after);
  }

  /** After a title, in a form's field for a name, or before a degree or `et al.` */
  get marksPerson(): boolean {
    if (TITLE.test(this.before) || NAME_FIELD.test(this.before) || AUTHOR.test(this.after)) return true;
    // `MR` and `DR` are also a regurgitation and a retinopathy, which may end a sentence.
    return TITLE_IN_CAPITALS.test(this.before) && (!/\.\s+$/.test(this.before) || /^.\p{Lu}/u.test(this.word));
  }

  /** The key of a single capital with a stop that stands before the word, and that of the word before the capital. */
  get initial(): { letter: string; previous?: string } | undefined {
    const match = /(?:(\p{L}+) |^|[\s(])(?:\p{Lu}\.\s?){0,2}(\p{Lu})\.\s?$/u.exec(this.before);
    return match ? { letter: keyOf(match[2]), previous: match[1] && keyOf(match[1]) } : undefined;
  }

  get word(): string {
    return this.text.slice(this.span.start, this.span.end);
  }
}

const TITLE =
  /(?:\b(?:Drs?|dr|Mrs?|MRS|mrs?|Ms|Mx|Prof|PROF|St|Rev|Fr)\b\.?\s*|\b(?:Doctor|Professor|Miss|Sir|Dame|Nurse|Sister|Dear|[Nn]amed|[Nn]ame is)\s+)(?:\p{Lu}(?:[\p{L}'’]*[\s-]+|\.\s*)){0,2}$/u;
const TITLE_IN_CAPITALS = /\b(?:DRS?|MR)\b\.?\s*(?:\p{Lu}(?:[\p{L}'’]*[\s-]+|\.\s*)){0,2}$/u;
/** A field's label, and the names before this one. The name of a drug or of a test is no person's. */
const NAME_FIELD =
  /(?<!(?:drug|medication|medicine|generic|brand|test|procedure) )\b(?:(?:sur|fore)?names?|authors?|by|signed|signature|cc|attn|kin|consultant|attending|physician|surgeon|gp|pcp)\s*:\s*(?:[\p{L}'’]+[.,\s-]+){0,3}$/iu;
const AUTHOR =
  /^(?:,?\s+et\.? al\b|\s+and (?:colleagues|co-?workers)|,\s*(?:MD|M\.D|DO|RN|NP|PA|PhD|MBBS|\p{Lu}\.)(?!\p{L})|,? \(?(?:19|20)\d\d[a-z]?[);]|\s?[®™])/u;

const DOSE_AFTER = new RegExp(
  String.raw`^[\s,:(]*(?:[A-Z]{2,3}\s+)?[\d.,/-]+\s*${unitPattern([...MEDICINE_UNITS, "g", "ml"])}\b`,
  "i",
);
