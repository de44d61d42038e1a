import { bisect } from "../bisect.js";
import { MARKERS, withoutMarkers } from "../formats/word.js";
import type { Span } from "../span.js";
import type { Role } from "./roles.js";
import type { ElementSpan, Story, StorySpan } from "./story.js";

/** Stories as one text in the format of formats/word.ts, with the way back from its offsets. */
export class MarkedText {
  readonly source: string;
  /** Where each story starts in `source`. */
  private readonly starts: number[] = [];
  /** Where each marker is. */
  private readonly markers: number[] = [];

  constructor(
    private readonly stories: Story[],
    roleOf: (story: Story, segment: ElementSpan) => Role,
  ) {
    const pieces: string[] = [];
    let length = 0;
    const append = (piece: string): void => {
      pieces.push(piece);
      length += piece.length;
    };
    for (const story of stories) {
      if (this.starts.length > 0) append("\n");
      if (stories[this.starts.length - 1]?.kind === "body") append(END_OF_BODY);
      this.starts.push(length);
      let copiedTo = 0;
      const mark = (offset: number, marker: string): void => {
        append(story.text.slice(copiedTo, (copiedTo = offset)));
        this.markers.push(length);
        append(marker);
      };
      for (const { start, end, marker } of markedSpans(story, roleOf)) {
        mark(start, marker);
        mark(end, MARKERS.end);
      }
      append(story.text.slice(copiedTo));
    }
    this.source = pieces.join("");
  }

  /** A span that runs on into the next story ends with its own. */
  locate({ start, end }: Span): StorySpan {
    const index = bisect(this.starts.length, (index) => this.starts[index] > start) - 1;
    const story = this.stories[index];
    const inStory = (offset: number): number => this.unmarked(offset) - this.unmarked(this.starts[index]);
    return { story, start: inStory(start), end: Math.min(inStory(end), story.text.length) };
  }

  /** Whether a span is prose and nothing else, within one paragraph. */
  isPlain({ start, end }: Span): boolean {
    const text = this.source.slice(start, end);
    return !text.includes("\n") && withoutMarkers(text) === text;
  }

  private unmarked(offset: number): number {
    return offset - bisect(this.markers.length, (index) => this.markers[index] >= offset);
  }
}

/** A heading with no words. Without it, the notes would lie in the body's last section, which is often the references. */
const END_OF_BODY = `${MARKERS.heading}${MARKERS.end}${MARKERS.citation}${MARKERS.end}\n`;

const MARKER_OF_ROLE: Record<Role, string | undefined> = {
  prose: undefined,
  floating: undefined,
  verbatim: MARKERS.verbatim,
  unproofed: MARKERS.verbatim,
  citation: MARKERS.citation,
  object: MARKERS.citation,
  superscript: MARKERS.superscript,
  equation: MARKERS.equation,
  heading: MARKERS.heading,
};

function markedSpans(
  story: Story,
  roleOf: (story: Story, segment: ElementSpan) => Role,
): (Span & { marker: string })[] {
  const spans: (Span & { marker: string })[] = [];
  for (const segment of story.segments) {
    const marker = MARKER_OF_ROLE[roleOf(story, segment)];
    if (marker === undefined) continue;
    const { start, end } = segment;
    const last = spans.at(-1);
    if (last?.marker === marker && last.end === start) last.end = end;
    // A space keeps the formatting of what stood there before, and is a space all the same.
    else if (start === end || story.text.slice(start, end).trim()) spans.push({ start, end, marker });
  }
  return spans;
}
