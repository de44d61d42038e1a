import { posix } from "node:path";
import { relationshipsOf, type XmlPart } from "./package.js";
import { PartEditor } from "./part-editor.js";
import { damaged } from "./refusals.js";
import type { Revision } from "./revision.js";
import { runContent } from "./run-editor.js";
import { type ElementSpan, segmentsIn, type Story, type StorySpan } from "./story.js";
import type { WordDocument } from "./word-document.js";
import { childOf, descendantsOf, escapeXml, valueOf } from "./xml.js";

export interface Comment {
  on: StorySpan;
  paragraphs: string[];
}

/** Word has no comments in headers, footers, text boxes and some content controls. */
export function takesComments(span: StorySpan): boolean {
  return isCommentable(span.story, segmentsIn(span));
}

/** A comment that cannot go on its words goes on their text box, or else at the start of the body. */
export async function addComments(revision: Revision, comments: Comment[]): Promise<void> {
  if (comments.length === 0) return;
  const { styles, stories, main } = revision.document;
  const editor = revision.editorOf(await commentsPart(revision.document));
  const [textStyle, markStyle] = ["annotation text", "annotation reference"].map((name) => styles.idOf(name));
  const style = (within: PartEditor, kind: "p" | "r", id?: string): string =>
    id === undefined ? "" : within.element(`${kind}Pr`, {}, within.element(`${kind}Style`, { val: id }));
  const markRun = (within: PartEditor, mark: string): string =>
    within.element("r", {}, style(within, "r", markStyle) + mark);

  let atStart = "";
  const written = comments.map(({ on, paragraphs }) => {
    const attributes = revision.next();
    const { id } = attributes;
    const marksFor = (part: XmlPart): [start: string, end: string] => {
      const within = revision.editorOf(part);
      const reference = markRun(within, within.element("commentReference", { id }));
      return [within.element("commentRangeStart", { id }), within.element("commentRangeEnd", { id }) + reference];
    };
    const anchor = anchorOf(on);
    if (anchor) {
      const [start, end] = marksFor(anchor.story.part);
      place(revision, anchor.story.part, anchor.segments[0], "start", on.start, start);
      place(revision, anchor.story.part, anchor.segments.at(-1)!, "end", on.end, end);
    } else {
      atStart += marksFor(main).join("");
    }
    const content = paragraphs.map((text, index) => {
      const mark = index === 0 ? markRun(editor, editor.element("annotationRef")) : "";
      return editor.element(
        "p",
        {},
        style(editor, "p", textStyle) + mark + editor.element("r", {}, runContent(editor, text)),
      );
    });
    return editor.element("comment", { ...attributes, initials: "O" }, content.join(""));
  });
  editor.insertInto(editor.part.root, written.join(""));

  if (!atStart) return;
  const paragraph = stories[0].firstParagraph ?? descendantsOf(main.root, "w:p").at(0);
  if (!paragraph) throw damaged("its body has no paragraph");
  revision.editorOf(main).insertInto(paragraph, atStart, childOf(paragraph, "w:pPr")?.end ?? paragraph.contentStart);
}

/** The comments that a document has, each with the words that it is on. */
export function commentsIn({ stories }: WordDocument): { text: string; on?: StorySpan }[] {
  const places = new Map<string | undefined, StorySpan>();
  for (const story of stories) for (const [id, span] of story.commented) places.set(id, { story, ...span });
  return stories
    .filter(({ kind }) => kind === "comment")
    .map(({ text, element }) => ({ text, on: places.get(valueOf(element, "id")) }));
}

function isCommentable({ kind }: Story, segments: ElementSpan[]): boolean {
  const isFlowing = kind === "body" || kind === "footnote" || kind === "endnote";
  return isFlowing && segments.length > 0 && segments.every(({ surroundings }) => surroundings.takesComments);
}

function anchorOf(span: StorySpan): { story: Story; segments: ElementSpan[] } | undefined {
  let { story } = span;
  let segments = segmentsIn(span).filter(({ start, end }) => end > start);
  while (story.host) [story, segments] = [story.host.story, [story.host.segment]];
  return isCommentable(story, segments) ? { story, segments } : undefined;
}

function place(
  revision: Revision,
  part: XmlPart,
  segment: ElementSpan,
  side: "start" | "end",
  at: number,
  xml: string,
): void {
  const { element, start, end, surroundings } = segment;
  if (surroundings.enclosure) return revision.editorOf(part).insert(surroundings.enclosure[side], xml);
  const offset = start === end ? Number(side === "end") : Math.min(Math.max(at, start), end) - start;
  revision.editorOfRun(part, element.parent!).insert(element, offset, xml);
}

/** Makes the part where the document has none, and declares it. */
async function commentsPart({ package: parts, main }: WordDocument): Promise<XmlPart> {
  const [declared] = await parts.related(main.name, "comments");
  if (declared !== undefined && parts.has(declared)) return parts.part(declared);

  let name = declared ?? posix.join(posix.dirname(main.name), "comments.xml");
  for (let number = 1; parts.has(name); number++) name = posix.join(posix.dirname(name), `comments${number}.xml`);
  const [prefix, localName] = main.root.writtenName.split(":");
  const namespace = main.root.attributes[localName ? `xmlns:${prefix}` : "xmlns"];
  parts.write(name, `${XML_DECLARATION}<w:comments xmlns:w="${namespace}"/>`);

  const declare = async (listName: string, element: string, attributes: (list: XmlPart) => string): Promise<void> => {
    const list = await parts.part(listName);
    const editor = new PartEditor(list);
    editor.insertInto(list.root, `<${list.root.writtenName.replace(/[^:]+$/, element)} ${attributes(list)}/>`);
    parts.write(listName, editor.result());
  };
  const { children: types } = (await parts.part(CONTENT_TYPES)).root;
  if (!types.some(({ attributes }) => attributes.PartName?.toLowerCase() === `/${name.toLowerCase()}`)) {
    await declare(CONTENT_TYPES, "Override", () => `PartName="/${escapeXml(name)}" ContentType="${COMMENTS_TYPE}"`);
  }
  if (declared === undefined) {
    const relationships = relationshipsOf(main.name);
    if (!parts.has(relationships)) parts.write(relationships, XML_DECLARATION + NO_RELATIONSHIPS);
    const type = namespace.includes("purl.oclc.org") ? STRICT_RELATIONSHIP : TRANSITIONAL_RELATIONSHIP;
    await declare(relationships, "Relationship", ({ root }) => {
      const ids = new Set(root.children.map(({ attributes }) => attributes.Id));
      let number = ids.size + 1;
      while (ids.has(`rId${number}`)) number++;
      return `Id="rId${number}" Type="${type}" Target="${posix.basename(name)}"`;
    });
  }
  return parts.part(name);
}

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n';
const CONTENT_TYPES = "[Content_Types].xml";
const COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";
const NO_RELATIONSHIPS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>';
const TRANSITIONAL_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments";
const STRICT_RELATIONSHIP = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments";
