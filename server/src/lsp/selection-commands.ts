import { UserError } from "../assistant.js";
import { toSpan } from "./positions.js";
import { isSearchOperator, type SearchForm, type SearchResult, type Selection } from "./protocol.js";
import { RememberedSelection } from "./remembered-selection.js";
import type { SelectionResults } from "./selection-results.js";
import type { Session } from "./session.js";
import type { TrackedDocument } from "./tracked-document.js";

/** With `present`, the server also shows the result and offers to put it in. */
type SelectionArguments = Selection & { present?: boolean };

export async function searchSelection(
  session: Session,
  results: SelectionResults,
  { present, form, ...where }: SelectionArguments & { form?: SearchForm },
  signal: AbortSignal,
): Promise<{ results: SearchResult[] }> {
  const { document, text, selection } = take(session, where);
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
): { document: TrackedDocument; text: string; selection: RememberedSelection } {
  const document = documents.require(uri);
  const text = document.text.getText();
  const span = toSpan(document.text, range);
  if (!text.slice(span.start, span.end).trim()) throw new UserError("Select the words to search with first.");
  return { document, text, selection: new RememberedSelection(text, span) };
}

/** Writers set alternatives apart as `of/with` or `of, with` as often as by spaces. */
const OPERATORS: Record<SearchForm, (words: string) => string> = {
  choice: (words) => `[${words.replace(/[\s,/|]+/g, " ").trim()}]`,
  synonym: (word) => `#${word}`,
  order: (words) => `{${words.replace(/\s+/g, " ")}}`,
};
