import { childOf, valueOf, type XmlElement } from "./xml.js";

/** What a content control (`w:sdt`) holds, and what may be done inside it. */
export function contentControl(control: XmlElement): ContentControl {
  const properties = childOf(control, "w:sdtPr");
  const has = (...names: string[]): boolean => names.some((name) => childOf(properties, name));
  const gallery = valueOf(childOf(childOf(properties, "w:docPartObj"), "w:docPartGallery")) ?? "";
  const isCitation =
    has("w:citation", "w:bibliography") ||
    gallery === "Bibliographies" ||
    CITATION_TAG.test(valueOf(childOf(properties, "w:tag")) ?? "");
  const isFilledIn =
    has("w:showingPlcHdr", "w:dropDownList", "w:date", "w:equation") || gallery === "Table of Contents";
  // Word fills a bound control again from the document's properties, and so would undo a change.
  const isFixed =
    has("w:dataBinding", "w15:dataBinding") || /contentLocked/i.test(valueOf(childOf(properties, "w:lock")) ?? "");
  return {
    role: isCitation ? "citation" : isFilledIn ? "verbatim" : undefined,
    takesChanges: !isFixed,
    takesComments: !isFixed && !has("w:text", "w:comboBox"),
  };
}

export interface ContentControl {
  role?: "citation" | "verbatim";
  takesChanges: boolean;
  takesComments: boolean;
}

/** The reference managers that keep their citations in content controls. */
const CITATION_TAG = /^(?:mendeley|citavi|endnote|zotero|paperpile|refworks|rw\.|sciwheel|readcube|citation)/i;
