import { NOT_PROSE } from "../../prose/reading.js";
import type { Span } from "../../prose/span.js";
import { spanOf } from "../clause.js";
import { genreFacts, type GenreFacts } from "../genre.js";
import type { ProseBlock, RuleContext } from "../rule.js";
import { CAPTION, type Section, sectionsIn } from "../sections.js";
import { type Definition, definitionsIn, hasCapitals } from "./definitions.js";
import { needsDefinition, settingOf } from "./needs-definition.js";

/** What each section of a block defines and mentions. Every rule of the family gathers this. */
export function gatherAbbreviations(block: ProseBlock, context: RuleContext): BlockAbbreviations {
  // A subscript, as in FEV~1~, is no prose and yet is part of the abbreviation.
  const { prose, text } = block;
  const sections = sectionsIn(block, context).map((section): SectionAbbreviations => ({
    ...section,
    definitions: [],
    mentions: new Map(),
  }));
  const asides = asidesIn(text, sections);

  let [sectionAt, asideAt] = [walk(sections), walk(asides)];
  const definitions = definitionsIn(prose).filter(({ start }) => text[start] !== NOT_PROSE);
  for (const definition of definitions) {
    sectionAt(definition.start)?.definitions.push({
      ...definition,
      key: keyOfShortForm(definition.short),
      isAside: definition.isListed || asideAt(definition.start) !== undefined,
    });
  }

  [sectionAt, asideAt] = [walk(sections), walk(asides)];
  const definitionAt = walk(definitions.map(({ whole }) => whole));
  for (const match of prose.matchAll(WITH_CAPITALS)) {
    const { 0: rest, 1: opening = "" } = match;
    const [index, compound] = [match.index - opening.length, opening + rest];
    const mentions = text[index] === NOT_PROSE ? undefined : sectionAt(index)?.mentions;
    if (!mentions) continue;
    const isInSentence = !asideAt(index) && !definitionAt(index);
    for (const { start, end } of possibleShortForms(compound)) {
      const key = keyOfShortForm(compound.slice(start, end));
      const known = mentions.get(key) ?? mentions.set(key, { count: 0 }).get(key)!;
      known.count++;
      if (!isInSentence || known.bare || !standsAlone(compound, start, end)) continue;
      const span = { start: index + start, end: index + end };
      if (known.first && !known.needsDefinition) continue;
      const setting = settingOf(text, span);
      if (!known.first) known.needsDefinition = needsDefinition(compound.slice(start, end).replace(/s$/, ""), context);
      known.first ??= span;
      known.isExplained ||= setting === "explained";
      if (setting === "name") known.isName = true;
      if (setting === "sentence" && known.needsDefinition) known.bare = span;
    }
  }
  return { ...genreFacts(block, context), sections };
}

export interface BlockAbbreviations extends GenreFacts {
  sections: SectionAbbreviations[];
}

export interface SectionAbbreviations extends Section {
  definitions: KeyedDefinition[];
  mentions: Map<string, Mentions>;
}

export interface KeyedDefinition extends Definition {
  key: string;
  /** A heading, a caption, a cell and a list are read apart from the running text, and may define it again. */
  isAside: boolean;
}

export interface Mentions {
  /** Those in definitions count too. */
  count: number;
  /** The first in running text, outside any definition. */
  first?: Span;
  /** The first of those that a reader would need defined. */
  bare?: Span;
  /** The text seems to say what it means, though not in words that match its letters. */
  isExplained?: boolean;
  isName?: boolean;
  needsDefinition?: boolean;
}

/** `RCTs` is `RCT`, and `IL-6` is `IL6`. */
export function keyOfShortForm(short: string): string {
  return /[s‐‑–-]/.test(short) ? short.replace(/(?<=[A-Z\d])s$|[‐‑–-]/g, "") : short;
}

/** Whether `mentions` would hold it. `Hb`, `bpm` and `PaO2/FiO2` are too like other words to be counted so cheaply. */
export function isCounted(short: string): boolean {
  return /^[A-Za-z\d]+(?:[‐‑–-][A-Za-z\d]+){0,2}$/.test(short) && short.search(WITH_CAPITALS) >= 0;
}

/** In `anti-IL-6`, each run of up to three parts that has capitals. */
function possibleShortForms(compound: string): Span[] {
  if (!/[‐‑–-]/.test(compound)) return [{ start: 0, end: compound.length }];
  const parts = [...compound.matchAll(/[A-Za-z\d]+/g)].map(spanOf);
  return parts
    .flatMap(({ start }, index) => parts.slice(index, index + 3).map(({ end }) => ({ start, end })))
    .filter(({ start, end }) => hasCapitals(compound.slice(start, end)));
}

/** The `HDL` of `HDL-C` is no use of HDL, and that of `HDL-related` is. */
function standsAlone(compound: string, start: number, end: number): boolean {
  if (end - start === compound.length) return true;
  return /^(?:[a-z]{3,}[‐‑–-])*$/.test(compound.slice(0, start)) && /^(?:[‐‑–-][a-z]{3,})*$/.test(compound.slice(end));
}

/** It is found by its capital, which is rare, and not by the start of each word. The first group goes before that. */
const WITH_CAPITALS =
  /[A-Z](?:(?<=\b([a-z\d]{1,8}[‐‑–-]?).)|(?<!\w.)[a-z]{0,8}[‐‑–-]?[A-Z\d])[A-Za-z\d]{0,24}(?:[‐‑–-][A-Za-z\d]{1,24}){0,4}/g;

/** Headings, captions, credits, and short paragraphs that are no sentence, as a table's cells are. */
function asidesIn(text: string, sections: Section[]): Span[] {
  const asides = sections.map(({ start, bodyStart }) => ({ start, end: bodyStart }));
  let start = 0;
  for (const paragraph of text.split("\n\n")) {
    const isFragment = paragraph.length < LONGEST_FRAGMENT && !/[.?!](?:\W|$)/.test(paragraph);
    const isAside = isFragment || paragraph.slice(0, 32).search(CAPTION) >= 0 || CREDITS.test(paragraph);
    if (isAside) asides.push({ start, end: start + paragraph.length });
    start += paragraph.length + 2;
  }
  return asides.sort((first, second) => first.start - second.start);
}

const LONGEST_FRAGMENT = 200;
/** Where authors go by their initials. */
const CREDITS = / manuscript|conceived |employees? of|conflicts? of interest|competing interest/;

/** Finds the span that holds an offset. Both come in order. */
function walk<Place extends Span>(spans: Place[]): (offset: number) => Place | undefined {
  let index = 0;
  return (offset) => {
    while (index < spans.length && spans[index].end <= offset) index++;
    return spans[index]?.start <= offset ? spans[index] : undefined;
  };
}
