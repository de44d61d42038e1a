import { inCaseOf } from "../../lexicon/casing.js";
import type { Dialect } from "../../lexicon/dialects.js";
import type { WordKnowledge } from "../../lexicon/word-knowledge.js";
import { Memo } from "../../memo.js";
import { type RuleContext, shared } from "../rule.js";
import { compoundChoice, openCompounds, useOfCompound } from "./compounds.js";
import type { Choice, Variant } from "./variants.js";

/** The words that have another dialect's spelling, or another hyphenation. Names and quotations keep their own. */
export function wordVariants(text: string, context: RuleContext): Variant[] {
  const { lexicon, dialect, accepted } = context;
  const memo = choicesByWord(lexicon, context);
  const variants: Variant[] = [];
  for (let match; (match = WORD.exec(text));) {
    const choices = memo.get(match[0]);
    if (choices.length === 0) continue;
    const { index, 0: word } = match;
    if (!isOwnWord(text, index, word)) continue;
    for (const { at, typed, choice, onlyIn } of choices) {
      // Where a dialect is set, its own rule flags the other one's words.
      if (dialect && onlyIn && onlyIn !== dialect) continue;
      if (choice.kind !== "hyphen" && accepted.some((list) => list.has(typed))) continue;
      const start = index + at;
      const used = choice.kind === "hyphen" ? useOfCompound(choice, text, start) : choice;
      variants.push({ start, end: start + typed.length, typed, choice: used });
    }
  }
  return variants.concat(openCompounds(text));
}

interface WordChoice {
  at: number;
  typed: string;
  choice: Choice;
  onlyIn?: Dialect;
}

const WORD = /[A-Za-z][a-z‐‑-]{3,40}[a-z]/g;

const choicesByWord = shared(
  (lexicon: WordKnowledge) =>
    new Memo((word): WordChoice[] => {
      const choices = [...word.matchAll(/[A-Za-z]{5,}/g)].flatMap(({ index, 0: typed }): WordChoice | [] => {
        const choice = spellingChoice(typed.toLowerCase(), lexicon);
        return choice ? { at: index, typed, choice, onlyIn: lexicon.dialectOf(typed) } : [];
      });
      const choice = compoundChoice(word.toLowerCase(), lexicon);
      return choice ? [...choices, { at: 0, typed: word, choice }] : choices;
    }),
);

/** Oxford style has `-ize` beside `colour`, so the two choices are apart. */
function spellingChoice(word: string, lexicon: WordKnowledge): Choice | undefined {
  if (IN_BOTH_DIALECTS.test(word)) return undefined;
  const ending = IZE.exec(word);
  if (ending) {
    const inForm = (form: string, typed: string): string =>
      typed.slice(0, ending.index) + form[2] + typed.slice(ending.index + 1);
    const [ise, ize] = [inForm("-ise", word), inForm("-ize", word)];
    const isPair = lexicon.dialectOf(ise) === "en-GB" && lexicon.has(ize);
    return isPair ? { kind: "ize", topic: "-ize", form: `-i${ending[0]}e`, inForm } : undefined;
  }
  const dialect = lexicon.dialectOf(word);
  if (!dialect) return undefined;
  const inForm = (form: string, typed: string): string => inCaseOf(typed, lexicon.inDialect(word, form as Dialect));
  return inForm(dialect === "en-US" ? "en-GB" : "en-US", word) === word
    ? undefined
    : { kind: "dialect", topic: "en-", form: dialect, inForm };
}

const IZE = /(?<=i)[sz](?=e[sdr]?$|ers$|ing$|ations?$|ational$|abl[ey]$|ability$)/;

/** Each is right in both, in some sense or by some journals' style, and so tells nothing of a text's dialect. */
const IN_BOTH_DIALECTS =
  /^(?:programs?|meters?|licen[cs]\w+|practic\w+|(?:ana|dia|para|cata|hydro)lyses|age?ing|judge?ments?|acknowledge?ments?|(?:ana|dia|cata)logues?|disks?|rigors?|grays?|focuss?\w+|fet\w+|sul(?:f|ph)\w+|leu[ck]o\w+|special(?:i?ty|i?ties)|\w+ll?ous)$/;

/** Not part of an address or of a longer word, not in a name, and not in a quotation. */
function isOwnWord(text: string, start: number, word: string): boolean {
  const end = start + word.length;
  if (EDGE.test(text[start - 1] ?? "") || EDGE.test(text[end] ?? "")) return false;
  const before = text.slice(Math.max(0, start - QUOTATION_REACH), start);
  if (
    word[0] < "a" &&
    (!/(?:^|\n|[.?!] )$/.test(before.slice(-2)) || /^\s[A-Z]|^ (?:for|of) [A-Z]/.test(text.slice(end, end + 6)))
  ) {
    return false;
  }
  const quote = Math.max(before.lastIndexOf("“"), before.lastIndexOf(' "'));
  return quote < 0 || /[”"\n]/.test(before.slice(quote + 2));
}

const EDGE = /[\p{L}\d_@=\uFFFC]/u;
const QUOTATION_REACH = 100;
