import { setTimeout as sleep } from "node:timers/promises";
import { type Diagnostic, DiagnosticSeverity, DocumentDiagnosticReportKind } from "vscode-languageserver";
import type { BriefFinding, Urgency } from "../assistant.js";
import { runContextPass } from "./context-pass.js";
import type { Editor } from "./editor.js";
import { toRange } from "./positions.js";
import type { Session } from "./session.js";
import type { TrackedDocument } from "./tracked-document.js";

/** Squiggles: pulled where the editor can, else pushed after a pause in the typing, and never both. */
export function serveDiagnostics(session: Session): void {
  const { editor, documents } = session;
  const { connection } = editor;
  const isPulled = pullsDiagnostics(editor);
  const editedVersions = new WeakMap<TrackedDocument, number>();
  const canRefresh = Boolean(editor.capabilities.workspace?.diagnostics?.refreshSupport);
  /** The documents in which the writer has not paused since the last key, each with what was pulled meanwhile. */
  const typedIn = new WeakMap<TrackedDocument, { shown?: BriefFinding[] }>();
  let isRefreshDue = false;

  /** An editor that pulls does so by itself after an edit, and must be told of any other change. */
  function requestPull(): void {
    if (isRefreshDue || !canRefresh) return;
    isRefreshDue = true;
    setImmediate(() => {
      isRefreshDue = false;
      connection.languages.diagnostics.refresh().catch(() => undefined);
    });
  }

  /** The squiggles come first. The cautions that are left follow, and then the second pass. */
  async function follow(document: TrackedDocument, signal: AbortSignal): Promise<void> {
    const previousVersion = editedVersions.get(document);
    const { uri, version } = document.text;
    editedVersions.set(document, version);
    const isKeystroke = previousVersion !== undefined && previousVersion !== version;
    if (isKeystroke && canRefresh) typedIn.set(document, {});
    if (previousVersion !== version) (await document.view()).open.focus();
    if (isKeystroke) await sleep(TYPING_PAUSE_MS, undefined, { signal });

    let shown = typedIn.get(document)?.shown;
    typedIn.delete(document);
    const show = async (urgency: Urgency, newAdvice?: number): Promise<boolean> => {
      const { findings, isComplete } = await briefFindings(editor, document, { urgency, signal, newAdvice });
      signal.throwIfAborted();
      if (shown && lookAlike(findings, shown)) return isComplete;
      if (!isPulled) {
        const diagnostics = findings.map((finding) => toDiagnostic(document, finding));
        await connection.sendDiagnostics({ uri, version, diagnostics });
      } else if (shown || previousVersion === version) {
        requestPull();
      }
      shown = findings;
      return isComplete;
    };

    if (!(await show(isKeystroke ? "keystroke" : "background"))) await show("background", Infinity);
    if (await runContextPass(session, document, signal)) await show("background");
  }

  /** Between keys it works out no advice: `follow` does at the next pause, and says if a message has changed. */
  async function pulled(document: TrackedDocument): Promise<Diagnostic[]> {
    for (;;) {
      const signal = document.outdated;
      if (signal.aborted) return [];
      const typing = typedIn.get(document);
      const { findings } = await briefFindings(editor, document, {
        urgency: "keystroke",
        signal,
        newAdvice: typing && 0,
      });
      if (signal.aborted || typing !== typedIn.get(document)) continue;
      if (typing) typing.shown = findings;
      return findings.map((finding) => toDiagnostic(document, finding));
    }
  }

  documents.onChanged((document) => {
    const { outdated } = document;
    follow(document, outdated).catch((error) => {
      if (!outdated.aborted) editor.reportFailure(error);
    });
  });

  if (isPulled) {
    connection.languages.diagnostics.on(async ({ textDocument }) => {
      const document = documents.get(textDocument.uri);
      return { kind: DocumentDiagnosticReportKind.Full, items: document ? await pulled(document) : [] };
    });
  } else {
    documents.onClosed((uri) => void connection.sendDiagnostics({ uri, diagnostics: [] }));
  }
}

export function pullsDiagnostics({ capabilities }: Editor): boolean {
  return Boolean(capabilities.textDocument?.diagnostic);
}

export function toDiagnostic({ text }: TrackedDocument, finding: BriefFinding): Diagnostic {
  return {
    range: toRange(text, finding),
    severity: SEVERITIES[finding.severity],
    source: "ossicle",
    code: finding.kind,
    message: finding.message,
    relatedInformation: finding.related?.map((place) => ({
      location: { uri: text.uri, range: toRange(text, place) },
      message: place.message,
    })),
  };
}

/** A check that fails clears the squiggles, and says why once. */
async function briefFindings(
  editor: Editor,
  document: TrackedDocument,
  work: { urgency: Urgency; signal: AbortSignal; newAdvice?: number },
): Promise<{ findings: BriefFinding[]; isComplete: boolean }> {
  try {
    return await (await document.view()).open.checkBriefly(work);
  } catch (error) {
    if (!work.signal.aborted) editor.reportFailure(error);
    return { findings: [], isComplete: true };
  }
}

/** A deep comparison of a foreign text's findings would hold up a keystroke elsewhere. */
function lookAlike(findings: BriefFinding[], others: BriefFinding[]): boolean {
  return (
    findings.length === others.length &&
    findings.every(({ start, end, message }, index) => {
      const other = others[index];
      return start === other.start && end === other.end && message === other.message;
    })
  );
}

/** Longer than the gap between a quick typist's keys, so that a half-typed word is seldom underlined. */
const TYPING_PAUSE_MS = 200;

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};
