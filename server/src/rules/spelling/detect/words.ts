import type { Span } from "../../../prose/span.js";

/** Runs of text between spaces and blanked markup. Em dashes part them too, so that a URL does not swallow a word. */
export const CHUNK = /[^\s\uFFFC—]+/g;

/** A longer run with no space is data, and could overflow the stack of a regular expression. */
const LONGEST_CHUNK = 100_000;

/** Most chunks are a word and perhaps a stop, which is no address and no file. */
const PLAIN_CHUNK = /^(?!www\.)([a-z]+)[.,;)]?$/i;

const TOP_LEVEL_DOMAINS = "com|org|net|edu|gov|int|mil|info|io|uk|au|ca|nz|de|fr|eu|ch|nl";
const FILE_ENDINGS =
  "txt|md|qmd|rmd|tex|bib|rst|adoc|typ|html?|pdf|docx?|xlsx?|pptx?|rtf|odt|csv|tsv|jsonl?|xml|ya?ml|toml|ini|cfg|conf|log" +
  "|png|jpe?g|gif|svg|tiff?|dcm|nii|mp[34]|wav|zip|gz|bz2|tar|py|ipynb|r|rds|sas|sav|dta|[cm]?[jt]sx?|css|sh|exe|dic|aff|fasta|fastq|vcf|bam";

/** Everything from here to the end of the chunk is an address. */
const ADDRESS_START = /(?<![a-z])(?:[a-z]{2,12}:\/\/|www\.|mailto:|doi:|urn:)|\b10\.\d{4,9}\//i;
/** A chunk that is a path, a file, a host, an e-mail address, a handle, an option or a name from a program. */
const NOT_PROSE = new RegExp(
  [
    /^\W{0,3}(?:~|\.{1,2})?\/[\w.]/.source,
    /^[("'“]?(?:--[a-z]|[#$.][a-z])|[@\\]\w|[a-z\d]_+[a-z\d]|\w\(\)|::\w/.source,
    `\\w\\.(?:${TOP_LEVEL_DOMAINS}|${FILE_ENDINGS})(?![a-z'’])`,
  ].join("|"),
  "i",
);
const WORD = /[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}\u00AD\u200B-\u200D\u2060]*(?:(?<!s(?=.\p{L}{4}))['’‘´`′][\p{L}\p{M}]+)*/gu;
const CLITIC = /['’‘ʼ´`′](?:s|d|ll|ve|re|m|ed|ing)$/i;
/** Doses, genes, variants and codes have digits. Then come Roman numerals, and bases of DNA or RNA. */
const NOT_A_WORD = /\p{Nd}|^(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})[a-d]?$|^[acgtu]{8,}$/iu;

/** A word that a missing space has joined to a number: `Aspirin75mg`, `2tablets`. */
const BESIDE_DIGITS = /^[A-Za-z][a-z]{4,}(?=\d)|(?<=^\d{1,6})[a-z]{3,}$/;

/** Where a chunk has words that could be misspelled. Hyphens and slashes part words, and `'s` is left off. */
export function wordsOfChunk(chunk: string): Span[] {
  if (chunk.length > LONGEST_CHUNK) return [];
  const plain = PLAIN_CHUNK.exec(chunk)?.[1];
  if (plain) return NOT_A_WORD.test(plain) ? [] : [{ start: 0, end: plain.length }];
  const address = chunk.search(ADDRESS_START);
  const prose = address < 0 ? chunk : chunk.slice(0, address);
  if (NOT_PROSE.test(prose)) return [];
  const spans = [];
  for (const { 0: whole, index } of prose.matchAll(WORD)) {
    const word = whole.replace(CLITIC, "");
    const letters = NOT_A_WORD.test(word) ? BESIDE_DIGITS.exec(word) : { 0: word, index: 0 };
    if (letters) spans.push({ start: index + letters.index, end: index + letters.index + letters[0].length });
  }
  return spans;
}
