import type { LexiconFiles } from "../../server/src/lexicon/files.js";
import { Flag } from "../../server/src/lexicon/lexicon.js";
import { SortedTable } from "../../server/src/lexicon/tables.js";
import { NOT_A_WORD, Trie } from "../../server/src/lexicon/trie.js";
import { encodeLetterModel } from "../build/encode.js";

/** The lexicon as it would be if no source had these words. */
export function withoutWords(files: LexiconFiles, hidden: Set<string>): LexiconFiles {
  const [words, drugs] = [files.words, files.drugs].map((bytes) => {
    const trie = new Trie(new Uint8Array(bytes));
    for (const node of [...hidden].map((key) => trie.find(key))) if (node >= 0) trie.costs[node] = NOT_A_WORD;
    return trie;
  });
  const drugNames: string[] = [];
  words.walk("", (key, node) => {
    if (words.flags[node] & Flag.drug) drugNames.push(key);
    return NOT_A_WORD;
  });
  const sounds = Buffer.from(files.sounds)
    .toString()
    .trimEnd()
    .split("\n")
    .flatMap((line): [string, string][] => {
      const [sound, keys] = line.split("\t");
      const kept = keys.split(" ").filter((key) => !hidden.has(key));
      return kept.length > 0 ? [[sound, kept.join(" ")]] : [];
    });
  return {
    ...files,
    words: words.bytes,
    drugs: drugs.bytes,
    drugLetters: encodeLetterModel(drugNames),
    sounds: SortedTable.encode(sounds),
  };
}
