import { mostDrawnOn } from "../drawn-on.js";
import { contentStems } from "../words.js";
import { conditionsIn } from "./conditions.js";
import { peak, SURE, type TaggedWord, textOf } from "./tagger.js";

/**
 * "How do I find a trial?" is true, and hides what for. Other drafts name that, and this is the number of the clause
 * that they draw on. `carried` has the stems of the summary.
 */
export function subjectIn(
  text: string,
  clauses: TaggedWord[][],
  drafts: string[],
  carried: Set<string>,
): number | undefined {
  const typed = clauses.map((clause) => textOf(text, clause));
  const asked = typed.filter((_, index) => peak(clauses[index], "request") >= SURE).flatMap(contentStems);
  return mostDrawnOn(typed, drafts, new Set([...carried, ...asked]), FEWEST_USES);
}

/** A text says early whose case it is: "a man with sickle cell disease". This is that clause, if the summary lacks the illness. */
export function openingConditionIn(text: string, clauses: TaggedWord[][], carried: Set<string>): number | undefined {
  const opening = clauses.filter(([{ start }]) => start < text.length * OPENING_SHARE);
  const named = opening.map((clause) => conditionsIn(textOf(text, clause)));
  const first = named.findIndex(({ length }) => length > 0);
  return named[first]?.some((name) => !isCarried(name, carried)) ? first : undefined;
}

export function isCarried(phrase: string, carried: Set<string>): boolean {
  const stems = contentStems(phrase);
  return stems.filter((stem) => carried.has(stem)).length >= stems.length * CARRIED_SHARE;
}

/** One draft's word may be a stray. */
const FEWEST_USES = 2;
const OPENING_SHARE = 1 / 3;
const CARRIED_SHARE = 0.8;
