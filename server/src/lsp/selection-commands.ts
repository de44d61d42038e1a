import { UserError } from "../assistant.js";
import { toSpan } from "./positions.js";
import type { SearchAnswer, SearchForm, Selection } from "./protocol.js";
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
): Promise<SearchAnswer> {
  const { document, text, selection } = take(session, where);
  const { open, settings } = await document.view(text);
  const answer = await open.searchSelection(selection.span, { form, top: settings.searchResults, signal });
  if (present) results.presentWords(document, selection, answer);
  return answer;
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
