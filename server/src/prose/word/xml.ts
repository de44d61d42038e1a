import sax from "sax";
import { UserError } from "../../user-error.js";
import type { Span } from "../span.js";
import { damaged, MAX_XML_ELEMENTS, pastLimit } from "./refusals.js";

/** Its span is in the source of its part, so that an edit can leave all around it as it was written. */
export interface XmlElement extends Span {
  /** With the prefix that `PREFIXES` gives its namespace, whatever prefix the file uses. */
  name: string;
  /** As the file has it. */
  writtenName: string;
  attributes: Record<string, string>;
  parent?: XmlElement;
  children: XmlElement[];
  text: string;
  /** Where its start tag ends. For `<a/>`, that is its `end`. */
  contentStart: number;
}

/** Lets other work have the thread, and throws once this work is cancelled. */
export type Pause = () => Promise<void>;

/** A DTD is refused, as ECMA-376 part 2 requires. So no entity can be defined, and none is expanded or fetched. */
export async function parseXml(name: string, source: string, budget: Budget, pause: Pause): Promise<XmlElement> {
  const parser = sax.parser(true, { strictEntities: true } as sax.SAXOptions);
  const scopes = [new Scope()];
  let root: XmlElement | undefined;
  let open: XmlElement | undefined;
  parser.onerror = () => {
    throw damaged(`${name} is not well-formed XML`);
  };
  parser.ondoctype = () => {
    throw new UserError(`Its part ${name} has a DTD (<!DOCTYPE>), which no Word document may have.`);
  };
  parser.onopentag = (tag) => {
    if (--budget.elements < 0) throw pastLimit(`${MAX_XML_ELEMENTS.toLocaleString("en")} XML elements`);
    if (scopes.length > MAX_DEPTH) throw damaged(`${name} nests too deeply`);
    if (root && !open) throw damaged(`${name} is not well-formed XML`);
    const { attributes, name: writtenName } = tag as sax.Tag;
    const scope = scopes[scopes.length - 1].within(attributes);
    const element: XmlElement = {
      name: scope.nameOf(writtenName),
      writtenName,
      attributes,
      parent: open,
      children: [],
      text: "",
      start: parser.startTagPosition - 1,
      contentStart: parser.position,
      end: 0,
    };
    scopes.push(scope);
    open?.children.push(element);
    root ??= element;
    open = element;
  };
  parser.ontext = parser.oncdata = (text) => {
    if (open) open.text += text;
  };
  parser.onclosetag = () => {
    scopes.pop();
    open!.end = parser.position;
    open = open!.parent;
  };
  for (let start = 0; start < source.length; start += SLICE) {
    await pause();
    parser.write(source.slice(start, start + SLICE));
  }
  parser.close();
  if (!root) throw damaged(`${name} is empty`);
  return root;
}

/** How many more elements the parts of one document may have. */
export interface Budget {
  elements: number;
}

export function childOf(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return element?.children.find((child) => child.name === name);
}

/** The outermost elements of that name under `element`. */
export function descendantsOf(element: XmlElement, name: string): XmlElement[] {
  return element.children.flatMap((child) => (child.name === name ? child : descendantsOf(child, name)));
}

/** An attribute of WordprocessingML, under whatever prefix. Nearly all values are in `val`. */
export function valueOf(element: XmlElement | undefined, localName = "val"): string | undefined {
  for (const key in element?.attributes) {
    if (key.endsWith(localName) && key[key.length - localName.length - 1] === ":") return element!.attributes[key];
  }
  return undefined;
}

/** For content, and for an attribute in double quotes. What XML cannot hold becomes U+FFFD. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]).replace(NOT_IN_XML, "\uFFFD");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const NOT_IN_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The transitional and the strict format differ in their namespaces. */
const PREFIXES = new Map([
  ["http://schemas.openxmlformats.org/wordprocessingml/2006/main", "w"],
  ["http://purl.oclc.org/ooxml/wordprocessingml/main", "w"],
  ["http://schemas.openxmlformats.org/officeDocument/2006/math", "m"],
  ["http://purl.oclc.org/ooxml/officeDocument/math", "m"],
  ["http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing", "wp"],
  ["http://purl.oclc.org/ooxml/drawingml/wordprocessingDrawing", "wp"],
  ["http://schemas.openxmlformats.org/markup-compatibility/2006", "mc"],
  ["http://schemas.microsoft.com/office/word/2012/wordml", "w15"],
]);

/** Deep enough for tables in tables in text boxes, and far from the end of the stack. */
const MAX_DEPTH = 256;
/** About a millisecond of parsing. */
const SLICE = 16 * 1024;

// The parser would refuse an attribute of over 64 kB, and shapes and citations keep more than that in one.
(sax as unknown as { MAX_BUFFER_LENGTH: number }).MAX_BUFFER_LENGTH = Infinity;

/** The namespaces in force. The parser can track them too, at several times the cost. */
class Scope {
  private readonly names = new Map<string, string>();

  constructor(
    private readonly declared: Record<string, string> = {},
    private readonly outer?: Scope,
  ) {}

  within(attributes: Record<string, string>): Scope {
    for (const key in attributes) if (key.startsWith("xmlns")) return new Scope(attributes, this);
    return this;
  }

  nameOf(writtenName: string): string {
    let name = this.names.get(writtenName);
    if (name === undefined) {
      const colon = writtenName.indexOf(":");
      const namespace = this.lookUp(colon < 0 ? "xmlns" : `xmlns:${writtenName.slice(0, colon)}`);
      const prefix = PREFIXES.get(namespace ?? "");
      name = (prefix ? `${prefix}:` : "") + writtenName.slice(colon + 1);
      this.names.set(writtenName, name);
    }
    return name;
  }

  private lookUp(declaration: string): string | undefined {
    return this.declared[declaration] ?? this.outer?.lookUp(declaration);
  }
}
