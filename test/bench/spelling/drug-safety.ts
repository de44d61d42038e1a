import { withoutWords } from "../../../lexicons/fit/hidden-words.js";
import { isSameDrug } from "../../../server/src/lexicon/drugs.js";
import { editDistance } from "../../../server/src/lexicon/edit-distance.js";
import type { LexiconFiles } from "../../../server/src/lexicon/files.js";
import { Flag, Lexicon } from "../../../server/src/lexicon/lexicon.js";
import { hashOf } from "../../../server/src/lexicon/tables.js";
import { NOT_A_WORD, Trie } from "../../../server/src/lexicon/trie.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";

const OPTIONS = { accepted: [] };

export function drugNames(files: LexiconFiles, which: "all" | "everyday"): string[] {
  const trie = new Trie(which === "all" ? files.words : files.drugs);
  const names: string[] = [];
  trie.walk("", (key, node) => {
    if (trie.flags[node] & Flag.drug) names.push(key);
    return NOT_A_WORD;
  });
  return names;
}

/** What fix-all makes of a name in a sentence that gives no hint of a drug. */
export function fixed(speller: Speller, name: string): string {
  const text = `We discussed ${name} today.`;
  const [finding] = speller.check(text, OPTIONS);
  const fix = finding && speller.advise(text, finding, OPTIONS).fix;
  return fix ?? name;
}

/** Hides one tenth of the drugs, 0 to 9, and reports those that fix-all then changes. */
export function changedWhenHidden(files: LexiconFiles, tenth: number) {
  const all = drugNames(files, "all");
  const hidden = new Set(all.filter((name) => hashOf(name) % 10 === tenth));
  const speller = new Speller(withoutWords(files, hidden));
  const lexicon = new Lexicon(files);
  const changes = [...hidden]
    .map((name) => ({ from: name, to: fixed(speller, lexicon.form(name)).toLowerCase() }))
    .filter(({ from, to }) => to !== lexicon.form(from).toLowerCase());
  const isOtherDrug = ({ from, to }: { from: string; to: string }) =>
    lexicon.is(to, Flag.drug) && !isSameDrug(lexicon, from, to);
  return { hidden: hidden.size, changes, intoOtherDrugs: changes.filter(isOtherDrug) };
}

/** One seeded slip for each name: a letter dropped, added or changed, or two swapped, anywhere in it. */
export function mendSlips(speller: Speller, names: string[]) {
  const results = names.flatMap((name) => {
    const seed = hashOf(`slip ${name}`);
    const at = (seed >>> 2) % name.length;
    const letter = String.fromCharCode(97 + ((seed >>> 12) % 26));
    const [head, here, tail] = [name.slice(0, at), name[at], name.slice(at + 1)];
    const slips = [tail, letter + here + tail, letter + tail, tail.slice(0, 1) + here + tail.slice(1)];
    const slip = head + slips[seed % 4];
    return editDistance(slip, name) === 1 ? [{ name, slip, result: fixed(speller, slip).toLowerCase() }] : [];
  });
  return {
    slips: results.length,
    mended: results.filter(({ name, result }) => result === name).length,
    intoOtherWords: results.filter(({ name, slip, result }) => result !== name && result !== slip),
  };
}
