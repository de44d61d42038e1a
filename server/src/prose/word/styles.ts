import { childOf, valueOf, type XmlElement } from "./xml.js";

/** What a run's formatting says of its text. */
export interface Formatting {
  /** From the document's defaults and its Normal style, which say more of the writer's computer than of the text. */
  defaultLanguage?: string;
  language?: string;
  /** "Do not check spelling or grammar". */
  isUnproofed?: boolean;
  isHidden?: boolean;
  font?: string;
  /** "superscript", "subscript" or "baseline". */
  position?: string;
  /** What the name of a style says that it is for. */
  purpose?: "code" | "citation" | "heading";
}

/** A document's styles, each with what it inherits (ECMA-376 part 1, 17.7.2). */
export class Styles {
  private readonly definitions = new Map<string | undefined, XmlElement>();
  private readonly resolved = new Map<string | undefined, Formatting>();
  private readonly defaults: Formatting;
  private readonly normal?: string;

  constructor(root: XmlElement | undefined) {
    const defaults = childOf(childOf(childOf(root, "w:docDefaults"), "w:rPrDefault"), "w:rPr");
    this.defaults = asDefault(formattingIn(defaults));
    for (const style of root?.children ?? []) {
      const id = valueOf(style, "styleId");
      if (style.name !== "w:style" || id === undefined) continue;
      this.definitions.set(id, style);
      if (valueOf(style, "type") === "paragraph" && isOn(valueOf(style, "default") ?? "0")) this.normal = id;
    }
  }

  ofParagraph(paragraph: XmlElement): Formatting {
    const id = valueOf(childOf(childOf(paragraph, "w:pPr"), "w:pStyle")) ?? this.normal;
    return { ...this.defaults, ...this.ofStyle(id) };
  }

  ofRun(run: XmlElement, paragraph: Formatting): Formatting {
    const properties = childOf(run, "w:rPr");
    if (!properties) return paragraph;
    return formattingIn(properties, { ...paragraph, ...this.ofStyle(valueOf(childOf(properties, "w:rStyle"))) });
  }

  /** Ids are in the language of the writer's Word. The names of built-in styles are English everywhere. */
  idOf(name: string): string | undefined {
    return [...this.definitions].find(([, style]) => valueOf(childOf(style, "w:name"))?.toLowerCase() === name)?.[0];
  }

  private ofStyle(id: string | undefined, depth = 0): Formatting {
    if (id === undefined || depth > LONGEST_INHERITANCE) return {};
    if (!this.resolved.has(id)) {
      const style = this.definitions.get(id);
      const inherited = this.ofStyle(valueOf(childOf(style, "w:basedOn")), depth + 1);
      const own = formattingIn(childOf(style, "w:rPr"));
      const name = (valueOf(childOf(style, "w:name")) ?? id).replace(/(?<=[a-z])(?=[A-Z])/g, " ");
      if (CODE_STYLE.test(name)) own.purpose = "code";
      else if (CITATION_STYLE.test(name)) own.purpose = "citation";
      else if (/^heading ?\d$/i.test(name)) own.purpose = "heading";
      this.resolved.set(id, { ...inherited, ...(id === this.normal ? asDefault(own) : own) });
    }
    return this.resolved.get(id)!;
  }
}

const CODE_STYLE = /\b(?:code|verbatim|preformatted|source text|macro|HTML (?:typewriter|keyboard|sample|variable))\b/i;
const CITATION_STYLE = /bibliography(?! (?:title|heading))/i;
/** Ends a chain of styles that are based on one another. */
const LONGEST_INHERITANCE = 32;

function formattingIn(properties: XmlElement | undefined, formatting: Formatting = {}): Formatting {
  for (const property of properties?.children ?? []) {
    switch (property.name) {
      case "w:lang": {
        const language = valueOf(property);
        // Word marks pasted text so when it knows no language for it.
        if (language && language !== "x-none") formatting.language = language;
        break;
      }
      case "w:rFonts": {
        const font = valueOf(property, "asciiTheme") ?? valueOf(property, "ascii");
        if (font) formatting.font = font;
        break;
      }
      case "w:noProof":
        formatting.isUnproofed = isOn(valueOf(property));
        break;
      case "w:vanish":
        formatting.isHidden = isOn(valueOf(property));
        break;
      case "w:vertAlign":
        formatting.position = valueOf(property);
    }
  }
  return formatting;
}

function asDefault({ language, ...rest }: Formatting): Formatting {
  return language ? { ...rest, defaultLanguage: language } : rest;
}

function isOn(value: string | undefined): boolean {
  return value !== "0" && value !== "false" && value !== "off";
}
