import type * as Query from "../search/query.js";
import type * as Thesaurus from "../search/thesaurus.js";
import type * as WordSearch from "../search/word-search.js";
import type { Dialect } from "../lexicon/dialects.js";
import { UserError } from "../user-error.js";
import type { SEARCH_MODELS } from "./choices.js";
import type { Services } from "./open-document.js";

/** A malformed query is refused before any model loads. An `operator` takes the place of the query's own. */
export async function answerQuery(
  { spelling, host, scheduler }: Services,
  text: string,
  options: SearchOptions,
  operator?: Query.Operator,
): Promise<SearchAnswer> {
  const [{ parseQuery }, { MAX_RESULTS, searchWords }, thesaurus] = await (modules ??= Promise.all([
    import("../search/query.js"),
    import("../search/word-search.js"),
    import("../search/thesaurus.js"),
  ]));
  const query = { ...parseQuery(text), ...(operator && { operator }) };
  if ((options.top ?? 0) > MAX_RESULTS) throw new UserError(`A search gives ${MAX_RESULTS} results at most.`);
  const { lexicon } = spelling.speller;
  const synonymsOf = (word: string): Map<string, number> => thesaurus.synonymsOf(spelling.lexiconFolder, lexicon, word);
  return scheduler.query(() =>
    host.use("search", (models) => searchWords(models, lexicon, query, { ...options, synonymsOf }), options.signal),
  );
}

/** Imported at the first query, so that spelling starts without them. */
let modules: Promise<[typeof Query, typeof WordSearch, typeof Thesaurus]> | undefined;

export interface SearchOptions {
  model?: (typeof SEARCH_MODELS)[number];
  top?: number;
  /** The sentences on either side of the query. */
  before?: string;
  after?: string;
  /** Letters with which every result starts, or ends if they are an ending such as `itis`. */
  narrowing?: string;
  /** The text around the query, whose own phrases are proposed. */
  document?: string;
  dialect?: Dialect;
  /** False switches the adapters off, for the benchmark. */
  tuned?: boolean;
  signal?: AbortSignal;
}

export type SearchAnswer = WordSearch.SearchAnswer;
export type SearchResult = WordSearch.SearchResult;
