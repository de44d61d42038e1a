import {
  type CancellationToken,
  type Connection,
  createConnection,
  DidChangeConfigurationNotification,
  DidChangeWorkspaceFoldersNotification,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { Assistant } from "../assistant.js";
import { definition, references } from "./abbreviations.js";
import { CODE_ACTION_KINDS, codeActions } from "./code-actions.js";
import { executeCommand } from "./commands.js";
import { NO_WILDCARD, WildcardCompletion } from "./completion.js";
import { Configuration } from "./configuration.js";
import { pullsDiagnostics, serveDiagnostics } from "./diagnostics.js";
import { Documents } from "./documents.js";
import { Editor } from "./editor.js";
import { hover } from "./hover.js";
import { ModelSetup } from "./model-setup.js";
import { cancelled, signalOf } from "./progress.js";
import { COMMANDS } from "./protocol.js";
import { SelectionResults } from "./selection-results.js";
import type { Session } from "./session.js";
import { watchFiles } from "./watch-files.js";
import { WorkspaceFolders } from "./workspace-folders.js";

/** Speaks LSP on stdin and stdout, and ends the process when the editor is done. `root` holds dist/ and models/. */
export function startServer({ root, version }: { root: string; version: string }): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => {
    const session = createSession(connection, params, root);
    followWorkspace(session, params);
    serveFeatures(session);
    return { capabilities: capabilitiesFor(session.editor), serverInfo: { name: "ossicle", version } };
  });
  connection.listen();
}

function createSession(connection: Connection, params: InitializeParams, root: string): Session {
  const editor = new Editor(connection, params);
  const assistant = new Assistant({
    root,
    onStatusChange: () => models.publishStatus(),
    onWordListError: (error) => editor.reportFailure(error),
  });
  const folders = new WorkspaceFolders(params);
  const configuration: Configuration = new Configuration(editor, assistant, folders, () => documents.recheck());
  const documents = new Documents(editor, assistant, configuration);
  const models: ModelSetup = new ModelSetup(editor, assistant, () => documents.recheck());

  // Spelling survives anything that a model does, a promise that it leaves rejected included.
  process.on("unhandledRejection", (error) => editor.logFault(error));
  process.on("exit", () => assistant.dispose());
  connection.onShutdown(() => assistant.dispose());
  return { editor, assistant, configuration, folders, documents, models };
}

function followWorkspace(session: Session, { initializationOptions }: InitializeParams): void {
  const { editor, configuration, documents, folders, models } = session;
  const { connection, capabilities } = editor;
  const reconfigure = (sent: unknown): void => {
    configuration.reload(sent);
    documents.reconfigure();
    void configuration.settingsFor().then(() => models.publishStatus());
  };

  connection.onInitialized(() => {
    reconfigure(initializationOptions);
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type);
    }
  });
  connection.onDidChangeConfiguration(({ settings }) => reconfigure(settings));
  connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
    folders.change(event);
    documents.reconfigure();
  });
  // The command line may have installed or removed models since the last document was opened.
  documents.onConfigured(() => models.publishStatus());
  watchFiles(session);
}

function serveFeatures(session: Session): void {
  const { editor, documents } = session;
  const { connection } = editor;
  const results = new SelectionResults(editor, documents);
  const completion = new WildcardCompletion(session);

  /** These requests come with every keystroke, so a failure is said once, and not as an error for each. */
  const orElse = <Result>(fallback: Result, answer: Promise<Result>, token?: CancellationToken): Promise<Result> =>
    answer.catch((error) => {
      if (token?.isCancellationRequested) throw cancelled();
      editor.reportFailure(error);
      return fallback;
    });

  serveDiagnostics(session);
  connection.onCodeAction((params, token) => orElse([], codeActions(session, results, params, signalOf(token)), token));
  connection.onHover((params) => orElse(null, hover(session, params)));
  connection.onDefinition((params, token) => orElse([], definition(session, params, signalOf(token)), token));
  connection.onReferences((params, token) => orElse([], references(session, params, signalOf(token)), token));
  connection.onCompletion((params, token) => orElse(NO_WILDCARD, completion.complete(params, token)));
  connection.onExecuteCommand((params, token, progress) =>
    executeCommand(session, results, params, { token, progress }),
  );
}

function capabilitiesFor(editor: Editor): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    diagnosticProvider: pullsDiagnostics(editor)
      ? { identifier: "ossicle", interFileDependencies: false, workspaceDiagnostics: false }
      : undefined,
    codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    completionProvider: { triggerCharacters: ["*"] },
    executeCommandProvider: { commands: Object.values(COMMANDS), workDoneProgress: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}
