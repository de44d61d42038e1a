import { NOT_PROSE } from "../../prose/reading.js";
import type { Span } from "../../prose/span.js";
import { spanOf } from "../clause.js";
import type { DocumentRule, Gathered, Problem, ProseBlock } from "../rule.js";
import { CAPTION } from "../sections.js";

export const missingFigureRule: DocumentRule<Label[]> = {
  id: "consistency/missing-figure",
  description: "A figure or table that is cited and has no caption, where others have theirs.",
  help: "Its number is wrong, or it was left out. Supplementary ones are not looked for.",
  severity: "information",
  example: {
    wrong: "See Tables 1 and 2.\n\nTable 1. Patients",
    right: "See Tables 1 and 2.\n\nTable 1. Patients\n\nTable 2. Outcomes",
  },
  scope: "document",
  gather: labelsIn,
  judge: (blocks) => {
    const captions = namesOf(blocks, true);
    return flag(blocks, ({ kind, name, isCaption }) =>
      !isCaption && name && captions.has(kind) && !captions.has(name)
        ? `${name} is cited, but no caption has that number, so the reader cannot find it.`
        : undefined,
    );
  },
};

export const uncitedFigureRule: DocumentRule<Label[]> = {
  id: "consistency/uncited-figure",
  description: "A figure or table that the text never cites, where it cites others.",
  help: "Journals ask for each to be cited, and place it by its first citation.",
  severity: "information",
  example: {
    wrong: "See Table 1.\n\nTable 1. Patients\n\nTable 2. Outcomes",
    right: "See Tables 1 and 2.\n\nTable 1. Patients\n\nTable 2. Outcomes",
  },
  scope: "document",
  gather: labelsIn,
  judge: (blocks) => {
    // A file of legends alone has no sentence to cite them in, and a cross-reference hides its number.
    const cited = namesOf(blocks, false);
    return flag(blocks, ({ kind, name, isCaption }) =>
      isCaption && cited.size > 0 && !cited.has(name!) && !cited.has(unknown(kind))
        ? `${name} is never cited in the text, so the reader is not led to it.`
        : undefined,
    );
  },
};

interface Label extends Span {
  kind: "Figure" | "Table";
  /** Such as `Table 2`. A cross-reference has none. */
  name?: string;
  isCaption: boolean;
}

function labelsIn({ text }: ProseBlock): Label[] {
  const matches = [...text.matchAll(LABEL)];
  if (matches.length === 0) return [];
  const captionStarts = new Set(
    [...text.matchAll(CAPTION)]
      // A wrapped sentence may end a line early.
      .filter(({ index }) => !/[a-z,(] ?\n$/.test(text.slice(Math.max(0, index - 3), index)))
      .map(({ index, 0: caption }) => index + caption.search(/\S/)),
  );
  return matches.flatMap((match): Label[] => {
    const span = spanOf(match);
    const kind = /^f/i.test(match[0]) ? "Figure" : "Table";
    const isCaption = captionStarts.has(span.start);
    const isElsewhere =
      ELSEWHERE_BEFORE.test(text.slice(Math.max(0, span.start - 32), span.start)) ||
      (!isCaption && ELSEWHERE_AFTER.test(text.slice(span.end, span.end + 32)));
    if (isElsewhere) return [];
    const list = match[1] ?? match[2];
    if (list.startsWith(NOT_PROSE)) return [{ ...span, kind, isCaption }];
    const numbers = numbersIn(list).slice(0, isCaption ? 1 : undefined);
    return numbers.map((number) => ({ ...span, kind, name: `${kind} ${number}`, isCaption }));
  });
}

/** `1–3 and 5b` is 1, 2, 3 and 5. */
function numbersIn(list: string): string[] {
  return [...list.matchAll(/(\d+(?:\.\d+)?|\b[IVX]+)(?:(?:[-–]| to )(\d+)\b(?!\.\d))?/g)].flatMap(([, first, last]) => {
    const length = Number(last) - Number(first) + 1;
    return length > 0 && length <= LONGEST_RANGE
      ? Array.from({ length }, (_, step) => `${Number(first) + step}`)
      : first;
  });
}

/** Their names, and the kinds of which there is one. */
function namesOf(blocks: Gathered<Label[]>[], areCaptions: boolean): Set<string> {
  const names = new Set<string>();
  for (const { facts } of blocks) {
    for (const { kind, name, isCaption } of facts) {
      if (isCaption === areCaptions) names.add(kind).add(name ?? unknown(kind));
    }
  }
  return names;
}

function unknown(kind: Label["kind"]): string {
  return `${kind} ?`;
}

function flag(blocks: Gathered<Label[]>[], explain: (label: Label) => string | undefined): Problem[] {
  const problems: Problem[] = [];
  for (const { start, facts } of blocks) {
    for (const label of facts) {
      const message = explain(label);
      if (message) problems.push({ start: start + label.start, end: start + label.end, message });
    }
  }
  return problems;
}

const LONGEST_RANGE = 12;

const NUMBER = String.raw`(?:\d{1,2}(?:\.\d{1,2})?(?:[A-Za-z](?:[-–,] ?[A-Za-z]\b){0,4})?|[IVX]{1,5})\b`;
const LIST = String.raw`${NUMBER}(?:(?:[-–]| to |,\s?|,?\s(?:and|&)\s)${NUMBER}){0,8}`;
const PAIR = String.raw`${NUMBER}(?:(?:[-–]|\s(?:and|&)\s)${NUMBER}(?![ ]?%|\s[a-z]+s\b))?`;
const LABEL = new RegExp(
  String.raw`\b(?:(?:[Ff]igures|[Ff]igs\.?|[Tt]ables)\s?(${LIST}|\uFFFC)|(?:[Ff]igure|[Ff]ig\.?|[Tt]able|FIGURE|FIG\.?|TABLE)\s?(${PAIR}|\uFFFC))`,
  "g",
);

const ELSEWHERE_BEFORE =
  /(?:suppl\w*\.?|appendix ?\w?|online|web|extended data|additional(?: file \d+)?|supporting(?: information)?|their|\bS\d+|\be-)[:,]? ?$/i;
const ELSEWHERE_AFTER =
  /^,? (?:in|of|from) (?:the )?(?:[Ss]uppl|[Aa]ppendix|online|[Aa]dditional|[Rr]ef|[A-Z][a-z]+ (?:et al|and [A-Z])|\[)/;
