import { bisect } from "../bisect.js";
import type { Span } from "../span.js";
import type { XmlPart } from "./package.js";
import { escapeXml, type XmlElement } from "./xml.js";

/** Collects edits to the source of one part. All that they do not touch stays as it was written. */
export class PartEditor {
  /** For new elements and attributes. */
  private readonly prefix: string;
  private readonly edits: (Span & { render(): string })[] = [];
  private declaration?: () => void;

  constructor(readonly part: XmlPart) {
    const { writtenName, attributes, contentStart } = part.root;
    this.prefix = writtenName.includes(":") ? writtenName.split(":")[0] : "w";
    if (attributes[`xmlns:${this.prefix}`] !== undefined) return;
    // Attributes need a prefix even where elements have none.
    this.declaration = () => {
      const at = contentStart - (part.source[contentStart - 2] === "/" ? 2 : 1);
      this.insert(at, ` xmlns:w="${escapeXml(attributes.xmlns)}"`);
    };
  }

  /** An element of WordprocessingML. `content` is XML. */
  element(name: string, attributes: Record<string, string | number | undefined> = {}, content?: string): string {
    this.declaration?.();
    this.declaration = undefined;
    const written = Object.entries(attributes).map(([key, value]) =>
      value === undefined ? "" : ` ${key.includes(":") ? key : `${this.prefix}:${key}`}="${escapeXml(`${value}`)}"`,
    );
    const tag = `${this.prefix}:${name}`;
    return `<${tag}${written.join("")}${content === undefined ? "/>" : `>${content}</${tag}>`}`;
  }

  /** Of two insertions at one place, the earlier comes first. */
  insert(at: number, xml: string): void {
    this.replace({ start: at, end: at }, () => xml);
  }

  /** `render` is called last, and may ask `sourceOf` for an element in the span that has edits of its own. */
  replace({ start, end }: Span, render: () => string): void {
    this.edits.push({ start, end, render });
  }

  /** Puts `xml` into an element, by default at its end. An element written as `<a/>` takes one such call. */
  insertInto(element: XmlElement, xml: string, at?: number): void {
    const { contentStart, end, writtenName } = element;
    if (contentStart === end) this.replace({ start: end - 2, end }, () => `>${xml}</${writtenName}>`);
    else this.insert(at ?? this.part.source.lastIndexOf("<", end - 1), xml);
  }

  startTagOf({ start, contentStart }: XmlElement): string {
    return this.part.source.slice(start, contentStart);
  }

  /** With the edits that are inside the span. */
  sourceOf({ start, end }: Span): string {
    const { edits } = this;
    const pieces: string[] = [];
    let copiedTo = start;
    let index = bisect(edits.length, (index) => edits[index].start > start);
    for (; index < edits.length && edits[index].start < end; index++) {
      if (edits[index].start < copiedTo) continue;
      pieces.push(this.part.source.slice(copiedTo, edits[index].start), edits[index].render());
      copiedTo = edits[index].end;
    }
    return pieces.join("") + this.part.source.slice(copiedTo, end);
  }

  result(): string {
    this.edits.sort((first, second) => first.start - second.start || first.end - second.end);
    return this.sourceOf({ start: 0, end: this.part.source.length });
  }
}
