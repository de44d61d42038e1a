import { shapeOf } from "../../../lexicon/casing.js";
import { wordsWithin } from "../../../lexicon/edit-distance.js";
import { eponymMeant, eponymsNear } from "../../../lexicon/eponyms.js";
import { isKey, keyOf } from "../../../lexicon/key.js";
import type { Lexicon } from "../../../lexicon/lexicon.js";
import type { CheckOptions } from "../flagged-word.js";
import type { Surroundings } from "../surroundings.js";
import type { Usage } from "../usage.js";
import { findCandidates, type Knowledge, type Misspelling } from "./cascade.js";
import { rank, type Ranked } from "./ranking.js";

/** A name that its term points to is as likely as the commonest slips, in nats. */
const EPONYM_EDIT_COST = 2.5;

/** A flagged word, or the two halves of one. Undefined if it has letters that no word of the lexicon has. */
export function readMisspelling(lexicon: Lexicon, around: Surroundings, usage: Usage): Misspelling | undefined {
  const { word } = around;
  const halves = word.split(/\s+/);
  const key = keyOf(halves.join(""));
  if (!isKey(key)) return undefined;
  const neighbours = wordsWithin(lexicon.words, key, 1).filter((other) => other !== key);
  return { word, key, neighbours, homophones: lexicon.homophones(key), shape: shapeOf(halves[0]), around, usage };
}

/** Best first. */
export function rankedCandidates(knowledge: Knowledge, typed: Misspelling, options: CheckOptions): Ranked[] {
  const { lexicon } = knowledge;
  const isSplit = /\s/.test(typed.word);
  const candidates = findCandidates(knowledge, typed, options.accepted).filter(
    ({ keys }) => !isSplit || keys.length === 1,
  );
  if (isSplit && lexicon.has(typed.key)) candidates.push({ keys: [typed.key], source: "split words", editCost: 0 });
  const eponym =
    typed.shape === "capitalised" && eponymMeant(lexicon, typed.key, eponymsNear(lexicon, typed.key), typed.around);
  if (eponym) candidates.push({ keys: [eponym], source: "medical words", editCost: EPONYM_EDIT_COST });
  return rank(lexicon, candidates, typed, options.dialect);
}
