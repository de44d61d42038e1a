import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { Markup } from "../markup.js";

/** Text, and the attributes that people read. The tokenizer keeps no stack, so deep nesting costs nothing. */
export function readHtml(text: string, markup: Markup): string {
  const reader = new HtmlReader(text, markup);
  const tokenizer = new Tokenizer({ decodeEntities: true, recognizeSelfClosing: true }, reader);
  tokenizer.write(text);
  const state = reader.state();
  // The tokenizer holds back a last "&" or "<" until it is told that nothing follows.
  if (!reader.isInsideTag()) tokenizer.end();
  reader.closeGap(text.length);
  reader.closeLanguages();
  return state;
}

const NOT_PROSE = new Set(["script", "style", "pre", "svg", "math", "xmp"]);
export const VERBATIM_ELEMENTS = ["code", "kbd", "samp", "var", "tt", "sub", "sup"];
/** Elements that may begin or end inside a word. Any other one ends the sentence. */
const INLINE = new Set([
  ...VERBATIM_ELEMENTS,
  ..."a abbr b bdi bdo big cite data dfn em font i ins mark s small span strong time u wbr o:p".split(" "),
]);
const BETWEEN_WORDS = new Map(Object.entries({ br: "\n", img: " ", q: " ", del: " ", input: " ", math: " " }));
const PROSE_ATTRIBUTES = new Set(["alt", "title", "placeholder", "aria-label"]);

class HtmlReader implements TokenizerCallbacks {
  /** Everything from here on is markup, until some prose comes. */
  private gapStart = 0;
  /** What that markup reads as. */
  private gapText = "";
  /** How far the tokenizer has reported. */
  private reported = 0;
  private tag: string | undefined;
  private isInsideClosingTag = false;
  private attribute = "";
  /** What has been reported of that attribute's value. */
  private valueStart: number | undefined;
  private valueEnd = 0;
  private skipped: string | undefined;
  private verbatim: string | undefined;
  /** The open elements that name a language, and the elements of the same name inside them. */
  private readonly languageElements: string[] = [];

  constructor(
    private readonly text: string,
    private readonly markup: Markup,
  ) {}

  isInsideTag(): boolean {
    return this.tag !== undefined || this.isInsideClosingTag || /^<(?:!|\/?[a-z])/i.test(this.unreported());
  }

  state(): string {
    const rest = this.unreported();
    const element = this.skipped && this.skipped !== this.tag ? `<${this.skipped}>` : "";
    if (this.tag !== undefined) {
      const quote = /^\s*=\s*(["'])/.exec(rest)?.[1];
      return `${element}<${this.tag.slice(0, 32)} ${quote ? `${this.attribute.slice(0, 32)}=${quote}` : ""}`;
    }
    // What is left of a closing tag or a declaration means nothing, so any opener that runs to a ">" will do.
    if (!rest.startsWith("<!--")) return this.isInsideTag() ? `${element}<!x ` : element;
    this.markup.allowDirectives(this.reported, this.text.length);
    return `${element}<!-- `;
  }

  closeGap(end: number): void {
    if (end > this.gapStart) this.markup.replace(this.gapStart, end, this.gapText);
    this.gapText = "";
  }

  /** Only the root's language outlasts a block. Past that, a passage is known by its words. */
  closeLanguages(): void {
    while (this.languageElements.pop()) this.markup.language(this.text.length, "close");
  }

  ontext(start: number, end: number): void {
    this.reported = end;
    if (!this.skipped) this.keep(start, end);
  }

  ontextentity(codePoint: number, end: number): void {
    const start = this.reported;
    this.reported = end;
    if (!this.skipped) this.keep(start, end, String.fromCodePoint(codePoint));
  }

  onopentagname(start: number, end: number): void {
    const name = (this.tag = this.nameAt(start, end));
    if (this.skipped) return;
    this.passTag(name);
    if (name === this.languageElements.at(-1)) this.openLanguage(start, name);
    if (NOT_PROSE.has(name)) this.skipped = name;
    else if (VERBATIM_ELEMENTS.includes(name)) this.verbatim ??= name;
    // A style sheet parts the links of a menu, which often have no space between them.
    if (name === "a" && this.text.endsWith("</a><", start)) this.gapText ||= " ";
    // Without this, 10<sup>9</sup> would read as another number.
    if (name === "sup") this.gapText ||= "^";
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.nameAt(start, end);
    this.valueStart = undefined;
  }

  onattribdata(start: number, end: number): void {
    this.valueStart ??= start;
    this.keepAttribute(start, end);
  }

  onattribentity(codePoint: number): void {
    const start = this.text.indexOf("&", this.valueStart === undefined ? this.reported : this.valueEnd);
    const length = /^&#?\w+;?/.exec(this.text.slice(start, start + 40))?.[0].length ?? 1;
    this.valueStart ??= start;
    this.keepAttribute(start, start + length, String.fromCodePoint(codePoint));
  }

  onattribend(_quote: number, end: number): void {
    this.reported = end;
    if (/^(?:xml:)?lang$/.test(this.attribute) && this.valueStart !== undefined && !this.skipped) {
      const isRoot = this.tag === "html" || this.tag === "body";
      if (!isRoot && this.tag !== this.languageElements.at(-1)) this.openLanguage(this.valueStart, this.tag!);
      this.markup.language(this.valueStart, "set", this.text.slice(this.valueStart, this.valueEnd));
    }
    if (PROSE_ATTRIBUTES.has(this.attribute) && !this.skipped) this.gapText = "\n\n";
  }

  onopentagend(end: number): void {
    this.tag = undefined;
    this.reported = end + 1;
  }

  onselfclosingtag(end: number): void {
    if (this.skipped === this.tag) this.skipped = undefined;
    this.onopentagend(end);
  }

  onclosetag(start: number, end: number): void {
    const name = this.nameAt(start, end);
    const tagEnd = this.text.indexOf(">", end) + 1;
    this.isInsideClosingTag = tagEnd === 0;
    this.reported = tagEnd || this.text.length;
    if (name === this.skipped) this.skipped = undefined;
    if (name === this.verbatim) this.verbatim = undefined;
    if (name === this.languageElements.at(-1)) {
      this.languageElements.pop();
      this.markup.language(start, "close");
    }
    if (!this.skipped) this.passTag(name);
  }

  oncomment(start: number, end: number): void {
    this.markup.allowDirectives(start, end);
    this.reported = end + 1;
  }

  oncdata(_start: number, end: number): void {
    this.reported = end + 1;
  }

  ondeclaration(_start: number, end: number): void {
    this.reported = end + 1;
  }

  onprocessinginstruction(_start: number, end: number): void {
    this.reported = end + 1;
  }

  onend(): void {}

  private openLanguage(at: number, element: string): void {
    this.languageElements.push(element);
    this.markup.language(at, "open");
  }

  private unreported(): string {
    return this.text.slice(this.reported, this.reported + 64);
  }

  private nameAt(start: number, end: number): string {
    this.reported = end;
    return this.text.slice(start, end).toLowerCase();
  }

  private passTag(name: string): void {
    if (INLINE.has(name) || this.gapText === "\n\n") return;
    this.gapText = BETWEEN_WORDS.get(name) ?? "\n\n";
    if (!BETWEEN_WORDS.has(name)) this.verbatim = undefined;
  }

  private keepAttribute(start: number, end: number, entity?: string): void {
    this.valueEnd = end;
    if (!PROSE_ATTRIBUTES.has(this.attribute) || this.skipped) return;
    if (start === this.valueStart) this.gapText = "\n\n";
    this.keep(start, end, entity);
  }

  private keep(start: number, end: number, entity?: string): void {
    this.closeGap(start);
    this.gapStart = end;
    if (this.verbatim) this.markup.verbatim(start, end, entity);
    else if (entity !== undefined) this.markup.replace(start, end, entity === "\u00AD" ? "" : entity);
  }
}
