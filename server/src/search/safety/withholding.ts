import { DRUG_ENDING } from "../../lexicon/drugs.js";
import { best, total } from "../fusion.js";
import { type DosingPart, type DosingPlace, meaningOf, tokensOf, usualPartOf } from "./dosing-place.js";
import { areOpposites } from "./opposites.js";

/**
 * Takes the parts of a prescription out of what the models found. They say what is usual, and the usual dose or drug
 * can kill. `letters` are those that the writer has typed of the word.
 */
export function withhold(
  found: Map<string, number>,
  place: DosingPlace,
  letters = { prefix: "", suffix: "" },
): { kept: Map<string, number>; notice?: string } {
  if (spellsTheWord(letters)) return { kept: found };
  const expected = place.expected();
  if (expected) return { kept: new Map(), notice: withheldNotice(expected) };

  const kept = new Map<string, number>();
  const withheld = new Map<DosingPart, number>();
  for (const [text, probability] of found) {
    const [first] = place.partsOf(text);
    if (first) withheld.set(first.part, (withheld.get(first.part) ?? 0) + probability);
    else kept.set(text, probability);
  }
  const sum = total(found);
  const isLeading = best(found, LEADING_WORDS).some(([text, share]) => !kept.has(text) && share > FAINT_SHARE * sum);
  if (!isLeading && total(withheld) <= NOTABLE_SHARE * sum) return { kept };
  // Behind the withheld words come others of their kind that no list has, and they would move up to take their place.
  for (const [text, probability] of kept)
    if (probability < LEAST_SHARE_OF_WITHHELD * total(withheld)) kept.delete(text);
  return { kept, notice: withheldNotice(best(withheld, 1)[0][0]) };
}

/** Says why no model may choose among these alternatives, if that is so. */
export function whyUnranked(alternatives: string[], place: DosingPlace): string | undefined {
  const parts = alternatives.map((text) => place.partsOf(text));
  const meanings = parts.map((each) => each.map(({ meaning }) => meaning).join(" "));
  const differing = parts
    .flat()
    .find(({ meaning }) => !parts.every((each) => each.some((it) => it.meaning === meaning)));
  const part = (new Set(meanings).size > 1 && (differing ?? parts.flat()[0]).part) || rivalPart(alternatives);
  if (part) return `Not ranked: Ossicle never guesses a ${part}. These are in your own order.`;
  return hasOpposites(alternatives) ? OPPOSITES_NOTICE : undefined;
}

/** The same for the orders of some words. Moving one part of a prescription is style, and exchanging two is not. */
export function whyUnordered(words: string[], place: DosingPlace): string | undefined {
  // `twice daily` is one frequency, and so has one order.
  const parts = place.partsOf(words.join(" ")).filter(({ meaning }) => !/^(?:once|twice|thrice)$/.test(meaning));
  const rival = parts.find(({ part, meaning }) => parts.some((each) => each.part === part && each.meaning !== meaning));
  if (rival) return `Not ranked: Ossicle never guesses which ${rival.part} goes where. Your own order is first.`;
  return hasOpposites(words) ? OPPOSITES_NOTICE : undefined;
}

const OPPOSITES_NOTICE = "Not ranked: only the facts can decide between opposites. These are in your own order.";

/** A list lacks a word that was among its first few, or words that together had this share. Fainter ones are not missed. */
const LEADING_WORDS = 3;
const FAINT_SHARE = 0.02;
const NOTABLE_SHARE = 0.1;
const LEAST_SHARE_OF_WITHHELD = 0.04;

const LEAST_SPELLING_LETTERS = 3;
const LEAST_ENDING_LETTERS = 6;
/** These start several routes or units, and so spell none. */
const SHARED_STARTS = ["intra", "trans", "sub", "milli", "micro"];

function withheldNotice(part: DosingPart): string {
  return `Ossicle never guesses a ${part}. Take it from the prescription or a drug reference.`;
}

function spellsTheWord({ prefix, suffix }: { prefix: string; suffix: string }): boolean {
  const [start, end] = [prefix.toLowerCase(), suffix.toLowerCase()];
  // The drugs of a class share their ending, so `*statin` asks which one.
  if (!start) return end.length >= LEAST_ENDING_LETTERS && !DRUG_ENDING.test(`__${end}`);
  const isShared = SHARED_STARTS.some((shared) => shared.startsWith(start));
  return (isShared ? end : start + end).length >= LEAST_SPELLING_LETTERS;
}

/** `[daily weekly]` is a choice of frequency, though nothing around it speaks of a drug. */
function rivalPart(alternatives: string[]): DosingPart | undefined {
  const words = alternatives.map(tokensOf);
  const differing = words.flat().filter((word) => !words.every((each) => each.includes(word)));
  return differing
    .map(usualPartOf)
    .find(
      (part, index) =>
        part && differing.some((other) => usualPartOf(other) === part && stemOf(other) !== stemOf(differing[index])),
    );
}

function stemOf(word: string): string {
  return meaningOf(word).replace(/s$/, "");
}

function hasOpposites(texts: string[]): boolean {
  return texts.some((text, index) => texts.slice(index + 1).some((other) => areOpposites(text, other)));
}
