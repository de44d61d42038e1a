import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Bench } from "./bench.js";

/** Plays an editor that pulls its diagnostics, so that no pause for further keys is part of a time. */
export async function withEditor<Result>(
  { root, folder, threads }: Bench,
  settings: object,
  work: (open: (text: string, name: string) => OpenText) => Promise<Result>,
): Promise<Result> {
  const server = spawn(process.execPath, [join(root, "dist/server.js"), "--stdio"], {
    env: { ...process.env, OSSICLE_HOME: folder },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  connection.onRequest("workspace/diagnostic/refresh", () => null);
  connection.listen();
  try {
    await connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: null,
      capabilities: { textDocument: { diagnostic: {} }, workspace: { diagnostics: { refreshSupport: true } } },
      initializationOptions: { ossicle: { device: "cpu", threads, ...settings } },
    });
    await connection.sendNotification("initialized", {});
    return await work((text, name) => new OpenText(connection, pathToFileURL(join(folder, name)).href, text));
  } finally {
    connection.dispose();
    server.stdin.end();
    await exited;
  }
}

export class OpenText {
  private readonly model: TextDocument;

  constructor(
    private readonly connection: ReturnType<typeof createMessageConnection>,
    private readonly uri: string,
    text: string,
  ) {
    this.model = TextDocument.create(uri, "markdown", 1, text);
    const textDocument = { uri, languageId: "markdown", version: 1, text };
    void connection.sendNotification("textDocument/didOpen", { textDocument });
  }

  replace(start: number, end: number, text: string): void {
    const contentChanges = [{ range: { start: this.model.positionAt(start), end: this.model.positionAt(end) }, text }];
    const textDocument = { uri: this.uri, version: this.model.version + 1 };
    TextDocument.update(this.model, contentChanges, textDocument.version);
    void this.connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
  }

  /** Resolves to the milliseconds from a key to the findings, of which there must be some. */
  async keystroke(offset: number): Promise<number> {
    const started = performance.now();
    this.replace(offset, offset, " ");
    if ((await this.findings()).length === 0) throw new Error("A keystroke was answered with no finding.");
    return performance.now() - started;
  }

  async findings(): Promise<unknown[]> {
    return (await this.request<{ items: unknown[] }>("diagnostic", {})).items;
  }

  fixAll(): Promise<unknown> {
    const start = { line: 0, character: 0 };
    return this.request("codeAction", {
      range: { start, end: start },
      context: { diagnostics: [], only: ["source.fixAll"] },
    });
  }

  /** Rewrites the text as `sentence` and a star, and resolves to the words that are offered. */
  async star(sentence: string): Promise<unknown[]> {
    this.replace(0, this.model.getText().length, `${sentence} *`);
    const position = this.model.positionAt(Infinity);
    return (await this.request<{ items: unknown[] }>("completion", { position, context: { triggerKind: 2 } })).items;
  }

  private request<Answer>(method: string, params: object): Promise<Answer> {
    return this.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: this.uri }, ...params });
  }
}
