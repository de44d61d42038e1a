import {
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
  MessageType,
  ShowMessageNotification,
  ShowMessageRequest,
} from "vscode-languageserver";
import { UserError } from "../assistant.js";
import { type ExtensionOptions, withoutLinks } from "./protocol.js";

/** The program at the other end of the connection: what it can do, and the ways of telling its user something. */
export class Editor {
  readonly capabilities: ClientCapabilities;
  /** Present when the client is our own extension. */
  readonly extension: ExtensionOptions | undefined;
  private readonly said = new Set<string>();

  constructor(
    readonly connection: Connection,
    params: InitializeParams,
  ) {
    this.capabilities = params.capabilities;
    this.extension = params.initializationOptions?.extension;
  }

  say(message: string, type: MessageType = MessageType.Info): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message: signed(message) });
  }

  /** For trouble that every keystroke would run into again. */
  warnOnce(message: string): void {
    if (this.said.has(message)) return;
    this.said.add(message);
    this.say(message, MessageType.Warning);
  }

  /** Reports the failure of work that the user did not ask for. */
  reportFailure(error: unknown): void {
    if (error instanceof UserError) return this.warnOnce(error.message);
    this.logFault(error);
    this.warnOnce("Something failed unexpectedly. The log says where.");
  }

  /** Logs where a fault happened, without its message, which may quote the document. */
  logFault(error: unknown): void {
    const { name, stack = "" } = error instanceof Error ? error : new Error();
    const frames = stack.split("\n").filter((line) => /^\s+at .+:\d+:\d+\)?$/.test(line));
    this.connection.console.error([name, ...frames].join("\n"));
  }

  /** Resolves to the choice that was made, if any. An editor that cannot ask still shows the message. */
  async ask<Choice extends string>(message: string, choices: Choice[]): Promise<Choice | undefined> {
    try {
      const answer = await this.connection.sendRequest(ShowMessageRequest.type, {
        type: MessageType.Info,
        message: signed(message),
        actions: choices.map((title) => ({ title })),
      });
      return choices.find((choice) => choice === answer?.title);
    } catch {
      this.say(message);
      return undefined;
    }
  }
}

function signed(message: string): string {
  return `Ossicle: ${withoutLinks(message)}`;
}
