import type { Span } from "../prose/span.js";
import { type ProseBlock, type RuleContext, shared } from "./rule.js";

/** A block, cut at its headings. The first section has no role: it goes on from the block before. */
export function sectionsIn(block: ProseBlock, context: RuleContext): Section[] {
  const headings = headingsIn(block, context);
  return [undefined, ...headings].map((heading, index) => {
    const [bodyStart, end] = [heading?.end ?? 0, headings[index]?.start ?? block.text.length];
    const isEmpty = !/\S/.test(block.text.slice(bodyStart, end));
    return { role: heading?.role, start: heading?.start ?? 0, bodyStart, end, isEmpty };
  });
}

export interface Section extends Span {
  role?: Role;
  /** Where its heading ends. */
  bodyStart: number;
  isEmpty: boolean;
}

export type Role = keyof typeof ROLES | "other";

/** The headings of a block, in order: those that the markup declares, and in any format the usual ones of a paper. */
export const headingsIn = shared((block: ProseBlock): Heading[] => {
  const { text, source } = block;
  const found = new Map<number, Heading>();
  for (const { index, 0: mark } of source.matchAll(HEADING_MARK)) {
    const start = block.toText(index + mark.length);
    const isEnvironment = mark.endsWith("{abstract}");
    const role = mark.startsWith("\\begin") ? "abstract" : isEnvironment ? "keywords" : "other";
    const end = isEnvironment ? start : start + /^\s{0,4}.{0,200}/.exec(text.slice(start, start + 204))![0].length;
    found.set(end, { start, end, role });
  }
  for (const { index, 0: line, groups } of text.matchAll(USUAL_HEADING)) {
    const role = ROLE_NAMES.find((name) => groups![name] !== undefined)!;
    if (/^[\s\d.]*[A-Z]/.test(line)) found.set(index + line.length, { start: index, end: index + line.length, role });
  }
  return [...found.values()].sort((first, second) => first.start - second.start);
});

interface Heading extends Span {
  role: Role;
}

/** Under these stand other people's titles and names, which the writer may not reword. */
export function holdsNames(role: Role | undefined): boolean {
  return role === "references" || role === "credits";
}

/** A line that starts so is a caption, or the note under a table. A sentence such as "Table 2 shows" is not. */
export const CAPTION =
  /^[ \t]{0,8}(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE)[ \u00A0]?(?:\d{1,3}(?:\.\d{1,2})?|[IVX]{1,5})[A-Za-z]?(?=[ \t]{0,2}(?:$|[.:|–—-](?!\d))|[ \t]{1,4}[A-Z])/gm;

const ROLES = {
  abstract: "abstract",
  introduction: "introduction|background",
  aims: "objectives?|aims?|purpose|importance",
  methods: "(?:(?:materials?|patients|subjects) and )?methods?(?: and materials)?|methodology",
  results: "results|findings",
  discussion: "discussion",
  conclusions: "conclusions?(?: and relevance)?|interpretation",
  keywords: "key ?words(?::.{0,300})?",
  glossary: "(?:list of )?(?:abbreviations|acronyms)(?: used| and acronyms)?|glossary",
  references: "references?(?: list)?|bibliography|works cited|literature cited",
  credits:
    "acknowledge?ments?|(?:author(?:s?['’]s?|s)? )?contribut(?:ions?|ors)|authors?['’]?s? (?:information|details)|" +
    "funding|competing interests?|conflicts? of interests?|disclosures?|declarations? of interests?|affiliations",
  legends: "(?:figure|table) (?:legends|captions)|tables|figures|supporting information|supplementary materials?",
};
const ROLE_NAMES = Object.keys(ROLES) as (keyof typeof ROLES)[];

const USUAL_HEADING = new RegExp(
  `^[ \\t]{0,8}(?:\\d{1,2}\\.? {1,2})?(?:${ROLE_NAMES.map((role) => `(?<${role}>${ROLES[role]})`).join("|")})[:.]?[ \\t]{0,8}$`,
  "gim",
);

/** Markdown, AsciiDoc, Typst, LaTeX, HTML, and the marker that a Word document's text has. */
const HEADING_MARK =
  /^(?:#{1,6}|={1,6}) |\\(?:chapter|(?:sub){0,2}section)\*?\{|\\(?:begin|end)\{abstract\}|<h[1-6]>|\cG/gm;
