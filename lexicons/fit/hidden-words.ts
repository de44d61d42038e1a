import type { LexiconFiles } from "../../server/src/lexicon/files.js";
import { Flag } from "../../server/src/lexicon/lexicon.js";
import { SortedTable } from "../../server/src/lexicon/tables.js";
import { NOT_A_WORD, Trie } from "../../server/src/lexicon/trie.js";
import { encodeLetterModel } from "../build/encode.js";
import { encodeTrieWords, type TrieWord } from "../build/encode-trie.js";

/** The lexicon as it would be if no source had these words. */
export function withoutWords(files: LexiconFiles, hidden: Set<string>): LexiconFiles {
  const [words, drugs] = [files.words, files.drugs].map((bytes) => {
    const trie = new Trie(bytes);
    const kept: TrieWord[] = [];
    trie.walk("", (key, node) => {
      if (!hidden.has(key)) kept.push([key, trie.costs[node], trie.flags[node]]);
      return NOT_A_WORD;
    });
    return kept;
  });
  const drugNames = words.flatMap(([key, , flags]) => (flags & Flag.drug ? key : []));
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
    words: encodeTrieWords(words).bytes,
    drugs: encodeTrieWords(drugs).bytes,
    drugLetters: encodeLetterModel(drugNames),
    sounds: SortedTable.encode(sounds),
  };
}
