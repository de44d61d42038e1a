import type { Dialect } from "../../lexicon/dialects.js";
import type { WordKnowledge } from "../../lexicon/word-knowledge.js";
import { followedBy, precededBy } from "../neighbours.js";
import { type RuleContext, shared } from "../rule.js";
import { WordScan } from "../word-scan.js";
import { compoundChoice, openCompounds, useOfCompound } from "./compounds.js";
import type { Choice, Variant } from "./variants.js";

/** The words that have another dialect's spelling, or another hyphenation. Names and quotations keep their own. */
export function wordVariants(text: string, context: RuleContext): Variant[] {
  const { lexicon, dialect, accepted } = context;
  const variants: Variant[] = [];
  const hasQuotes = /["“]/.test(text);
  choicesByWord(lexicon, context).each(text, (choices, index, word) => {
    if (!isOwnWord(text, index, word, hasQuotes)) return;
    for (const { at, typed, choice, onlyIn } of choices) {
      // Where a dialect is set, its own rule flags the other one's words.
      if (dialect && onlyIn && onlyIn !== dialect) continue;
      if (choice.kind !== "hyphen" && accepted.some((list) => list.has(typed))) continue;
      const start = index + at;
      const used = choice.kind === "hyphen" ? useOfCompound(choice, text, start) : choice;
      variants.push({ start, end: start + typed.length, typed, choice: used });
    }
  });
  return variants.concat(openCompounds(text));
}

interface WordChoice {
  at: number;
  typed: string;
  choice: Choice;
  onlyIn?: Dialect;
}

const choicesByWord = shared(
  (lexicon: WordKnowledge) =>
    new WordScan((word): WordChoice[] | undefined => {
      if (!/^[A-Za-z][a-z‐‑-]{4,}$/.test(word)) return undefined;
      const choices = [...word.matchAll(/[A-Za-z]{5,}/g)].flatMap(({ index, 0: typed }): WordChoice | [] => {
        const choice = spellingChoice(typed.toLowerCase(), lexicon);
        return choice ? { at: index, typed, choice, onlyIn: lexicon.dialectOf(typed) } : [];
      });
      const choice = compoundChoice(word.toLowerCase(), lexicon);
      if (choice) choices.push({ at: 0, typed: word, choice });
      return choices.length > 0 ? choices : undefined;
    }),
);

/** Oxford style has `-ize` beside `colour`, so the two choices are apart. */
function spellingChoice(word: string, lexicon: WordKnowledge): Choice | undefined {
  if (IN_BOTH_DIALECTS.test(word)) return undefined;
  const ending = IZE.exec(word);
  if (ending) {
    const respelled = word.replace(IZE, ending[0] === "s" ? "z" : "s");
    const [ise, ize] = ending[0] === "s" ? [word, respelled] : [respelled, word];
    const isPair = lexicon.dialectOf(ise) === "en-GB" && lexicon.has(ize);
    return isPair ? { kind: "ize", topic: "-ize", form: `-i${ending[0]}e`, respelled } : undefined;
  }
  const form = lexicon.dialectOf(word);
  const respelled = lexicon.inDialect(word, form === "en-US" ? "en-GB" : "en-US");
  return form && respelled !== word ? { kind: "dialect", topic: "en-", form, respelled } : undefined;
}

const IZE = /(?<=i)[sz](?=e[sdr]?$|ers$|ing$|ations?$|ational$|abl[ey]$|ability$)/;

/** Each is right in both, in some sense or by some journals' style, and so tells nothing of a text's dialect. */
const IN_BOTH_DIALECTS =
  /^(?:programs?|meters?|licen[cs]\w+|practic\w+|(?:ana|dia|para|cata|hydro)lyses|age?ing|judge?ments?|acknowledge?ments?|(?:ana|dia|cata)logues?|disks?|rigors?|grays?|focuss?\w+|fet\w+|sul(?:f|ph)\w+|leu[ck]o\w+|special(?:i?ty|i?ties)|\w+ll?ous)$/;

/** Not part of an address or of a longer word, not in a name, and not in a quotation. */
function isOwnWord(text: string, start: number, word: string, hasQuotes: boolean): boolean {
  const end = start + word.length;
  if (isJoinedBefore(text, start) || isJoinedAfter(text, end) || (hasQuotes && isQuoted(text, start))) return false;
  return word[0] >= "a" || (startsSentence(text, start) && !goesOnAsName(text, end));
}

const isJoinedBefore = precededBy(/[\p{L}\d_@=\uFFFC]/u);
const isJoinedAfter = followedBy(/[\p{L}\d_@=\uFFFC]/u);
const isQuoted = precededBy(/(?:“| ")[^“”"\n]{0,100}/);
const startsSentence = precededBy(/^|\n|[.?!] /);
const goesOnAsName = followedBy(/\s(?:for |of )?[A-Z]/);
