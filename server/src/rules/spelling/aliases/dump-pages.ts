import { StringDecoder } from "node:string_decoder";
import { Parser } from "htmlparser2";
import { DumpError } from "./dump-bytes.js";

export interface Page {
  title: string;
  namespace: number;
  id: number;
  /** The title that it redirects to. */
  redirect?: string;
}

const NOT_A_DUMP = "is not a Wikipedia pages-articles dump, as XML or bz2.";

/** MediaWiki's longest title, in bytes. */
const LONGEST_TITLE = 255;

/** A real dump is five elements deep, and has no tag anywhere near this long. These bound the parser's memory. */
const DEEPEST = 32;
const LONGEST_TAG = 1024 * 1024;

/** Picks the pages out of a MediaWiki export as it streams by. Their text is never kept. */
export class DumpPages {
  private readonly decoder = new StringDecoder("utf8");
  private readonly parser: Parser;
  private depth = 0;
  private isComplete = false;
  private charactersSinceEvent = 0;
  private fields: Record<string, string> = {};
  /** The child of `<page>` whose text is being kept. */
  private field: string | undefined;

  constructor(private readonly onPage: (page: Page) => void) {
    this.parser = new Parser(
      {
        onopentag: (name, attributes) => this.open(name, attributes),
        ontext: (text) => this.text(text),
        onclosetag: (name) => this.close(name),
      },
      { xmlMode: true },
    );
  }

  write(xml: Buffer): void {
    this.charactersSinceEvent += xml.length;
    this.parser.write(this.decoder.write(xml));
    if (this.charactersSinceEvent > LONGEST_TAG) throw new DumpError(NOT_A_DUMP);
  }

  end(): void {
    if (!this.isComplete) throw new DumpError(this.depth > 0 ? "is cut short. Download it again." : NOT_A_DUMP);
  }

  private open(name: string, attributes: Record<string, string>): void {
    this.charactersSinceEvent = 0;
    this.isComplete = false;
    if (++this.depth > DEEPEST || (this.depth === 1 && name !== "mediawiki")) throw new DumpError(NOT_A_DUMP);
    if (this.depth === 2) this.fields = {};
    this.field = this.depth === 3 && (name === "title" || name === "ns" || name === "id") ? name : undefined;
    if (this.depth === 3 && name === "redirect") this.fields.redirect = attributes.title;
  }

  private text(text: string): void {
    this.charactersSinceEvent = 0;
    if (this.depth === 0 && text.trim()) throw new DumpError(NOT_A_DUMP);
    if (this.field) this.fields[this.field] = ((this.fields[this.field] ?? "") + text).slice(0, LONGEST_TITLE);
  }

  private close(name: string): void {
    this.field = undefined;
    this.isComplete = --this.depth === 0;
    if (this.depth !== 1 || name !== "page") return;
    const { title = "", ns = "0", id, redirect } = this.fields;
    const target = redirect && normalizeTitle(redirect.slice(0, LONGEST_TITLE).replace(/#.*/s, ""));
    this.onPage({ title: normalizeTitle(title), namespace: Number(ns), id: Number(id), redirect: target || undefined });
  }
}

function normalizeTitle(title: string): string {
  return title
    .replace(/[\s_\p{Cc}]+/gu, " ")
    .trim()
    .normalize("NFC");
}
