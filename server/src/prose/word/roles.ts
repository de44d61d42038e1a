import type { Span } from "../span.js";
import type { ElementSpan, Story } from "./story.js";

/** `unproofed` is prose that Word would not check as English either. */
export type Role = NonNullable<ElementSpan["role"]> | "prose" | "superscript" | "unproofed";

/** Tells what each segment is. Some formatting means something only where the rest of the document lacks it. */
export function rolesIn(stories: Story[]): (story: Story, segment: ElementSpan) => Role {
  const isTypewritten = shareOf(stories, ({ formatting }) => MONOSPACED.test(formatting.font ?? "")) > 0.5;
  const defaultIsWrong = looksEnglish(stories);
  const references = referenceLists(stories[0]);
  return (story, { role, formatting, start }) => {
    if (role) return role;
    if (formatting.purpose === "citation") return "citation";
    if (story.kind === "body" && references.some((list) => start >= list.start && start < list.end)) return "citation";
    if (formatting.position === "superscript") return "superscript";
    if (formatting.position === "subscript" || formatting.purpose === "code") return "verbatim";
    if (!isTypewritten && MONOSPACED.test(formatting.font ?? "")) return "verbatim";
    const language = formatting.language ?? (defaultIsWrong ? undefined : formatting.defaultLanguage);
    return formatting.isUnproofed || !isEnglish(language) ? "unproofed" : "prose";
  };
}

/** By the length of their text. */
export function shareOf(stories: Story[], counts: (segment: ElementSpan, story: Story) => boolean): number {
  let all = 0;
  let counted = 0;
  for (const story of stories) {
    for (const segment of story.segments) {
      all += segment.end - segment.start;
      if (counts(segment, story)) counted += segment.end - segment.start;
    }
  }
  return all === 0 ? 0 : counted / all;
}

const MONOSPACED =
  /^(?:Courier|Consolas|Menlo|Monaco|Cascadia|Lucida Console|Lucida Sans Typewriter)|\b(?:Mono|Code)\b/;

/** Words of no other language, which make up about a tenth of English prose. */
const ONLY_ENGLISH = /\b(?:the|and|with|that|this|were|from|which)\b/gi;
/** A third of that leaves room for tables and notes, and is more than English titles give a text in another language. */
const LEAST_ENGLISH_SHARE = 0.03;

const REFERENCES_HEADING = /^[\d. \t]*(?:references|reference list|bibliography|literature cited|works cited):? *$/gim;
const YEAR = /(?<!\d)(?:18|19|20)\d\d(?!\d)/;

function isEnglish(language = "en"): boolean {
  return /^en\b/i.test(language);
}

/** Much English is written in a Word that was set up for another language. */
function looksEnglish(stories: Story[]): boolean {
  const unmarked = stories.flatMap(({ text, segments }) =>
    segments
      .filter(({ role, formatting }) => !role && !formatting.language && !isEnglish(formatting.defaultLanguage))
      // The character after a segment is left on where it ends a paragraph.
      .map(({ start, end }) => text.slice(start, text[end] === "\n" ? end + 1 : end)),
  );
  const text = unmarked.join("");
  return (text.match(ONLY_ENGLISH)?.length ?? 0) > LEAST_ENGLISH_SHARE * (text.match(/\p{L}+/gu)?.length ?? 0);
}

/** References that were typed by hand: the paragraphs under their heading, for as long as each has a year. */
function referenceLists({ text }: Story): Span[] {
  const lists: Span[] = [];
  const paragraph = /\s*([^\n]+)/y;
  for (const { index, 0: heading } of text.matchAll(REFERENCES_HEADING)) {
    const start = index + heading.length;
    let end = (paragraph.lastIndex = start);
    while (YEAR.test(paragraph.exec(text)?.[1] ?? "")) end = paragraph.lastIndex;
    if (end > start) lists.push({ start, end });
  }
  return lists;
}
