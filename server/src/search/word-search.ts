import type { LanguageModel } from "../inference/language-model.js";
import { UserError } from "../user-error.js";
import { best } from "./fusion.js";
import type { Gap } from "./gap.js";
import { GapFiller, type SearchModel } from "./gap-filler.js";
import type { AdmittedWords } from "./gap-words.js";
import { caseFor, dialectOfText, inOneDialect, isShouted } from "./house-style.js";
import type { Operator, Query } from "./query.js";
import { DosingPlace } from "./safety/dosing-place.js";
import { whyUnordered, whyUnranked, withhold } from "./safety/withholding.js";
import { isAbbreviation, rankSynonyms } from "./thesaurus-ranking.js";
import type { Dialect } from "../lexicon/dialects.js";
import { isWordEnding } from "./word-endings.js";
import { wordOrders } from "./word-orders.js";
import type { WordSource } from "./word-source.js";
import { PLAIN_WORD } from "./word-starts.js";

/** The words that best take the place of a query's operator, best first. */
export async function searchWords(
  models: LanguageModel[],
  lexicon: WordSource,
  query: Query,
  options: WordSearchOptions = {},
): Promise<SearchAnswer> {
  const { top = DEFAULT_RESULTS, before = "", after = "" } = options;
  if (!Number.isInteger(top) || top < 1 || top > MAX_RESULTS) {
    throw new UserError(`A search gives from 1 to ${MAX_RESULTS} results.`);
  }
  const filler = new GapFiller(models, lexicon, options.model, options.tuned, options.document);
  const gap = gapOf(query, before, after);
  const operator = narrowed(query.operator, options.narrowing, lexicon);
  const place = new DosingPlace(`${before} ${query.left}`, `${query.right} ${after}`, lexicon);
  if (operator.kind === "choice") {
    const choices = [...new Set(operator.words)];
    const notice = whyUnranked(choices, place);
    if (notice) return unranked(choices, top, notice);
    const hasPhrases = choices.some((choice) => choice.includes(" "));
    return {
      results: results(await (hasPhrases ? filler.oneOfPhrases(gap, choices) : filler.oneOf(gap, choices)), top),
    };
  }
  if (operator.kind === "order") {
    const notice = whyUnordered(operator.words, place);
    const texts = wordOrders(operator, query.left, lexicon);
    return notice ? unranked(texts, top, notice) : { results: results(await filler.oneOfPhrases(gap, texts), top) };
  }
  if (operator.kind === "synonym" && isAbbreviation(operator.word, query.left + query.right)) return { results: [] };

  const replaced = operator.kind === "synonym" ? operator.word : "";
  const all = await findWords(filler, lexicon, gap, operator, options.synonymsOf);
  // A brand's generic name is looked up, and not guessed.
  const { kept: found, notice } = lexicon.isDrug(replaced)
    ? { kept: all }
    : withhold(all, place, operator.kind === "shape" ? operator : undefined);
  const dialect = options.dialect ?? dialectOfText(`${gap.left} ${replaced} ${gap.right}`, lexicon);
  const spelt = inOneDialect(
    best(found, 2 * top),
    operator.kind === "shape" ? dialectOfShape(operator, dialect, found, lexicon) : dialect,
    lexicon,
  );
  // A brand's capital is its own, and its generic takes none from it.
  const typed = operator.kind === "shape" ? operator.prefix : lexicon.isDrug(replaced) ? "" : replaced;
  return {
    results: results(spelt, top, caseFor(query.left, query.right, typed, before !== "")),
    ...(notice && { notice }),
  };
}

export interface SearchAnswer {
  results: SearchResult[];
  /** Why words were withheld, or not ranked. */
  notice?: string;
}

export interface WordSearchOptions {
  model?: SearchModel;
  top?: number;
  /** The sentences on either side of the query. */
  before?: string;
  after?: string;
  /** Letters typed after a lone star. Every result starts with them, or ends with them if they are an ending. */
  narrowing?: string;
  /** The text around the query. Words that it has between the same neighbours are proposed. */
  document?: string;
  dialect?: Dialect;
  /** Words that can mean the same as a word, each with how likely it is to, from 0 to 1. */
  synonymsOf?: (word: string) => Map<string, number>;
  /** False switches the adapters off. */
  tuned?: boolean;
}

export interface SearchResult {
  text: string;
  probability: number;
}

const DEFAULT_RESULTS = 10;
export const MAX_RESULTS = 100;
/** A neighbour longer than this is seldom a sentence, and costs more time than it gives. */
const MAX_NEIGHBOUR_LENGTH = 300;
const WORDS_OF_A_SHAPE = 1500;

function gapOf(query: Query, before: string, after: string): Gap {
  const [previous, next] = [before, after].map((text) => (text.length > MAX_NEIGHBOUR_LENGTH ? "" : text));
  const [left, right] = [query.left, query.right].map((text) =>
    isShouted(query.left + query.right) ? text.toLowerCase() : text,
  );
  return { left: `${previous} ${left}`, right: `${right} ${next}`, words: 1 };
}

/** An editor does not ask again on Ctrl+Space while its list is open, so `*ectomy` must be read as a shape unasked. */
function narrowed(operator: Operator, letters: string | undefined, lexicon: WordSource): Operator {
  if (!letters || operator.kind !== "gap" || operator.words > 1) return operator;
  return isWordEnding(letters, lexicon)
    ? { kind: "shape", prefix: "", suffix: letters }
    : { kind: "shape", prefix: letters, suffix: "" };
}

async function findWords(
  filler: GapFiller,
  lexicon: WordSource,
  gap: Gap,
  operator: Exclude<Operator, { words: string[] }>,
  synonymsOf: WordSearchOptions["synonymsOf"],
): Promise<Map<string, number>> {
  switch (operator.kind) {
    case "gap":
      return filler.anyWords({ ...gap, words: operator.words });
    case "shape":
      return filler.wordOfShape(gap, admittedBy(operator, lexicon));
    case "synonym":
      return rankSynonyms(filler, gap, synonymsOf?.(operator.word) ?? new Map());
  }
}

export function admittedBy(shape: WildcardPattern, lexicon: WordSource): AdmittedWords {
  const matching = lexicon.matching(shape.prefix.toLowerCase(), shape.suffix.toLowerCase(), WORDS_OF_A_SHAPE);
  return { commonest: matching.filter((word) => PLAIN_WORD.test(word)), admits: (word) => hasShape(word, shape) };
}

/** The letters that the writer typed, as in `haem*`, outrank the dialect of the text. */
function dialectOfShape(
  shape: WildcardPattern,
  dialect: Dialect | undefined,
  found: Map<string, number>,
  lexicon: WordSource,
): Dialect | undefined {
  const keepsShape = (word: string): boolean => hasShape(lexicon.inDialect(word, dialect!), shape);
  return dialect && [...found.keys()].every(keepsShape) ? dialect : undefined;
}

type WildcardPattern = Extract<Operator, { kind: "shape" }>;

function hasShape(word: string, { prefix, suffix }: WildcardPattern): boolean {
  return word.startsWith(prefix.toLowerCase()) && word.slice(prefix.length).endsWith(suffix.toLowerCase());
}

function unranked(texts: string[], top: number, notice: string): SearchAnswer {
  return { results: texts.slice(0, top).map((text) => ({ text, probability: 1 / texts.length })), notice };
}

function results(found: Map<string, number>, top: number, recase = (text: string): string => text): SearchResult[] {
  return best(found, top).map(([text, probability]) => ({ text: recase(text), probability }));
}
