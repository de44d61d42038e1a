import { readFile, stat } from "node:fs/promises";
import nspell from "nspell";
import { MAX_DOCUMENT_BYTES } from "../../../prose/document.js";
import { withoutPossessive } from "../../../prose/word-key.js";
import { UserError } from "../../../user-error.js";
import type { AcceptedWords } from "../flagged-word.js";
import { nearWords } from "./word-list-search.js";

/** A user's Hunspell dictionary: a `.dic` file and the `.aff` beside it. With no `.aff`, only its stems are words. */
export async function loadHunspellDictionary(dicPath: string): Promise<AcceptedWords> {
  if (!/\.dic$/i.test(dicPath)) throw new UserError(`${dicPath} is not a Hunspell dictionary: name its .dic file.`);
  const affPath = dicPath.replace(/dic$/, "aff").replace(/DIC$/i, "AFF");
  const dic = await readBytes(dicPath);
  if (!dic) throw new UserError(`The dictionary ${dicPath} does not exist.`);
  const aff = (await readBytes(affPath)) ?? Buffer.from("SET UTF-8");
  const encoding = SET.exec(aff.toString("latin1"))?.[1] ?? DEFAULT_ENCODING;
  // nspell accepts every string once a compound rule has no words, as when en_US.aff is copied beside a new list.
  const rules = decode(aff, encoding, affPath).replace(/^COMPOUNDRULE\b.*/gm, "");
  const stems = decode(dic, encoding, dicPath)
    .replace(/^\d+[ \t]*\n/, "")
    .replace(MORPHOLOGY, "");
  const entries = stems.match(/^[^\s/]+/gm) ?? [];
  let dictionary: nspell;
  try {
    dictionary = nspell(`${withFlags(rules, AFFIX_ALIAS, rules)}\n`, `0\n${withFlags(stems, STEM_ALIAS, rules)}\n`);
  } catch (error) {
    throw new UserError(`${affPath} is not a Hunspell affix file: ${(error as Error).message}`);
  }
  return {
    has(word: string): boolean {
      const form = word.normalize("NFC").replace(/[’ʼ]/g, "'");
      return dictionary.correct(form) || dictionary.correct(withoutPossessive(form));
    },
    // nspell's own suggestions can take seconds.
    suggest: (word) => nearWords(word, entries).filter((entry) => dictionary.correct(entry)),
  };
}

/** The fields that may follow a stem, such as `po:noun`, which nspell would take for part of it. */
const MORPHOLOGY = /(?:\t| \w\w:).*/g;

const SET = /^(?:\xEF\xBB\xBF)?SET[ \t]+(?:microsoft-)?(\S+)/m;
/** As Hunspell's manual has it. */
const DEFAULT_ENCODING = "ISO8859-1";
const STEM_ALIAS = /(?<=[^\\\n]\/)\d+(?=[ \t]*$)/gm;
const AFFIX_ALIAS = /(?<=^[SP]FX[ \t]+\S+[ \t]+\S+[ \t]+[^\s/]+\/)\d+(?!\S)/gm;

/** `AF` lines number sets of flags from 1, after a line that counts them. nspell does not read them. */
function withFlags(text: string, alias: RegExp, rules: string): string {
  const sets = Array.from(rules.matchAll(/^AF[ \t]+(\S+)/gm), ([, flags]) => flags);
  return sets.length === 0 ? text : text.replace(alias, (number) => sets[Number(number)] ?? "");
}

async function readBytes(path: string): Promise<Buffer | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error("it is not a file.");
    if (stats.size > MAX_DOCUMENT_BYTES) throw new Error("it is larger than 20 MB.");
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new UserError(`Cannot read the dictionary ${path}: ${(error as Error).message}`);
  }
}

function decode(bytes: Buffer, encoding: string, path: string): string {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n").normalize("NFC");
  } catch (error) {
    if (error instanceof RangeError) throw new UserError(`${path} is in ${encoding}, which Ossicle cannot read.`);
  }
  throw new UserError(`The dictionary ${path} is not ${encoding}. The SET line of its .aff file names the encoding.`);
}
