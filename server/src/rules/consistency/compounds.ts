import type { WordKnowledge } from "../../lexicon/word-knowledge.js";
import { precededBy } from "../neighbours.js";
import type { Choice, Variant } from "./variants.js";

/** For a word in small letters that is, or could be, two parts with a hyphen between them. */
export function compoundChoice(word: string, lexicon: WordKnowledge): Choice | undefined {
  const parts = word.split(/[‐‑-]/);
  if (parts.length > 2 || HYPHEN_CHANGES_MEANING.test(parts.join(""))) return undefined;
  return parts.length === 2 || isClosedCompound(word, lexicon) ? choiceOf(parts.join("-")) : undefined;
}

/** `To follow-up` as a verb is another matter than `the follow-up`. */
export function useOfCompound(choice: Choice, text: string, start: number): Choice {
  if (!ENDS_IN_PARTICLE.test(choice.topic)) return choice;
  return followsVerbCue(text, start) ? { ...choice, topic: `to ${choice.topic}` } : choice;
}

/** `At follow up`. Two words are a compound only where they are plainly a noun, since the verb is always two words. */
export function openCompounds(text: string): Variant[] {
  return [...text.matchAll(PARTICLE)].flatMap(({ index, 0: particle }) => {
    const head = NOUN_BEFORE_PARTICLE.exec(text.slice(Math.max(0, index - 32), index))?.[1];
    if (!head || head.endsWith("ing")) return [];
    const typed = head + particle;
    return { start: index - head.length, end: index + particle.length, typed, choice: choiceOf(typed) };
  });
}

function choiceOf(form: string): Choice {
  return { kind: "hyphen", topic: form.replace(/[ -]/, ""), form };
}

function isClosedCompound(word: string, lexicon: WordKnowledge): boolean {
  const prefix = PREFIX.exec(word)?.[0];
  // Nobody puts a hyphen into `report` or `without`, and there are many of them to keep track of.
  if (lexicon.logFrequency(word) > (prefix && /^(?:re|co|de|in|pro|bi)$/.test(prefix) ? FREQUENT_WORD : EVERYDAY_WORD))
    return false;
  if (prefix && word.length - prefix.length >= 4 && lexicon.has(word.slice(prefix.length))) return true;
  const isCommon = (part: string): boolean => lexicon.logFrequency(part) > COMMON_WORD;
  for (let cut = 3; cut <= word.length - 2; cut++) {
    const tail = word.slice(cut);
    if ((tail.length > 3 || ENDS_IN_PARTICLE.test(tail)) && isCommon(tail) && isCommon(word.slice(0, cut))) return true;
  }
  return false;
}

const COMMON_WORD = Math.log(1 / 300_000);
const FREQUENT_WORD = Math.log(1 / 50_000);
const EVERYDAY_WORD = Math.log(1 / 3000);

const PREFIX =
  /^(?:anti|auto|bio?|cardio|co|de|e(?=mail|health)|extra|gastro|hyper|hypo|immuno|in(?:ter|tra)?|macro|meta|micro|mid|mono|multi|neo|neuro|non|on|peri|poly|post|pre|pro|pseudo|psycho|re|semi|socio|sub|supra|trans|ultra|un|up)/;

const HYPHEN_CHANGES_MEANING =
  /^(?:re(?:cover|creat|sign|sent|treat|form|lease|press|serv|solv|sort|search|count|collect|pair|place|present|mark|fus|lay)\w*|unionized|unionised|preposition\w*|overtime|everyday|overall|inform\w*)$/;

const ENDS_IN_PARTICLE = /(?:up|out|off|down|over)s?$/;
const followsVerbCue = precededBy(
  /\b(?:will|shall|should|would|can|could|may|must|please|we|they|(?<!(?:los[st]|prior|due|baseline) )to)\s/i,
);

const PARTICLE = / (?:up|out|off|down|over)s?(?![\w-]| to \d)/g;
const NOUN_BEFORE_PARTICLE =
  /\b(?:an?|the|at|of|for|during|after|no|lo(?:st|ss) to|(?:day|week|month|year|term)|mean|median|further|routine|close) ([a-z]{3,12})$/;
