import { posix } from "node:path";
import { Archive } from "./archive.js";
import { damaged, MAX_XML_BYTES, MAX_XML_ELEMENTS, pastLimit } from "./refusals.js";
import { parseXml, type Pause, type XmlElement } from "./xml.js";

/** The parts of an Office file and the relationships between them (ECMA-376, part 2). */
export class Package {
  private readonly parsed = new Map<string, XmlPart>();
  private readonly changed = new Map<string, Buffer>();
  private readonly budget = { bytes: MAX_XML_BYTES, elements: MAX_XML_ELEMENTS };

  private constructor(
    private readonly archive: Archive,
    private readonly pause: Pause,
  ) {}

  static async open(bytes: Buffer, pause: Pause): Promise<Package> {
    return new Package(await Archive.open(bytes), pause);
  }

  has(name: string): boolean {
    return this.changed.has(name) || this.archive.sizeOf(name) !== undefined;
  }

  async part(name: string): Promise<XmlPart> {
    let part = this.parsed.get(name);
    if (part) return part;
    const changed = this.changed.get(name);
    if (!changed && (this.budget.bytes -= this.archive.sizeOf(name) ?? 0) < 0) throw pastLimit("50 MB of XML");
    const { source, encoding } = decode(name, changed ?? (await this.archive.read(name)));
    const root = await parseXml(name, source, changed ? { elements: Infinity } : this.budget, this.pause);
    this.parsed.set(name, (part = { name, source, encoding, root }));
    return part;
  }

  /** The names of the parts that `from` refers to as `type`, such as "footnotes". The package itself is "". */
  async related(from: string, type: string): Promise<string[]> {
    if (!this.has(relationshipsOf(from))) return [];
    const names = (await this.part(relationshipsOf(from))).root.children
      .filter(({ attributes: { Type, TargetMode } }) => Type?.endsWith(`/${type}`) && TargetMode !== "External")
      .map(({ attributes: { Target = "" } }) => posix.resolve("/", posix.dirname(from), Target).slice(1))
      .map((name) => this.archive.nameOf(name));
    return [...new Set(names)].sort(new Intl.Collator("en", { numeric: true }).compare);
  }

  write(name: string, source: string): void {
    const encoding = this.parsed.get(name)?.encoding ?? "utf-8";
    const bytes = Buffer.from(source, encoding === "utf-8" ? encoding : "utf16le");
    this.changed.set(name, encoding === "utf-16be" ? bytes.swap16() : bytes);
    this.parsed.delete(name);
  }

  save(signal?: AbortSignal): Promise<Buffer> {
    return this.archive.copyWith(this.changed, signal);
  }
}

export interface XmlPart {
  name: string;
  source: string;
  /** A package's XML is in one of these, and UTF-16 starts with a byte order mark. */
  encoding: "utf-8" | "utf-16le" | "utf-16be";
  root: XmlElement;
}

export function relationshipsOf(name: string): string {
  return posix.join(posix.dirname(name), "_rels", `${posix.basename(name)}.rels`);
}

function decode(name: string, bytes: Buffer): Pick<XmlPart, "source" | "encoding"> {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return { source: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes), encoding };
  } catch {
    throw damaged(`${name} is not ${encoding.toUpperCase()} text`);
  }
}
