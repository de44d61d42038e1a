import { personOf } from "./kin.js";
import { anyOf, cue, reachedBy, readSentences, rootOf, type Sentence, type Token } from "./scope.js";

/**
 * A message may raise several matters. Tells whether a question keeps them apart, leaves each act to its doer, and
 * takes nothing for granted that the message does not.
 */
export class Matters {
  /** For each word, the matters that have it. */
  private readonly matters = new Map<string, Set<number>>();
  /** For each verb of a question, who is to do it, at each mention. */
  private readonly doers = new Map<string, Doer[]>();

  /** What the message only asks whether it needs. */
  private readonly undecided = new Set<string>();

  constructor(text: string) {
    let matter = 0;
    for (const sentence of readSentences(text)) {
      for (const { root } of reachedBy(WHETHER_NEEDED, sentence)) this.undecided.add(root);
      const turns = [...sentence.text.matchAll(NEW_MATTER)]
        .map(({ index }) => index)
        .filter((start) => !SAME_MATTER.test(sentence.text.slice(start)));
      for (const { root, start, word, isContent } of sentence.tokens) {
        for (; start >= turns[0]; turns.shift()) matter++;
        if (isContent && !personOf(word)) this.matters.set(root, (this.matters.get(root) ?? new Set()).add(matter));
      }
      for (const { verb, doer } of actsIn(sentence)) this.doers.set(verb, [...(this.doers.get(verb) ?? []), doer]);
    }
  }

  allows(question: string): boolean {
    return readSentences(question).every(
      (sentence) =>
        partsOf(sentence).every((part) => this.isOfOneMatter(part)) &&
        [...reachedBy(EVENTS, sentence)].every(({ root, word }) => this.matters.has(root) || personOf(word)) &&
        ![...reachedBy(WHICH, sentence)].some(({ root }) => this.undecided.has(root)) &&
        actsIn(sentence).every(({ verb, doer }) => this.doers.get(verb)?.includes(doer) ?? true),
    );
  }

  private isOfOneMatter(part: Token[]): boolean {
    const [first, ...others] = part.flatMap(({ root }) => this.matters.get(root) ?? []);
    return !first || [...first].some((matter) => others.every((other) => other.has(matter)));
  }
}

export function partsOf({ tokens }: Sentence): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (/^(?:and|,)$/.test(token.word)) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

type Doer = "reader" | "writer" | "another";

function doerOf(reader?: string, writer?: string): Doer {
  return reader ? "reader" : writer ? "writer" : "another";
}

function actsIn({ text }: Sentence): { verb: string; doer: Doer }[] {
  return [...text.matchAll(ACT)]
    .map(([, reader, writer, verb]) => ({ verb: rootOf(verb), doer: doerOf(reader, writer) }))
    .filter(({ verb }) => !ANYONES.test(verb));
}

const NEW_MATTER = new RegExp(
  anyOf(String.raw`(?<=^|, |and |but |oh )(?:also|separately|anyway|unrelated|by the way|btw|lastly|finally
    second(?:ly)?(?=,)|third(?:ly)?(?=,)|on (?:another|a separate|a different) \w+|one (?:more|other) thing
    while (?:i|you)\S* (?:\w+ ){0,2}(?:here|you|there))
    (?<=^|, |and )(?:can|could|would) (?:you|u|i|we) also|(?:i|we)(?:'d| would)? also (?:need|like|want|wanted)
    ^and (?:can|could|do|is|i need)`),
  "g",
);
/** "Also, is it hereditary?" is still about the same thing. */
const SAME_MATTER = anyOf(
  String.raw`it(?! (?:is )?(?:\w+ )?(?:to|if) )|this(?! (?:week|morning|month))|these|they|them`,
);
const WHETHER_NEEDED = [cue("phrase", "(?<!(?:what|which) (?:\\w+ ){0,3})do(?:es)? (?:i|we|s?he|my \\w+) need")];
const WHICH = [cue("phrase", "(?:what|which)(?! is| are| do| does| can| should)")];
/** What a question takes to have happened. */
export const EVENTS = [cue("phrase", "after|following|because of|due to|caused by")];
const ACT =
  /\b(?:can|could|should|would|will|may|do|does) (?:(you|u)|(i|we)|s?he|(?:my|our) [\w-]+) (?:(?:please|also|still|kindly|just) )?([a-z]+)/g;
/** "Can I have" and "can you have" differ in their grammar, and not in what is wanted. */
const ANYONES = /^(?:be|hav|get)$/;
