import { fold, FUNCTION_WORDS, sentencesIn, stem, wordSet } from "../words.js";

/** A text as sentences of words in lower case, with contractions written out and each word's clause numbered. */
export function readSentences(text: string): Sentence[] {
  return sentencesIn(text).map((written) => {
    const plain = fold(written).replace(CONTRACTED_NOT, writeOutNot).replace(/'ll\b/g, " will");
    const starts = [0, ...[...plain.matchAll(CLAUSE_START)].map(({ index }) => index), plain.length];
    let clause = 0;
    const tokens = [...plain.matchAll(TOKEN)].map(({ 0: word, index: start }) => {
      while (starts[clause + 1] <= start) clause++;
      return { word, root: rootOf(word), start, clause, isContent: isContent(word) };
    });
    return { text: plain, tokens, clauses: starts.slice(1).map((end, index) => plain.slice(starts[index], end)) };
  });
}

export interface Sentence {
  text: string;
  tokens: Token[];
  clauses: string[];
}

/** A word or a punctuation mark. */
export interface Token {
  word: string;
  /** The same for `resected` and `resection`. */
  root: string;
  start: number;
  clause: number;
  /** Whether it says something of its own: `biopsy` does, and `the`, `patient` and `weeks` do not. */
  isContent: boolean;
}

/** Words that bear on others near them, as "possible" does on a diagnosis. The idea is that of ConText. */
export interface Cue {
  pattern: RegExp;
  /**
   * After it: a noun phrase, a list of them, or the rest of its clause or sentence. Before it: its subject, the nearest
   * phrase, or all of its clause.
   */
  reach: "phrase" | "list" | "clause" | "sentence" | "subject" | "antecedent" | "lead";
}

export function cue(reach: Cue["reach"], alternatives: string): Cue {
  return { reach, pattern: new RegExp(anyOf(alternatives), "g") };
}

/** Matches any of some patterns as whole words. They are parted by `|` or by a line's end. */
export function anyOf(alternatives: string): RegExp {
  return new RegExp(`(?<![a-z])(?:${alternatives.trim().replace(/\s*\n\s*/g, "|")})(?![a-z])`);
}

/** The content words of a sentence that any of the cues reaches. */
export function reachedBy(cues: Cue[], { text, tokens }: Sentence): Set<Token> {
  const reached = new Set<Token>();
  for (const { pattern, reach } of cues) {
    let [first, next] = [0, 0];
    for (const match of text.matchAll(pattern)) {
      while (tokens[first]?.start < match.index) first++;
      while (tokens[next]?.start < match.index + match[0].length) next++;
      const before = tokens.slice(Math.max(0, first - LONGEST_REACH), first);
      const after = tokens.slice(next, next + LONGEST_REACH);
      const { clause } = tokens[Math.max(0, next - 1)];
      const inClause = (token: Token): boolean => token.clause === clause;
      let scope = after;
      if (reach === "subject") scope = subjectOf(before.filter(inClause));
      else if (reach === "antecedent") scope = before.slice(before.findLastIndex(endsPhrase) + 1);
      else if (reach === "lead") scope = before.filter(inClause);
      else if (reach === "clause") scope = after.filter(inClause);
      else if (reach !== "sentence") scope = phraseOf(after.filter(inClause), reach === "list");
      for (const token of scope) if (token.isContent) reached.add(token);
    }
  }
  return reached;
}

export function rootOf(word: string): string {
  return stem(word)
    .replace(/(?<=....)(?:ation|ion|ment|at|al|[ae]n(?:t|cy?)|sis|tic)$/, "")
    .replace(/(?<=.)[ao]e(?=..)/, "e");
}

/** The noun phrase that some tokens open with, or the list of them. */
function phraseOf(tokens: Token[], isList: boolean): Token[] {
  const phrase: Token[] = [];
  let length = 0;
  for (const token of tokens) {
    const isNextItem = token.word === "or" || token.word === "nor" || (isList && /^(?:,|and)$/.test(token.word));
    if (isNextItem) length = 0;
    else if (PUNCTUATION.test(token.word) && (phrase.length > 0 || token.word !== ":")) break;
    else if (PHRASE_ENDS.has(token.word) && phrase.length > 0) break;
    else if (token.isContent && length++ < LONGEST_PHRASE) phrase.push(token);
  }
  return phrase;
}

function subjectOf(tokens: Token[]): Token[] {
  // An "and" joins two subjects, unless a verb stands before it.
  const verb = tokens.findIndex(({ word }) => VERB.test(word));
  const opens = ({ word }: Token, index: number): boolean =>
    /^(?:[,;:()]|that)$/.test(word) || (word === "and" && verb >= 0 && verb < index);
  return phraseOf(tokens.slice(tokens.findLastIndex(opens) + 1), true);
}

function endsPhrase({ word }: Token): boolean {
  return PUNCTUATION.test(word) || PHRASE_ENDS.has(word) || /^(?:the|an?)$/.test(word);
}

/** In tokens. Text with no stops is one sentence, and a cue does not bear on all of it. */
const LONGEST_REACH = 60;
/** The content words of "acute left lower lobe pneumonia". */
const LONGEST_PHRASE = 5;

const VERB = /^(?:is|are|was|were|ha[sd]|have|will|shows?|takes?|continues?|start|with|\w{3,}ed)$/;
const TOKEN = /[\p{L}\p{N}]+(?:'\p{L}+|(?<=\d)[.,]\d+)*|[,;:()?]/gu;
const PUNCTUATION = /^[,;:()?]$/;
const PHRASE_ENDS = wordSet(`
  about after against and are as at before by can could despite did do does due during following for from given had
  has have i if in into is may on over should since than that to under until was were when who will with within
  without would`);

const CONTRACTED_NOT = /\b(do|does|did|is|are|was|were|has|have|had|ca|can|could|wo|would|should)(?:n'?t|not)\b/g;

function writeOutNot(_: string, verb: string): string {
  return `${{ ca: "can", wo: "will" }[verb] ?? verb} not`;
}

const CLAUSE_START = new RegExp(
  [
    String.raw`;|\.\.| [-–—] |—|, (?=(?:i|s?he|it|we|they|there|please|no|not|with|then|who) )`,
    String.raw`\b(?:but|however|although|though|whereas|because|so(?! far| much)|while(?! \w+ing\b| on\b))\b`,
    // In "pain, which was mild, did not differ", the subject must stay with its verb.
    String.raw`\bwhich\b(?![^,.;]{1,50}, (?:did|was|were|is|are|ha[sd]) )`,
    String.raw`, and\b|\band (?=(?:i|i'm|i've|s?he|it|we|they|there)\b)`,
    String.raw`\band (?=(?:is|are|was|were|ha[sd]|will|should|needs?|now|then)\b)`,
  ].join("|"),
  "g",
);

function isContent(word: string): boolean {
  return /^\p{L}./u.test(word) && !FUNCTION_WORDS.has(word) && !LIGHT_STEMS.has(stem(word));
}

/** Words that a summary may use of anything, whatever the text used them for. */
const LIGHT_STEMS = new Set(
  [
    ...wordSet(`
      patient pt people person man men woman women adult doctor dr gp plan planned clinic mr mrs old year month week
      day daily hour minute time today tomorrow yesterday morning night next last first second one two three four
      five six seven eight nine ten twelve half dose mg ml need require take taken took get got give given gave go
      went make made use start begin began begun continue show shown find found finding result cause due likely
      possible probable new now well good help treat treatment care keep see seen say said tell told ask please
      think thought know feel felt want like come came include involve remain become became follow following develop
      present report evidence sign history study trial group compare versus vs off down back way thing something
      anything any every same several many less least`),
  ].map(stem),
);
