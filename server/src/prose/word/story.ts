import { bisect } from "../bisect.js";
import type { Span } from "../span.js";
import type { XmlPart } from "./package.js";
import type { Formatting } from "./styles.js";
import type { XmlElement } from "./xml.js";

/** Word's name for a text that flows on its own: the body, one footnote, one header. The command line says `part`. */
export interface Story {
  kind: "body" | "text box" | "footnote" | "endnote" | "header" | "footer" | "comment";
  /** Such as "body" or "footnote 2". */
  name: string;
  part: XmlPart;
  element: XmlElement;
  /** With every tracked change accepted. As in Word, LF parts paragraphs and U+000B is a line break inside one. */
  text: string;
  paragraphStarts: number[];
  /** In order. Only the ends of paragraphs belong to none. */
  segments: ElementSpan[];
  /** The first paragraph that a comment may be put in. */
  firstParagraph?: XmlElement;
  /** The words that each comment is on, by its id. */
  commented: Map<string, Span>;
  /** Of a text box: where it is anchored. */
  host?: { story: Story; segment: ElementSpan };
  /** Of a text box: its copy for programs that cannot read DrawingML. */
  fallback?: Story;
}

/** A stretch of a story's text that one element gives. It is empty for a picture, an equation, a note's mark or a heading's start. */
export interface ElementSpan extends Span {
  /** A child of a run, an equation, or a heading. */
  element: XmlElement;
  formatting: Formatting;
  surroundings: Surroundings;
  /** Where it is not text, or not the writer's own. `floating` parts no words. */
  role?: "citation" | "verbatim" | "equation" | "object" | "floating" | "heading";
}

/** What the elements around a run allow. */
export interface Surroundings {
  role?: "citation" | "verbatim";
  takesChanges: boolean;
  /** False where a comment can go neither on the run nor around its `enclosure`. */
  takesComments: boolean;
  /** What a comment must go around, since it cannot go inside. */
  enclosure?: XmlElement;
  /** The tracked insertion or move that holds the run. */
  insertion?: XmlElement;
}

export interface StorySpan extends Span {
  story: Story;
}

/** The segments that give the text of a span, and the empty ones inside it. */
export function segmentsIn({ story: { segments }, start, end }: StorySpan): ElementSpan[] {
  return segments.slice(
    bisect(segments.length, (index) => segments[index].end > start),
    bisect(segments.length, (index) => segments[index].start >= end),
  );
}

/** Whose name Word shows on our changes and comments. */
export const AUTHOR = "Ossicle";
