import {
  type CancellationToken,
  commands,
  EventEmitter,
  type Disposable,
  type ExtensionContext,
  type LogOutputChannel,
  type Range,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import {
  CancellationToken as ProtocolToken,
  ExecuteCommandRequest,
  LanguageClient,
  LSPErrorCodes,
  ResponseError,
  RevealOutputChannelOn,
  type StaticFeature,
  TransportKind,
  WorkDoneProgressCancelNotification,
} from "vscode-languageclient/node";
import {
  COMPLETION_READY_NOTIFICATION,
  type CompletionReady,
  type ExtensionOptions,
  type ModelsMissing,
  type Selection,
  type Status,
  STATUS_NOTIFICATION,
  type SummaryWarnings,
  WARNINGS_NOTIFICATION,
  withoutLinks,
} from "../server/src/lsp/protocol.js";
import { CompletionTriggers } from "./completion-triggers.js";
import { DOCUMENT_SELECTOR } from "./document-selector.js";
import { ProgressNotifications } from "./progress-notifications.js";
import { answerWithScopedSettings } from "./scoped-settings.js";

/** The language server's process, and the way to its commands. */
export class Server {
  readonly output: LogOutputChannel = window.createOutputChannel("Ossicle", { log: true });
  private readonly statusChanged = new EventEmitter<Status>();
  readonly onStatus = this.statusChanged.event;
  private readonly client: LanguageClient;

  constructor(context: ExtensionContext) {
    const triggers = new CompletionTriggers();
    const progress = new ProgressNotifications(
      (token) => void this.client.sendNotification(WorkDoneProgressCancelNotification.type, { token }),
    );
    // By default a server starts in the workspace, where pip and Python would find the workspace's own files.
    const options = { cwd: context.extensionPath };
    const run = { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.stdio, options };
    const debug = { ...run, options: { ...options, execArgv: ["--enable-source-maps", `--inspect=${DEBUG_PORT}`] } };
    const extension = (): ExtensionOptions => ({
      trusted: workspace.isTrusted,
      offered: context.globalState.get(OFFERED_KEY, []),
    });

    this.client = new LanguageClient(
      "ossicle",
      "Ossicle",
      { run, debug },
      {
        documentSelector: DOCUMENT_SELECTOR,
        initializationOptions: () => ({ extension: extension() }),
        outputChannel: this.output,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          provideCompletionItem: triggers.provideCompletionItem,
          handleWorkDoneProgress: progress.handleWorkDoneProgress,
          workspace: { configuration: answerWithScopedSettings },
        },
      },
    );
    this.client.registerFeature(PUSHED_DIAGNOSTICS);
    context.subscriptions.push(
      triggers,
      this.output,
      this.client.onDidChangeState(() => progress.closeAll()),
      this.client.onNotification(COMPLETION_READY_NOTIFICATION, ({ uri, position, asked }: CompletionReady) =>
        triggers.askAgain(uri, this.client.protocol2CodeConverter.asPosition(position), asked),
      ),
      this.client.onNotification(STATUS_NOTIFICATION, (status: Status) => {
        this.statusChanged.fire(status);
        void context.globalState.update(OFFERED_KEY, status.offered);
      }),
    );
  }

  start(): Promise<void> {
    return this.client.start();
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  execute<Result>(
    command: string,
    argument: object = {},
    token: CancellationToken = ProtocolToken.None,
  ): Promise<Result> {
    return this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] }, token);
  }

  onWarnings(listener: (warnings: SummaryWarnings) => void): Disposable {
    return this.client.onNotification(WARNINGS_NOTIFICATION, listener);
  }

  selection(document: TextDocument, range: Range): Selection {
    const converter = this.client.code2ProtocolConverter;
    return { uri: converter.asUri(document.uri), range: converter.asRange(range) };
  }

  /** One message for a command that failed, and none for one that was cancelled. */
  showFailure(error: unknown): undefined {
    if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled) return;
    const missing = modelsMissingIn(error);
    if (!missing) {
      void window.showWarningMessage(`Ossicle: ${withoutLinks((error as Error).message)}`);
    } else if (!missing.offering) {
      void window
        .showWarningMessage(`Ossicle: The ${missing.missingModels} models are missing or damaged.`, "Install Models")
        .then((choice) => choice && commands.executeCommand("ossicle.setUpModels"));
    }
  }
}

export function modelsMissingIn(error: unknown): ModelsMissing | undefined {
  return error instanceof ResponseError && error.data?.missingModels ? error.data : undefined;
}

/** This client pulls diagnostics only for documents in tabs, which would leave out the commit box and notebook cells. */
const PUSHED_DIAGNOSTICS: StaticFeature = {
  fillClientCapabilities: (capabilities) => delete capabilities.textDocument?.diagnostic,
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

const OFFERED_KEY = "offeredDownloads";
/** .vscode/launch.json attaches to it. */
const DEBUG_PORT = 6009;
