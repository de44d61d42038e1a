import { contentControl } from "./content-controls.js";
import type { XmlPart } from "./package.js";
import { AUTHOR, type ElementSpan, type Story, type Surroundings } from "./story.js";
import type { Formatting, Styles } from "./styles.js";
import { asSymbolFontShows } from "./symbol-font.js";
import { childOf, descendantsOf, type Pause, valueOf, type XmlElement } from "./xml.js";

/** Reads one story, and notes the text boxes in it. */
export class StoryReader {
  readonly story: Story;
  readonly textBoxes: { element: XmlElement; fallback?: XmlElement; host: ElementSpan }[] = [];
  private readonly pieces: string[] = [];
  private length = 0;
  /** The fields that are open, outermost first. A field may run over many paragraphs. */
  private readonly fields: { instruction: string; showsResult: boolean }[] = [];
  private lastParagraph?: { element: XmlElement; runsOn: boolean };

  constructor(
    kind: Story["kind"],
    name: string,
    part: XmlPart,
    element: XmlElement,
    private readonly styles: Styles,
  ) {
    this.story = { kind, name, part, element, text: "", paragraphStarts: [0], segments: [], commented: new Map() };
  }

  async read(pause: Pause): Promise<Story> {
    await this.readBlocks(this.story.element, { takesChanges: true, takesComments: true }, pause);
    this.story.text = this.pieces.join("");
    return this.story;
  }

  private async readBlocks(parent: XmlElement, surroundings: Surroundings, pause: Pause): Promise<void> {
    for (const element of parent.children) {
      if (element.name === "w:p") {
        await pause();
        this.readParagraph(element, surroundings);
      } else if (element.name === "w:sdt") {
        await this.readBlocks(element, insideControl(element, surroundings, false), pause);
      } else if (element.children.length === 0) {
        this.noteCommentRange(element);
      } else if (!isLeftOut(element) && !childOf(childOf(element, "w:trPr"), "w:del")) {
        await this.readBlocks(element, surroundings, pause);
      }
    }
  }

  private readParagraph(element: XmlElement, surroundings: Surroundings): void {
    const last = this.lastParagraph;
    if (last && !(last.runsOn && last.element.parent === element.parent)) {
      this.append("\n");
      this.story.paragraphStarts.push(this.length);
    }
    if (surroundings.takesComments) this.story.firstParagraph ??= element;
    const formatting = this.styles.ofParagraph(element);
    if (formatting.purpose === "heading") this.add("", { element, formatting, surroundings, role: "heading" });
    this.readInline(element, surroundings, formatting);

    const properties = childOf(element, "w:pPr");
    const endIsDeleted = childOf(properties, "w:rPr")?.children.some(({ name }) => DELETED.includes(name));
    // A dropped capital is a paragraph of its own, and the rest of its word starts the next.
    const isDropCap = (valueOf(childOf(properties, "w:framePr"), "dropCap") ?? "none") !== "none";
    this.lastParagraph = { element, runsOn: endIsDeleted || isDropCap };
  }

  private readInline(parent: XmlElement, outer: Surroundings, formatting: Formatting): void {
    for (const element of parent.children) {
      let surroundings = outer;
      switch (element.name) {
        case "w:r":
          this.readRun(element, surroundings, this.styles.ofRun(element, formatting));
          continue;
        case "m:oMath":
        case "m:oMathPara":
          this.add("", { element, formatting, surroundings, role: "equation" });
          continue;
        case "w:del":
        case "w:moveFrom":
          // Half of a field may be deleted, and the other half must still find its end.
          for (const mark of descendantsOf(element, "w:fldChar")) this.readFieldMark(mark);
          continue;
        case "w:ins":
        case "w:moveTo":
          surroundings = insideInsertion(element, outer);
          break;
        case "w:fldSimple":
          surroundings = { ...outer, role: outer.role ?? roleOfField(valueOf(element, "instr") ?? "") };
          break;
        case "w:sdt":
          surroundings = insideControl(element, outer, true);
      }
      this.noteCommentRange(element);
      if (!isLeftOut(element)) this.readInline(element, surroundings, formatting);
    }
  }

  private readRun(run: XmlElement, surroundings: Surroundings, formatting: Formatting): void {
    for (const element of run.children) {
      const { name } = element;
      if (name === "w:fldChar") this.readFieldMark(element);
      else if (name === "w:instrText" && this.fields.length > 0) this.fields.at(-1)!.instruction += element.text;
      else if (name === "w:rPr" || formatting.isHidden || this.fields.some((field) => !field.showsResult)) continue;
      else if (name === "w:ruby") this.readInline(element, { ...surroundings, role: "verbatim" }, formatting);
      else if (DRAWINGS.includes(name)) this.readDrawing({ element, formatting, surroundings });
      else if (NOTE_MARKS.includes(name)) this.add("", { element, formatting, surroundings, role: "object" });
      else this.readText(element, surroundings, formatting);
    }
  }

  private readText(element: XmlElement, surroundings: Surroundings, formatting: Formatting): void {
    const text = textOf(element, formatting);
    const role = surroundings.role ?? (this.fields.length > 0 ? roleOfField(this.fields[0].instruction) : undefined);
    if (text) this.add(text, { element, formatting, surroundings, role });
  }

  private readDrawing(drawing: Omit<ElementSpan, "start" | "end">): void {
    const { element } = drawing;
    const [boxes = [], ...others] = (element.name === "mc:AlternateContent" ? element.children : [element]).map(
      (version) => descendantsOf(version, "w:txbxContent"),
    );
    const floats = boxes.length > 0 || descendantsOf(element, "wp:anchor").length > 0;
    const host = this.add("", { ...drawing, role: floats ? "floating" : "object" });
    boxes.forEach((box, index) => this.textBoxes.push({ element: box, fallback: others.at(-1)?.[index], host }));
  }

  private readFieldMark(mark: XmlElement): void {
    const type = valueOf(mark, "fldCharType");
    if (type === "begin") this.fields.push({ instruction: "", showsResult: false });
    else if (type === "end") this.fields.pop();
    else if (this.fields.length > 0) this.fields.at(-1)!.showsResult = true;
  }

  private noteCommentRange(element: XmlElement): void {
    if (element.name !== "w:commentRangeStart" && element.name !== "w:commentRangeEnd") return;
    const id = valueOf(element, "id") ?? "";
    this.story.commented.set(id, { start: this.story.commented.get(id)?.start ?? this.length, end: this.length });
  }

  private add(
    text: string,
    { element, formatting, surroundings, role }: Omit<ElementSpan, "start" | "end">,
  ): ElementSpan {
    const segment = { start: this.length, end: this.length + text.length, element, formatting, surroundings, role };
    this.story.segments.push(segment);
    this.append(text);
    return segment;
  }

  private append(text: string): void {
    this.pieces.push(text);
    this.length += text.length;
  }
}

/** The elements of a run that stand for one character. */
export const CHARACTERS = new Map([
  ["w:tab", "\t"],
  ["w:ptab", "\t"],
  ["w:br", "\v"],
  ["w:cr", "\v"],
  ["w:noBreakHyphen", "\u2011"],
  ["w:softHyphen", "\u00AD"],
]);

const DELETED = ["w:del", "w:moveFrom"];
const DRAWINGS = ["w:drawing", "w:pict", "w:object", "mc:AlternateContent"];
const NOTE_MARKS = ["w:footnoteReference", "w:endnoteReference"];
const CITATION_FIELD = /^\s*(?:ADDIN|CITATION|BIBLIOGRAPHY|NOTEREF)\b/i;

function textOf(element: XmlElement, { font }: Formatting): string | undefined {
  if (element.name === "w:sym") {
    const stored = String.fromCharCode(parseInt(valueOf(element, "char") ?? "", 16) | 0xf000);
    return valueOf(element, "font") === "Symbol" ? asSymbolFontShows(stored) : "\uFFFC";
  }
  if (element.name !== "w:t") return CHARACTERS.get(element.name);
  // Word shows a line end in the XML as a space.
  const text = element.text.replace(/[^\P{Cc}\t]/gu, " ");
  return font === "Symbol" ? asSymbolFontShows(text) : text;
}

function roleOfField(instruction: string): "citation" | "verbatim" {
  return CITATION_FIELD.test(instruction) ? "citation" : "verbatim";
}

/** Properties, deletions, phonetic guides, and all but the first version of alternate content. */
function isLeftOut(element: XmlElement): boolean {
  const { name, parent } = element;
  if (parent?.name === "mc:AlternateContent") return parent.children[0] !== element;
  return name.endsWith("Pr") || name === "w:rt" || DELETED.includes(name);
}

function insideInsertion(insertion: XmlElement, outer: Surroundings): Surroundings {
  // A comment inside a change of ours would go when the change is rejected.
  const enclosure = outer.enclosure ?? (valueOf(insertion, "author") === AUTHOR ? insertion : undefined);
  return { ...outer, insertion, enclosure, takesChanges: outer.takesChanges && !outer.insertion };
}

function insideControl(element: XmlElement, outer: Surroundings, isInline: boolean): Surroundings {
  const control = contentControl(element);
  return {
    role: outer.role ?? control.role,
    takesChanges: outer.takesChanges && control.takesChanges,
    takesComments: outer.takesComments && (isInline || (control.takesComments && !control.role)),
    enclosure: outer.enclosure ?? (isInline && !control.takesComments ? element : undefined),
    insertion: outer.insertion,
  };
}
