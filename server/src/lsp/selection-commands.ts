import { type Span, type SummaryResult, UserError } from "../assistant.js";
import { toSpan } from "./positions.js";
import { type RequestHandles, withProgress } from "./progress.js";
import { isSearchOperator, type SearchForm, type SearchResult, type Selection } from "./protocol.js";
import { RememberedSelection } from "./remembered-selection.js";
import type { SelectionResults } from "./selection-results.js";
import type { Session } from "./session.js";
import type { TrackedDocument } from "./tracked-document.js";

/** With `present`, the server also shows the result and offers to put it in. */
type SelectionArguments = Selection & { present?: boolean };

export async function summarizeSelection(
  session: Session,
  results: SelectionResults,
  { present, ...where }: SelectionArguments,
  request: RequestHandles,
): Promise<SummaryResult> {
  const { document, text, span, selection } = take(session, where, "Select the text to summarize first.");
  const { open, settings } = await document.view(text);
  const { summaryMode: mode, summaryRerank: rerank, summaryCorrect: correct } = settings;
  const result = await withProgress(session.editor, "Summarizing", request, (signal, onProgress) =>
    open.summarize(span, { mode, rerank, correct, signal, onProgress }),
  );
  if (present) results.presentSummary(document, selection, result);
  return result;
}

export async function searchSelection(
  session: Session,
  results: SelectionResults,
  { present, form, ...where }: SelectionArguments & { form?: SearchForm },
  signal: AbortSignal,
): Promise<{ results: SearchResult[] }> {
  const { document, text, selection } = take(session, where, "Select the words to search with first.");
  const { open, settings } = await document.view(text);
  const selected = text.slice(selection.span.start, selection.span.end);
  const operator = form && !isSearchOperator(selected) ? OPERATORS[form](selected) : undefined;
  const words = await open.searchSelection(selection.span, { operator, top: settings.searchResults, signal });
  if (present) results.presentWords(document, selection, words);
  return { results: words };
}

/** Takes the selection before anything is awaited, while the request's positions still hold. */
function take(
  { documents }: Session,
  { uri, range }: Selection,
  whenEmpty: string,
): { document: TrackedDocument; text: string; span: Span; selection: RememberedSelection } {
  const document = documents.require(uri);
  const text = document.text.getText();
  const span = toSpan(document.text, range);
  if (!text.slice(span.start, span.end).trim()) throw new UserError(whenEmpty);
  return { document, text, span, selection: new RememberedSelection(text, span, document.text.languageId) };
}

/** Writers set alternatives apart as `of/with` or `of, with` as often as by spaces. */
const OPERATORS: Record<SearchForm, (words: string) => string> = {
  choice: (words) => `[${words.replace(/[\s,/|]+/g, " ").trim()}]`,
  synonym: (word) => `#${word}`,
  order: (words) => `{${words.replace(/\s+/g, " ")}}`,
};
