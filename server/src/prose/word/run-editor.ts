import type { Span } from "../span.js";
import type { PartEditor } from "./part-editor.js";
import { CHARACTERS } from "./story-reader.js";
import { childOf, escapeXml, type XmlElement } from "./xml.js";

/** Cuts one run into several of the same formatting, to delete some of them or to put something between them. */
export class RunEditor {
  private readonly cuts = new Map<XmlElement, Cuts>();

  constructor(
    private readonly run: XmlElement,
    private readonly editor: PartEditor,
    private readonly revisions: Revisions,
  ) {
    editor.replace(run, () => this.render());
  }

  /** Offsets count in the text of `child`. One that is not a `w:t` has a length of 1. */
  delete(child: XmlElement, span: Span): void {
    this.cutsOf(child).deleted.set(span.start, span.end);
  }

  insert(child: XmlElement, offset: number, xml: string): void {
    const { between } = this.cutsOf(child);
    between.set(offset, (between.get(offset) ?? "") + xml);
  }

  /** A new run with this one's formatting, less another author's tracked change to it. */
  runOf(text: string): string {
    const { editor } = this;
    const properties = childOf(this.run, "w:rPr");
    const change = childOf(properties, "w:rPrChange");
    const { source } = editor.part;
    const formatting = properties
      ? source.slice(properties.start, (change ?? properties).start) +
        source.slice(change?.end ?? properties.start, properties.end)
      : "";
    return this.wrap(formatting + runContent(editor, text));
  }

  private cutsOf(child: XmlElement): Cuts {
    if (!this.cuts.has(child)) this.cuts.set(child, { deleted: new Map(), between: new Map() });
    return this.cuts.get(child)!;
  }

  private render(): string {
    const { editor, revisions } = this;
    const properties = childOf(this.run, "w:rPr");
    const formatting = properties ? editor.sourceOf(properties) : "";
    const output: string[] = [];
    let open = { content: "", isDeleted: false };
    let runs = 0;
    const close = (isDeleted: boolean): void => {
      if (open.content) {
        const run = this.wrap((runs++ === 0 ? formatting : revisions.renumbered(formatting)) + open.content);
        output.push(open.isDeleted ? editor.element("del", revisions.next(), run) : run);
      }
      open = { content: "", isDeleted };
    };

    for (const child of this.run.children.filter((child) => child !== properties)) {
      const { deleted, between } = this.cutsOf(child);
      const length = child.name === "w:t" ? child.text.length || 1 : 1;
      const offsets = [...new Set([0, length, ...between.keys(), ...deleted.keys(), ...deleted.values()])];
      offsets.sort((first, second) => first - second);
      const shown = shownIn(child);
      let deletedTo = 0;
      for (const [index, start] of offsets.entries()) {
        if (between.has(start)) {
          close(false);
          output.push(between.get(start)!);
        }
        if (start === length) break;
        deletedTo = deleted.get(start) ?? deletedTo;
        const isDeleted = start < deletedTo;
        if (isDeleted !== open.isDeleted) close(isDeleted);
        const isWhole = child.name !== "w:t" || (offsets.length === 2 && !isDeleted);
        const piece = { start, end: offsets[index + 1] };
        open.content += isWhole ? editor.sourceOf(child) : this.textElements(child.text, piece, shown, isDeleted);
      }
    }
    close(false);
    return output.join("");
  }

  private wrap(content: string): string {
    return `${this.editor.startTagOf(this.run)}${content}</${this.run.writtenName}>`;
  }

  private textElements(text: string, { start, end }: Span, shown: Span, isDeleted: boolean): string {
    const first = Math.min(Math.max(shown.start, start), end);
    const last = Math.min(Math.max(shown.end, first), end);
    const element = (from: number, to: number, attributes = {}): string =>
      from === to ? "" : this.editor.element(isDeleted ? "delText" : "t", attributes, escapeXml(text.slice(from, to)));
    return element(start, first) + element(first, last, PRESERVE) + element(last, end);
  }
}

/** Numbers tracked changes and comments, which must not share an id. */
export interface Revisions {
  /** The attributes of a new one. */
  next(): { id: number; author: string; date: string };
  /** For a second copy of something that may hold a tracked change. */
  renumbered(xml: string): string;
}

export function runContent(editor: PartEditor, text: string): string {
  const elements = text.split(/([\t\v\u2011\u00AD])/).map((piece) => {
    const name = [...CHARACTERS].find(([, character]) => character === piece)?.[0];
    return name ? editor.element(name.slice("w:".length)) : piece && editor.element("t", PRESERVE, escapeXml(piece));
  });
  return elements.join("");
}

interface Cuts {
  /** From the start of each deletion to its end. */
  deleted: Map<number, number>;
  between: Map<number, string>;
}

/** Without this attribute Word does not show the spaces at the ends of a text, and they must stay unseen. */
function shownIn({ text, attributes }: XmlElement): Span {
  if (attributes["xml:space"] === "preserve") return { start: 0, end: text.length };
  return { start: text.search(/[^ \t\r\n]|$/), end: text.search(/(?<![ \t\r\n])[ \t\r\n]*$/) };
}

const PRESERVE = { "xml:space": "preserve" };
