import type { WordClass } from "../../server/src/search/thesaurus-format.js";
import { Unsuitable } from "./unsuitable.js";
import type { Member, Synset } from "./wordnet.js";

/**
 * Every word's synonyms in WordNet, by `keyOf`. A synonym weighs more the oftener the word has the meaning that they
 * share, and the oftener the synonym has it too.
 */
export function wordNetSynonyms(synsets: Map<string, Synset>): Map<string, Headword> {
  const unsuitable = new Unsuitable(synsets);
  const headwords = new Map<string, Headword>();
  const meanings = new Map<Synset, Meaning[]>();
  for (const synset of synsets.values()) {
    const usable: Meaning[] = [];
    for (const member of synset.members) {
      const headword = headwordFor(headwords, synset.wordClass, member.word);
      // A meaning that is left out still counts, or the word's rare meanings would pass for its usual ones.
      headword.uses += usesOf(member);
      if (!unsuitable.isMeaning(synset, member)) usable.push({ headword, member });
    }
    meanings.set(synset, usable);
  }
  for (const [synset, usable] of meanings) {
    if (usable.length === 0) continue;
    const opposites = oppositesOf(synset, synsets);
    const near = nearSynsets(synset, synsets);
    for (const meaning of usable) {
      const { synonyms, antonyms } = meaning.headword;
      for (const word of opposites) antonyms.add(word);
      for (const [other, closeness] of near) {
        for (const offered of meanings.get(other)!) {
          const { word } = offered.member;
          if (offered.headword === meaning.headword || unsuitable.isToOffer(word)) continue;
          const weight = closeness * shareOf(meaning) ** WORD_SHARE_POWER * familiarityOf(offered);
          synonyms.set(word, Math.max(weight, synonyms.get(word) ?? 0));
        }
      }
    }
  }
  return headwords;
}

export interface Headword {
  wordClass: WordClass;
  word: string;
  /** How often it stands in WordNet's tagged texts, smoothed. */
  uses: number;
  synonyms: Map<string, number>;
  antonyms: Set<string>;
}

export function keyOf(wordClass: WordClass, word: string): string {
  return `${wordClass} ${word}`;
}

/** The headword, which is added if it is new. */
export function headwordFor(headwords: Map<string, Headword>, wordClass: WordClass, word: string): Headword {
  const key = keyOf(wordClass, word);
  if (!headwords.has(key)) headwords.set(key, { wordClass, word, uses: 0, synonyms: new Map(), antonyms: new Set() });
  return headwords.get(key)!;
}

interface Meaning {
  headword: Headword;
  member: Member;
}

// The weights were chosen by reading the results for medical and everyday sentences.
/** Below 1, since the sentence may well call for a rarer meaning. */
const WORD_SHARE_POWER = 0.6;
const SYNONYM_SHARE_POWER = 0.6;
const UNTAGGED_SYNONYM = 0.5;
const SIMILAR_ADJECTIVE = 0.4;
const RELATED_ADJECTIVE = 0.08;
const VERB_GROUP = 0.3;
const HYPERNYM = 0.2;
/** Attributes, cognition, communication, events and feelings. A broader word for an organ or a disease is no synonym. */
const ABSTRACT_NOUN_TOPICS = new Set([7, 9, 10, 11, 12]);

/** Most meanings were never tagged, and then only their order says which is usual. */
function usesOf({ count, rank }: Member): number {
  return count + 1 / rank;
}

function shareOf({ headword, member }: Meaning): number {
  return usesOf(member) / headword.uses;
}

/** How readily a reader takes the synonym in this meaning. Words that were never tagged in it are often obscure. */
function familiarityOf(synonym: Meaning): number {
  return shareOf(synonym) ** SYNONYM_SHARE_POWER * (synonym.member.count > 0 ? 1 : UNTAGGED_SYNONYM);
}

function nearSynsets(synset: Synset, synsets: Map<string, Synset>): [Synset, number][] {
  const near: [Synset, number][] = [[synset, 1]];
  const mayBroaden =
    (synset.wordClass === "verb" || ABSTRACT_NOUN_TOPICS.has(synset.topic)) &&
    synset.members.some(({ count }) => count > 0);
  for (const { symbol, target } of synset.pointers) {
    const other = synsets.get(target)!;
    // The more meanings gather round one, the less each of them has in common with it.
    if (symbol === "&") near.push([other, SIMILAR_ADJECTIVE / Math.max(links(synset, "&"), links(other, "&")) ** 0.5]);
    if (symbol === "^" && synset.wordClass === "adjective") near.push([other, RELATED_ADJECTIVE]);
    if (symbol === "$") near.push([other, VERB_GROUP]);
    if (symbol === "@" && mayBroaden) near.push([other, HYPERNYM / links(other, "~") ** 0.5]);
  }
  return near;
}

function links(synset: Synset, symbol: string): number {
  return Math.max(1, synset.pointers.filter((pointer) => pointer.symbol === symbol).length);
}

/** An adjective such as `scorching` has no antonym of its own, and takes that of `hot`, to which it is similar. */
function oppositesOf(synset: Synset, synsets: Map<string, Synset>): string[] {
  const follow = (from: Synset, symbol: string): Synset[] =>
    from.pointers.filter((pointer) => pointer.symbol === symbol).map(({ target }) => synsets.get(target)!);
  return [synset, ...follow(synset, "&")]
    .flatMap((each) => follow(each, "!"))
    .flatMap(({ members }) => members.map(({ word }) => word));
}
