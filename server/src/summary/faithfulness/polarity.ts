import {
  NEGATION_CUES,
  SURE_NEGATING_PREFIX,
  TRAILING_NEGATION_CUES,
  TWO_WORD_NEGATION_CUES,
} from "../../lexicon/negations.js";
import { fold, FUNCTION_WORDS, sentencesIn, stem, wordSet, wordsOf } from "../words.js";

/** Each content word of a text, with whether the text affirms or denies it. The scopes follow the idea of NegEx. */
export function readMentions(text: string): Mention[] {
  return sentencesIn(text).flatMap((sentence) => {
    const plain = fold(sentence).replace(NO_NEGATION, " ").replace(CONTRACTED_NOT, " $<verb> not ");
    const mentions = plain.split(CLAUSE_BREAK).flatMap((clause) => readClause(clause, sentence.endsWith("?")));
    mentions.forEach((mention, index) => {
      const around = mentions.slice(Math.max(0, index - NEIGHBOUR_REACH), index + NEIGHBOUR_REACH + 1);
      mention.neighbours = around.filter((other) => other !== mention).map((other) => other.stem);
    });
    return mentions;
  });
}

export interface Mention {
  word: string;
  stem: string;
  /** A word is `unclear` when a negation is near and may or may not reach it, and `asked` in a question or an "if". */
  polarity: "affirmed" | "denied" | "unclear" | "asked";
  /** Whether the word is its own negation, as `non-smoker` is of `smoker`. */
  isOpposite: boolean;
  /** The words just before it, function words too. */
  lead: string;
  /** The stems of the content words around it. */
  neighbours: string[];
}

const NEIGHBOUR_REACH = 3;

const NO_NEGATION =
  /\b(?:not (?:only|just)|or not?\b(?= ?[.,?]|$)|whether or not|with (?:or|and) without|no\. ?(?=\d))/g;
const CONTRACTED_NOT =
  /\b(?<verb>do|does|did|is|are|was|were|has|have|had|ca|can|could|wo|would|should)(?:n'?t|not)\b/g;
const CLAUSE_BREAK =
  /[;()]|\.{2,}|\b(?:but|however|although|though|whereas|except|because|which|and (?=(?:i|s?he|it|we|they) ))\b|\b(?=(?:if|whether)\b)/;

/** Words that say much the same as a negation, without a scope that could be trusted. */
const HINTS = wordSet(`
  loss lost lose losing lack lacks lacking trouble difficulty difficulties inability little few free poor rarely hardly
  nothing nobody similar same comparable instead rather stop stopped avoid prevent ruled excluded failure unknown unclear considered`);
const SUPPOSING = wordSet("if whether determine assess evaluate investigate examine compare hypothesis hypothesized");
/** Words that a negation passes through on its way to what it denies: "no evidence of infection". */
const TRANSPARENT = wordSet(`
  evidence sign signs history known longer statistically significant significantly show shows showed shown appear
  appears seem seems take takes taking taken get got currently always`);

function readClause(clause: string, isQuestion: boolean): Mention[] {
  // A comma is kept as the word "or": both go on to the next item of a list.
  const words = wordsOf(clause.replace(/\bnon[- ]/g, "non").replace(/,(?!\d)/g, " or "));
  const isList = /\b(?:or|nor)\b/.test(clause) || /\bden(?:y|ie[sd])\b|negative for/.test(clause);
  const isCue = (index: number): boolean =>
    NEGATION_CUES.has(words[index]) || TWO_WORD_NEGATION_CUES.has(`${words[index]}_${words[index + 1]}`);
  const isClouded = words.some((word, index) => isCue(index) || HINTS.has(word) || TRAILING_NEGATION_CUES.has(word));

  const mentions: Mention[] = [];
  let isSupposed = isQuestion;
  let scope: "none" | "open" | "item" = "none";
  let itemWords = 0;
  words.forEach((word, index) => {
    isSupposed ||= SUPPOSING.has(word);
    if (isCue(index)) return void (scope = "open");
    if (word === "or" && scope === "item") scope = isList && itemWords <= LONGEST_LIST_ITEM ? "open" : "none";
    else if (scope === "item" && FUNCTION_WORDS.has(word) && word !== "of") scope = "none";
    else if (scope === "open" && NEW_SUBJECT.has(word)) scope = "none";
    if (FUNCTION_WORDS.has(word)) return;

    const previous = mentions.at(-1);
    if (TRAILING_NEGATION_CUES.has(word) && previous && scope === "none" && !words[index + 1]?.match(/^(?!or$|and$)/)) {
      previous.polarity = "denied";
    }
    const base = word === "negative" ? "positive" : word.replace(SURE_NEGATING_PREFIX, "");
    const isDenied = scope === "open" || (scope === "item" && itemWords < LONGEST_LIST_ITEM);
    let polarity: Mention["polarity"] = isClouded ? "unclear" : isSupposed ? "asked" : "affirmed";
    if (isDenied !== (base !== word)) polarity = "denied";
    const lead = words.slice(Math.max(0, index - 4), index).join(" ");
    mentions.push({ word, stem: stem(base), polarity, isOpposite: base !== word, lead, neighbours: [] });

    if (scope === "item") itemWords++;
    else if (scope === "open" && !TRANSPARENT.has(word)) [scope, itemWords] = ["item", 1];
  });
  return mentions;
}

/** The content words of "chest pain" or "shortness of breath". */
const LONGEST_LIST_ITEM = 2;
const NEW_SUBJECT = wordSet("i he she it we they there that if what how and");
