import type { Mode } from "../candidate.js";
import { reachedBy, type Sentence, type Token } from "./scope.js";
import { ALLERGEN, DENIED, REJECTED } from "./stances/denials.js";
import { DOUBTED, SUPPOSED } from "./stances/doubts.js";
import { PLANNED } from "./stances/plans.js";
import { OF_A_RELATIVE } from "./stances/relatives.js";
import { RESOLVED, REVISED, STOPPED } from "./stances/withdrawals.js";
import type { Stance } from "./stances/stance.js";

/**
 * Finds what a summary states outright and its text only doubts, plans, rules out, takes back or says of a relative.
 * One plain mention in the text is ground enough, so doubt keeps the summary.
 */
export class AssertionCheck {
  /** For each word and each pair of words side by side, the stances on each of its mentions. */
  private readonly mentions = new Map<string, Stance[][]>();

  constructor(text: Sentence[]) {
    for (const sentence of text.filter((each) => !INDICATION.test(each.text))) {
      const scopes = STANCES.map(({ cues }) => reachedBy(cues, sentence));
      for (const { key, tokens } of termsOf(sentence)) {
        const stances = STANCES.filter((_, index) => tokens.some((token) => scopes[index].has(token)));
        if (!this.mentions.has(key)) this.mentions.set(key, []);
        this.mentions.get(key)!.push(stances);
      }
    }
  }

  faultOf(summary: Sentence[], mode: Mode): string | undefined {
    for (const sentence of summary) {
      for (const { key, tokens } of termsOf(sentence)) {
        const lost = this.mentionsOf(key).map((stances) => stances.filter((each) => !isKept(each, tokens, sentence)));
        if (lost.some((stances) => stances.length === 0)) continue;
        const broken = STANCES.find((stance) => {
          const cues = mode === "question" ? stance.presuppositions : stance.contraries;
          return lost.flat().includes(stance) && (!cues || isAnyIn(tokens, reachedBy(cues, sentence)));
        });
        if (broken) return broken.fault(tokens.map(({ word }) => word).join(" "));
      }
    }
    return undefined;
  }

  private mentionsOf(key: string): Stance[][] {
    const mentions = this.mentions.get(key) ?? [];
    const final = mentions.at(-1)?.filter(({ isFinal }) => isFinal) ?? [];
    return final.length > 0 ? [final] : mentions;
  }
}

/** Where a summary goes against several, the first gives the reason. */
const STANCES = [OF_A_RELATIVE, REVISED, REJECTED, DOUBTED, STOPPED, ALLERGEN, RESOLVED, SUPPOSED, PLANNED, DENIED];

/** A report opens with the question that it then answers, often in other words. */
const INDICATION = /^(?:indications?|clinical (?:details|question|information|history)|reason for \w+):/;

/** A text may speak plainly of a lung and of a cancer, and still only suspect lung cancer. */
function termsOf({ tokens }: Sentence): { key: string; tokens: Token[] }[] {
  return tokens.flatMap((token, index) => {
    if (!token.isContent) return [];
    const terms = tokens[index + 1]?.isContent ? [[token, tokens[index + 1]], [token]] : [[token]];
    return terms.map((each) => ({ key: each.map(({ root }) => root).join(" "), tokens: each }));
  });
}

function isKept({ cues, kept, contraries }: Stance, tokens: Token[], sentence: Sentence): boolean {
  const { start, clause } = tokens[0];
  const opening = sentence.clauses.slice(0, clause).join("").length;
  const before = sentence.text.slice(opening, start);
  const after = sentence.text.slice(start, opening + sentence.clauses[clause].length);
  // Where a verb of its own goes against the stance, what is said beyond an "and" is no excuse.
  const near = contraries ? before.split(JOINT).at(-1) + after.split(ADJUNCT)[0] : before + after.split(NEXT_HEDGE)[0];
  return kept.test(near) || isAnyIn(tokens, reachedBy(cues, sentence));
}

const JOINT = /, | and /;
const ADJUNCT = /, | (?:and|with|for|after|in|to) /;
const NEXT_HEDGE = /\b(?:and|with) (?=(?:an? )?(?:possibl|probabl|suspected|likely|no\b))/;

function isAnyIn(tokens: Token[], scope: Set<Token>): boolean {
  return tokens.some((token) => scope.has(token));
}
