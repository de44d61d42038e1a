import type { Revision } from "./revision.js";
import { type ElementSpan, segmentsIn, type StorySpan } from "./story.js";
import { childOf } from "./xml.js";

export interface Change extends StorySpan {
  text: string;
}

/** Whether Word could show a change of this text as a tracked change, and keep it. */
export function takesChanges(span: StorySpan): boolean {
  return segmentsIn(span).every(({ element, formatting, surroundings: { takesChanges, insertion } }) => {
    const isInsertedWithMore = insertion !== undefined && insertion !== element.parent!.parent;
    return takesChanges && !isInsertedWithMore && formatting.font !== "Symbol";
  });
}

/** Changes must not overlap. */
export function trackChange(revision: Revision, change: Change): void {
  const { story } = change;
  const { part, fallback } = story;
  const { start, end, text } = narrowed(change);
  const segments = segmentsIn({ story, start, end }).filter((segment) => segment.end > segment.start);
  for (const { element, start: from, end: to } of segments) {
    const span = { start: Math.max(start, from) - from, end: Math.min(end, to) - from };
    revision.editorOfRun(part, element.parent!).delete(element, span);
  }
  if (text) {
    const editor = revision.editorOf(part);
    const run = revision.editorOfRun(part, segments[0].element.parent!).runOf(text);
    const inserted = editor.element("ins", revision.next(), run);
    const last = segments.at(-1)!;
    const { element, surroundings } = last;
    const theirs = surroundings.insertion;
    const insertInRun = (xml: string): void =>
      revision.editorOfRun(part, element.parent!).insert(element, end - last.start, xml);
    // As in Word, our deletion goes inside another author's insertion, and our insertion between its two halves.
    if (!theirs) insertInRun(inserted);
    else if (end === last.end && theirs.children.at(-1)!.children.at(-1) === element)
      editor.insert(theirs.end, inserted);
    else insertInRun(`</${theirs.writtenName}>${inserted}${revision.renumbered(editor.startTagOf(theirs))}`);
  }
  if (fallback?.text === story.text) trackChange(revision, { ...change, story: fallback });
}

/** Whole words read best. Where the formatting changes inside them, only the letters that differ are replaced. */
function narrowed(change: Change): Change {
  const byWords = withoutCommonEnds(change, (text) => text.match(/\s+|\S+/g) ?? []);
  const formatOf = ({ element }: ElementSpan): string => {
    const properties = childOf(element.parent, "w:rPr");
    return properties ? change.story.part.source.slice(properties.start, properties.end) : "";
  };
  const isUniform = new Set(segmentsIn(byWords).map(formatOf)).size === 1;
  return isUniform ? byWords : withoutCommonEnds(byWords, (text) => [...text]);
}

/** At least one unit is left to delete, since an insertion takes its formatting from that. */
function withoutCommonEnds({ story, start, end, text }: Change, unitsOf: (text: string) => string[]): Change {
  const before = unitsOf(story.text.slice(start, end));
  const after = unitsOf(text);
  while (before.length > 1 && before[0] === after[0]) {
    start += before.shift()!.length;
    after.shift();
  }
  while (before.length > 1 && before.at(-1) === after.at(-1)) {
    end -= before.pop()!.length;
    after.pop();
  }
  return { story, start, end, text: after.join("") };
}
