import { setTimeout as sleep } from "node:timers/promises";
import { type Diagnostic, DiagnosticSeverity, DocumentDiagnosticReportKind } from "vscode-languageserver";
import type { Finding } from "../assistant.js";
import { runContextPass } from "./context-pass.js";
import type { Editor } from "./editor.js";
import { toRange } from "./positions.js";
import type { Session } from "./session.js";
import type { Settings } from "./settings.js";
import type { TrackedDocument } from "./tracked-document.js";

/** Squiggles: pulled where the editor can, else pushed after a pause in the typing, and never both. */
export function serveDiagnostics(session: Session): void {
  const { editor, documents } = session;
  const { connection } = editor;
  const isPulled = pullsDiagnostics(editor);
  const editedVersions = new WeakMap<TrackedDocument, number>();
  let isRefreshDue = false;

  /** An editor that pulls does so by itself after an edit, and must be told of any other change. */
  function requestPull(): void {
    if (isRefreshDue || !editor.capabilities.workspace?.diagnostics?.refreshSupport) return;
    isRefreshDue = true;
    setImmediate(() => {
      isRefreshDue = false;
      connection.languages.diagnostics.refresh().catch(() => undefined);
    });
  }

  async function announce(document: TrackedDocument, signal: AbortSignal): Promise<void> {
    if (isPulled) return requestPull();
    const diagnostics = await diagnosticsOf(editor, document);
    const { uri, version } = document.text;
    if (!signal.aborted) await connection.sendDiagnostics({ uri, version, diagnostics });
  }

  async function follow(document: TrackedDocument, signal: AbortSignal): Promise<void> {
    const previousVersion = editedVersions.get(document);
    const { version } = document.text;
    editedVersions.set(document, version);
    if (previousVersion !== undefined && previousVersion !== version) {
      await sleep(TYPING_PAUSE_MS, undefined, { signal });
    }
    if (!isPulled || previousVersion === version) await announce(document, signal);

    if (await document.learnCautions(await document.findings(), signal)) await announce(document, signal);
    if (await runContextPass(session, document, signal)) await announce(document, signal);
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
      return { kind: DocumentDiagnosticReportKind.Full, items: document ? await diagnosticsOf(editor, document) : [] };
    });
  } else {
    documents.onClosed((uri) => void connection.sendDiagnostics({ uri, diagnostics: [] }));
  }
}

export function pullsDiagnostics({ capabilities }: Editor): boolean {
  return Boolean(capabilities.textDocument?.diagnostic);
}

export function toDiagnostic(document: TrackedDocument, finding: Finding, settings: Settings): Diagnostic {
  return {
    range: toRange(document.text, finding),
    severity: SEVERITIES[settings.severity],
    source: "ossicle",
    code: finding.kind,
    message: describe(document, finding, settings),
  };
}

async function diagnosticsOf(editor: Editor, document: TrackedDocument): Promise<Diagnostic[]> {
  try {
    const { settings } = await document.view();
    return (await document.findings()).map((finding) => toDiagnostic(document, finding, settings));
  } catch (error) {
    editor.reportFailure(error);
    return [];
  }
}

function describe(document: TrackedDocument, finding: Finding, { dialect }: Settings): string {
  switch (finding.kind) {
    case "spelling":
      return `Unknown word "${finding.word}". ${document.cautionFor(finding) ?? ""}`.trim();
    case "dialect":
      return `"${finding.word}" is not the ${dialect === "en-GB" ? "British" : "US"} spelling.`;
    case "context":
      return `"${finding.word}" is a word, but may be the wrong one in this sentence.`;
  }
}

/** Longer than the gap between a quick typist's keys, so that a half-typed word is seldom underlined. */
const TYPING_PAUSE_MS = 200;

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};
