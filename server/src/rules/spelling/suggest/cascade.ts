import type { AliasIndex } from "../aliases/alias-index.js";
import type { Shape } from "../../../lexicon/casing.js";
import { editDistance } from "../../../lexicon/edit-distance.js";
import { editCost, RARITY_WEIGHT } from "../../../lexicon/error-model.js";
import type { AcceptedWords } from "../flagged-word.js";
import { isKey, keyOf } from "../../../lexicon/key.js";
import { Flag, type Lexicon } from "../../../lexicon/lexicon.js";
import type { NearWord, NearWordSearch, Reach } from "../../../lexicon/near-words.js";
import { cutsOf, SPACE_COST } from "../detect/split-words.js";
import type { Surroundings } from "../surroundings.js";
import type { Usage } from "../usage.js";
import { derivedWordsNear } from "./derived-words.js";

export interface Misspelling {
  word: string;
  key: string;
  shape: Shape;
  around: Surroundings;
  usage: Usage;
  /** Every word that is one edit away. */
  neighbours: string[];
  /** The commoner words with the same consonant sounds. */
  homophones: string[];
}

export interface IntendedWord {
  /** Two keys, for words that were run together. */
  keys: string[];
  source: string;
  editCost: number;
  /** The spelling of a word from outside the lexicon. */
  form?: string;
}

export interface Knowledge {
  lexicon: Lexicon;
  search: NearWordSearch;
  aliases?: AliasIndex;
}

type Found = Omit<IntendedWord, "source"> & { source?: string };

interface Query extends Omit<Knowledge, "search">, Pick<Misspelling, "word" | "key" | "homophones" | "neighbours"> {
  accepted: AcceptedWords[];
  /** One walk of the trie serves all the steps that search the lexicon. */
  near: Record<"medical" | "frequent" | "other", Found[]>;
}

export const OWN_WORDS = "your words";

/**
 * He et al.'s cascade (2021, section 3.2), and then our own steps. Theirs stops at the first step that answers. Ours
 * asks them all and leaves the choice to the ranking, so the order only decides which step a word is credited to.
 */
const STEPS: Record<string, (query: Query) => Found[]> = {
  "alias match": aliasMatch,
  "medical words": ({ near }) => near.medical,
  "frequent words": ({ near }) => near.frequent,
  "English words": ({ near }) => near.other,
  "alias search": aliasSearch,
  "words that sound alike": soundsAlike,
  "derived words": derivedWords,
  "joined words": joinedWords,
  [OWN_WORDS]: ownWords,
};
/** The last step of the paper's cascade, which takes what the two alias steps find to its canonical spelling. */
const NAME_RESOLUTION = "name resolution";

/** A listed alias is as likely as the commonest slips, however many edits it is from its word. */
const ALIAS_COST = 2.5;
/** In nats, chosen on the dev sets: how far the search looks, and how far behind the best a word may be. */
const REACH = { editCost: 8, editCostPerLetter: 1.1, mostEditCost: 20, margin: 4.5 };
/** Where nothing is near, the search runs again for a word that was badly begun, as `nessecary` is. */
const LAST_RESORT = { headStart: 3, margin: 0, shortestWord: 7 };

export function findCandidates(knowledge: Knowledge, typed: Misspelling, accepted: AcceptedWords[]): IntendedWord[] {
  const { lexicon, aliases } = knowledge;
  const { word, key, homophones, neighbours } = typed;
  const query = {
    lexicon,
    aliases,
    word,
    key,
    homophones,
    neighbours,
    accepted,
    near: byList(lexicon, searchOutward(knowledge, typed)),
  };
  const found = new Map<string, IntendedWord>();
  for (const [name, step] of Object.entries(STEPS)) {
    for (const { keys, editCost, form, source = name } of step(query)) {
      const text = keys.join(" ");
      if (text !== key && !found.has(text)) found.set(text, { keys, editCost, form, source });
    }
  }
  return [...found.values()];
}

/** The words one edit away come first: the best of them bounds the long search, which would otherwise wander. */
function searchOutward({ lexicon, search }: Knowledge, { key, neighbours }: Misspelling): NearWord[] {
  const nearest = neighbours.map((other) => {
    const edits = editCost(lexicon.files.edits, key, other);
    return { key: other, editCost: edits, cost: edits + lexicon.cost(other) * RARITY_WEIGHT };
  });
  const reachBeyond = (found: NearWord[], margin: number): Reach => ({
    editCost: Math.min(REACH.mostEditCost, REACH.editCost + REACH.editCostPerLetter * key.length),
    cost: Math.min(...found.map(({ cost }) => cost)) + margin,
    margin,
  });
  const near = [...nearest, ...search.find(key, reachBeyond(nearest, REACH.margin))];
  if (
    nearest.length > 0 ||
    key.length < LAST_RESORT.shortestWord ||
    near.some(({ editCost }) => editCost <= REACH.editCost)
  )
    return near;
  return [...near, ...search.find(key, { ...reachBeyond(near, LAST_RESORT.margin), headStart: LAST_RESORT.headStart })];
}

function byList({ words }: Lexicon, near: NearWord[]): Query["near"] {
  const lists: Query["near"] = { medical: [], frequent: [], other: [] };
  for (const { key, editCost } of near) {
    const flags = words.flags[words.find(key)];
    // The medical lists also hold `the` and `house`.
    const isFrequent = flags & Flag.frequent && !(flags & Flag.drug);
    lists[isFrequent ? "frequent" : flags & Flag.medical ? "medical" : "other"].push({ keys: [key], editCost });
  }
  return lists;
}

function aliasMatch(query: Query): Found[] {
  const { lexicon, aliases, key } = query;
  const longhand = lexicon.shorthand.get(key);
  if (longhand) return [{ keys: longhand.split(" "), editCost: 0 }];
  const bundled = lexicon.aliases.get(key);
  const title = aliases?.match(key);
  const found = [...(bundled ? [outside(query, bundled)] : []), ...(title ? resolveName(query, title) : [])];
  return found.map((candidate) => ({ ...candidate, editCost: Math.min(candidate.editCost, ALIAS_COST) }));
}

function aliasSearch(query: Query): Found[] {
  const { aliases, key } = query;
  return (aliases?.search(key) ?? []).slice(0, 3).flatMap((token) => {
    const title = aliases!.match(token);
    if (!title) return [];
    const detour = isKey(keyOf(token)) ? editCost(query.lexicon.files.edits, key, keyOf(token)) + ALIAS_COST : Infinity;
    return resolveName(query, title).map((candidate) => ({
      ...candidate,
      editCost: Math.min(candidate.editCost, detour),
      ...(candidate.keys[0] !== keyOf(token) && { source: NAME_RESOLUTION }),
    }));
  });
}

/**
 * The word of a title's canonical page that is the same word better spelled. A redirect from a brand to its generic,
 * or from a lay word to a clinical one, has no such word: the title then stands for itself.
 */
function resolveName(query: Query, title: string): Found[] {
  const { lexicon, aliases } = query;
  const [own] = title.split(/[\s-]/);
  const ownKey = keyOf(own);
  if (!isKey(ownKey)) return [];
  if (lexicon.has(ownKey)) return [outside(query, own)];
  const mended = aliases!
    .resolve(title)
    .split(/[\s-]/)
    .find(
      (word) => isKey(keyOf(word)) && editDistance(keyOf(word), ownKey) <= Math.max(1, Math.floor(ownKey.length / 3)),
    );
  return [outside(query, mended ?? own)];
}

function soundsAlike(query: Query): Found[] {
  return query.homophones
    .filter((key) => Math.abs(key.length - query.key.length) <= 3)
    .map((key) => outside(query, key));
}

function derivedWords(query: Query): Found[] {
  const { lexicon, key, neighbours } = query;
  return neighbours.length > 0
    ? []
    : derivedWordsNear(lexicon, key).map((word) => ({ ...outside(query, word), form: undefined }));
}

function joinedWords({ lexicon, key }: Query): Found[] {
  return cutsOf(lexicon, key).map((keys) => ({ keys, editCost: SPACE_COST }));
}

function ownWords(query: Query): Found[] {
  return query.accepted
    .flatMap((list) => list.suggest?.(query.word) ?? [])
    .filter((entry) => isKey(keyOf(entry)))
    .map((entry) => ({ ...outside(query, entry), form: entry }));
}

/** A candidate that the walk of the trie did not price. */
function outside({ lexicon, key: typed, word }: Query, text: string): Found {
  const key = keyOf(text);
  // Every title has a capital, so the writer's own case is the better guide.
  const form = lexicon.has(key) ? undefined : word === word.toLowerCase() ? text.toLowerCase() : text;
  return { keys: [key], editCost: editCost(lexicon.files.edits, typed, key), form };
}
