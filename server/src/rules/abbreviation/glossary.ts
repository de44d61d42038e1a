import { NOT_PROSE, type Reading } from "../../prose/reading.js";
import type { Span } from "../../prose/span.js";
import type { Gathered, RuleContext } from "../rule.js";
import { type BlockAbbreviations, type KeyedDefinition, keyOfShortForm } from "./mentions.js";
import { partsOf, shifted } from "./parts.js";
import { isSameLongForm } from "./same-long-form.js";

/** Every definition, in order. Here, as below, offsets are into the text of all blocks. */
export function allDefinitions(blocks: Gathered<BlockAbbreviations>[], context: RuleContext): KeyedDefinition[] {
  return partsOf(blocks, context)
    .flatMap(({ definitions }) => [...definitions.values()].flat())
    .map(({ definition, offset }) => ({ ...definition, ...shifted(definition, offset) }))
    .sort((first, second) => first.start - second.start);
}

/** The first definition of each meaning of each abbreviation. */
export function distinctMeanings(definitions: KeyedDefinition[], context: RuleContext): KeyedDefinition[] {
  const byKey = new Map<string, KeyedDefinition[]>();
  return definitions.filter((definition) => {
    const earlier = byKey.get(definition.key) ?? [];
    if (earlier.some((other) => isSameLongForm(other, definition, context))) return false;
    byKey.set(definition.key, [definition, ...earlier].slice(0, MOST_MEANINGS_COMPARED));
    return true;
  });
}

/** Where the defined abbreviations stand in a block, plurals and definitions included. The longest match wins. */
export function mentionFinder(
  definitions: KeyedDefinition[],
): (block: Reading, offset: number) => (Span & { key: string })[] {
  const keys = new Set(definitions.map(({ key }) => key));
  const openings = new Set(definitions.map(({ short }) => short[0]));
  return ({ prose, checked: text }, offset) => {
    const found: (Span & { key: string })[] = [];
    let free = 0;
    for (const { index } of prose.matchAll(TOKEN)) {
      const ahead = prose.slice(index, index + LONGEST_MENTION);
      if (index < free || text[index] === NOT_PROSE || !openings.has(ahead[0])) continue;
      const mention = [...ahead.matchAll(TOKEN)]
        .map(({ index, 0: token }) => ahead.slice(0, index + token.length))
        .findLast((candidate) => keys.has(keyOfShortForm(candidate)) && isMeant(candidate, prose, index));
      if (!mention) continue;
      free = index + mention.length;
      found.push({ start: offset + index, end: offset + free, key: keyOfShortForm(mention) });
    }
    return found;
  };
}

/** `A` and `I` are words unless they stand in brackets. */
function isMeant(mention: string, prose: string, at: number): boolean {
  return !/^[AI]$/.test(mention) || /[([]/.test(prose[at - 1] ?? "");
}

const TOKEN = /[\p{L}\d]+|\S/gu;
const LONGEST_MENTION = 18;
/** Keeps the work linear in a text that gives one abbreviation thousands of meanings. */
const MOST_MEANINGS_COMPARED = 8;
