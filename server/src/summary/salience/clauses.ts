import { isNegation } from "../../lexicon/negations.js";
import { wordSet } from "../words.js";
import type { TaggedWord } from "./tagger.js";

/** A text's sentences, with those of more than `longest` words cut where that does least harm to their sense. */
export function clausesOf(words: TaggedWord[], longest: number): TaggedWord[][] {
  const sentences: TaggedWord[][] = [];
  for (const word of words) {
    if (word.opensSentence) sentences.push([]);
    sentences.at(-1)!.push(word);
  }
  return sentences.flatMap((sentence) => cut(sentence, longest));
}

function cut(words: TaggedWord[], longest: number): TaggedWord[][] {
  if (words.length <= longest) return [words];
  const bare = words.map(({ input }) => /[\p{L}\d']+/u.exec(input)?.[0] ?? "");
  let best = { at: 0, merit: -Infinity, strength: 0 };
  let sinceQualifier = Infinity;
  const typed = words.map(({ input }) => input);
  for (let at = 1; at <= words.length - SHORTEST_CLAUSE; at++) {
    sinceQualifier = qualifies(bare[at - 1]) ? 0 : sinceQualifier + 1;
    if (at < SHORTEST_CLAUSE) continue;
    const isBracketed = /\([^)]*$/.test(typed.slice(Math.max(0, at - BRACKET_REACH), at).join(" "));
    const found = strengthOfBreak(words[at - 1].input, bare[at - 1], bare[at], bare[at + 1]);
    // Quoted alone, the end of "no fever, rash or chest pain" would say the opposite.
    const strength = isBracketed || (found < STRENGTH.newSubject && sinceQualifier < QUALIFIER_REACH) ? -1 : found;
    const inPhrase = Math.min(importanceOf(words[at - 1]), importanceOf(words[at]));
    const merit = strength - PHRASE_COHESION * inPhrase - Math.abs(at / words.length - 0.5);
    if (merit > best.merit) best = { at, merit, strength };
  }
  // With no punctuation and no conjunction to go by, a clause may grow longer before it is cut between two phrases.
  if (best.strength <= 0 && words.length <= 2 * longest) return [words];
  return [words.slice(0, best.at), words.slice(best.at)].flatMap((half) => cut(half, longest));
}

const SHORTEST_CLAUSE = 3;
const QUALIFIER_REACH = 16;
const BRACKET_REACH = 16;
const STRENGTH = { newTopic: 3, newSubject: 2, comma: 1 };
/** Enough that a phrase which the tagger is sure of outweighs a comma or a new subject. */
const PHRASE_COHESION = 2.5;

const TURNS = wordSet("but however although whereas also anyway anyways plus btw oh otherwise meanwhile");
const JOINS = wordSet("and so because since cause cuz coz which then");
const SUBJECTS = wordSet("i i'm im i've ive i'd he she he's hes she's shes we they it it's my you u there");
const AUXILIARIES = wordSet("can could should would will do does did is are was am have has had may");
const ASKING = wordSet("what when where how why please pls plz");
const CONDITIONS = wordSet("if unless whether dont didnt doesnt havent hasnt isnt wasnt avoid");
/** This "and" joins two words, and no clauses. */
const PAIR = /^me and | and (?:on|off|out|down|forth|again|over)$/;

function strengthOfBreak(previousAsTyped: string, previous: string, word: string, next: string): number {
  const isPunctuated = /[,)]$/.test(previousAsTyped);
  const leadsOn =
    previous === "or" || [TURNS, JOINS, SUBJECTS, AUXILIARIES, ASKING, CONDITIONS].some((set) => set.has(previous));
  if (/[;—]$|^[-–]+$|\.\.$/.test(previousAsTyped)) return STRENGTH.newTopic;
  if ((leadsOn || PAIR.test(`${previous} ${word} ${next}`)) && !isPunctuated) return 0;
  if (TURNS.has(word)) return STRENGTH.newTopic;
  const asks = (AUXILIARIES.has(word) && SUBJECTS.has(next)) || (isPunctuated && ASKING.has(word));
  if (asks || (JOINS.has(word) && (SUBJECTS.has(next) || AUXILIARIES.has(next)))) return STRENGTH.newSubject;
  if (isPunctuated) return SUBJECTS.has(word) ? STRENGTH.newSubject : STRENGTH.comma;
  return JOINS.has(word) || /^i(?:'?m|'?ve)?$/.test(word) ? STRENGTH.comma : 0;
}

function qualifies(word: string): boolean {
  return isNegation(word) || CONDITIONS.has(word);
}

function importanceOf({ scores }: TaggedWord): number {
  return Math.max(scores.warning, scores.message > 0.5 ? scores.request : scores.vital);
}
