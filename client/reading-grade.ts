import { Disposable, languages, window, workspace } from "vscode";
import { COMMANDS } from "../server/src/lsp/protocol.js";
import { DOCUMENT_SELECTOR } from "./document-selector.js";
import type { Server } from "./server.js";

/** Tells of the active document's reading grade, which it has only while `plain/reading-grade` is on. */
export function followReadingGrade(server: Server, show: (grade: number | undefined) => void): Disposable {
  let timer: NodeJS.Timeout | undefined;

  async function ask(): Promise<number | undefined> {
    const editor = window.activeTextEditor;
    if (!editor || !languages.match(DOCUMENT_SELECTOR, editor.document)) return undefined;
    const { uri } = server.selection(editor.document, editor.selection);
    return (await server.execute<number | null>(COMMANDS.readingGrade, { uri })) ?? undefined;
  }

  function refresh(): void {
    clearTimeout(timer);
    const own = (timer = setTimeout(async () => {
      // The squiggles say why a document cannot be read.
      const grade = await ask().catch(() => undefined);
      if (own === timer) show(grade);
    }, PAUSE_MS));
  }

  return Disposable.from(
    window.onDidChangeActiveTextEditor(refresh),
    workspace.onDidChangeTextDocument(({ document }) => document === window.activeTextEditor?.document && refresh()),
    workspace.onDidChangeConfiguration(refresh),
    // A configuration file may have switched the rule on.
    languages.onDidChangeDiagnostics(refresh),
    server.onStatus(refresh),
    { dispose: () => clearTimeout(timer) },
  );
}

const PAUSE_MS = 500;
