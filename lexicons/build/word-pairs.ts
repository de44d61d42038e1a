import { ASSOCIATION_STEPS } from "../../server/src/lexicon/lexicon.js";
import { hashOf } from "../../server/src/lexicon/tables.js";
import { extractedRows } from "./committed-sources.js";
import { bookPairs } from "./packaged-sources.js";

/** In nats, for a pair that only the name of a disease or a phenotype has, such as `sinus tachycardia`. */
const TERM_ASSOCIATION = 5;

/** How strongly words attract their neighbours, in our corpora and in books. Where both have a pair, the mean. */
export function encodeWordPairs(): { pairs: Uint32Array; associations: Int8Array } {
  const byHash = new Map<number, number>();
  for (const [first, ...followers] of extractedRows("word-pairs")) {
    for (const follower of followers) {
      const [second, association] = follower.split(" ");
      byHash.set(hashOf(`${first} ${second}`), Number(association));
    }
  }
  const books = bookPairs();
  const [asFirst, asSecond] = [new Map<string, number>(), new Map<string, number>()];
  let total = 0;
  for (const [first, second, count] of books) {
    asFirst.set(first, (asFirst.get(first) ?? 0) + count);
    asSecond.set(second, (asSecond.get(second) ?? 0) + count);
    total += count;
  }
  for (const [first, second, count] of books) {
    const association = ASSOCIATION_STEPS * Math.log((count * total) / (asFirst.get(first)! * asSecond.get(second)!));
    const hash = hashOf(`${first} ${second}`);
    byHash.set(hash, Math.round((association + (byHash.get(hash) ?? association)) / 2));
  }
  for (const [first, ...followers] of extractedRows("term-pairs")) {
    for (const hash of followers.map((second) => hashOf(`${first} ${second}`))) {
      if (!byHash.has(hash)) byHash.set(hash, ASSOCIATION_STEPS * TERM_ASSOCIATION);
    }
  }
  const pairs = Uint32Array.from(byHash.keys()).sort();
  return { pairs, associations: Int8Array.from(pairs, (hash) => byHash.get(hash)!) };
}
