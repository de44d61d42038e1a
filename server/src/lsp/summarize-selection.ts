import {
  erasureQuestion,
  escapeAs,
  labelledQuotation,
  type Quotation,
  type Span,
  SUMMARY_CAUTION,
  type SummaryResult,
  summaryWithWarnings,
  UserError,
  warningsIn,
} from "../assistant.js";
import { type Documents, languageOf } from "./documents.js";
import { toSpan } from "./positions.js";
import { type RequestHandles, withProgress } from "./progress.js";
import { NOTHING_TO_SUMMARIZE, type Selection, type SummaryWarnings, WARNINGS_NOTIFICATION } from "./protocol.js";
import type { Choice, SelectionResults } from "./selection-results.js";
import { SelectionTrail } from "./selection-trail.js";
import type { Session } from "./session.js";
import type { TrackedDocument } from "./tracked-document.js";

/** With an `id`, the warnings are sent ahead. With `present`, the server shows the result and offers to put it in. */
export async function summarizeSelection(
  { documents, editor, models }: Session,
  results: SelectionResults,
  { uri, range, id, present }: Selection & { id?: SummaryWarnings["id"]; present?: boolean },
  request: RequestHandles,
): Promise<SummaryResult> {
  // Taken before anything is awaited, while the request's positions still hold.
  const document = documents.require(uri);
  const text = document.text.getText();
  const span = toSpan(document.text, range);
  if (!text.slice(span.start, span.end).trim()) throw new UserError(NOTHING_TO_SUMMARIZE);
  const source = present ? follow(documents, document, span) : undefined;

  const onWarnings = (warnings: Quotation[]): void => {
    if (id === undefined) return;
    void editor.connection.sendNotification(WARNINGS_NOTIFICATION, { id, warnings } satisfies SummaryWarnings);
  };
  try {
    const { open, settings } = await document.view(text);
    const { summaryMode: mode, summaryRerank: rerank, summaryCorrect: correct } = settings;
    const result = await withProgress(editor, "Summarizing", request, (signal, onProgress) =>
      open.summarize(span, { mode, rerank, correct, signal, onProgress, onWarnings }),
    );
    models.offerJudge();
    if (source)
      void results.present(source.document, describe(result), choicesFor(result, source)).then(source.dispose);
    return result;
  } catch (error) {
    source?.dispose();
    throw error;
  }
}

interface Source {
  trail: SelectionTrail<TrackedDocument["text"]>;
  /** The document that was summarized or, once that is closed, the one that has taken its place. */
  document(): TrackedDocument;
  dispose(): void;
}

function follow(documents: Documents, first: TrackedDocument, span: Span): Source {
  const trail = new SelectionTrail(first.text, span);
  const known = [first];
  const listeners = [
    documents.onEdited(({ text, changes }) => trail.edited(text, changes)),
    documents.onChanged((document) => trail.adopt(document.text) && known.push(document)),
  ];
  return {
    trail,
    document: () => known.find((document) => documents.get(document.text.uri) === document) ?? first,
    dispose: () => listeners.forEach((listener) => listener.dispose()),
  };
}

/** An editor may cut a long message short, so the warnings come first. */
function describe({ summary, leftOut, notice, corrections }: SummaryResult): (string | undefined)[] {
  const warnings = warningsIn(leftOut);
  const corrected = corrections.map(({ from, to }) => `${from} → ${to}`).join(", ");
  return [
    ...warnings.map(labelledQuotation),
    warnings.length > 0 ? `Summary: ${summary}` : summary,
    ...leftOut.filter((quotation) => !warnings.includes(quotation)).map(labelledQuotation),
    notice,
    corrected && `(Read with these corrections: ${corrected}.)`,
    SUMMARY_CAUTION,
  ];
}

function choicesFor({ summary, leftOut }: SummaryResult, { trail }: Source): Choice[] {
  const warnings = warningsIn(leftOut);
  const choice = (label: string, how: "insertion" | "replacement", kept: Quotation[]): Choice => ({
    label,
    title: `${label}${kept.length > 0 ? ", with the warnings" : ""}: ${summary}`,
    editIn: (text, document) =>
      trail.in(document.text)[how](text, escapeAs(languageOf(document.text), summaryWithWarnings(summary, kept))),
  });
  // As a code action, which can ask nothing, this keeps the warnings.
  const replace = choice("Replace selection", "replacement", warnings);
  if (warnings.length > 0) {
    replace.question = {
      message: [erasureQuestion(warnings), ...warnings.map(labelledQuotation)].join(" "),
      choices: [{ ...replace, label: "Replace, with the warnings" }, choice("Replace selection", "replacement", [])],
    };
  }
  return [choice("Insert below", "insertion", warnings), replace];
}
