import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { TINY_MANIFEST } from "../fixtures/tiny-store.js";

export const ROOT = join(import.meta.dirname, "..", "..");

/**
 * Starts the built server, and plays its editor until the test ends. By default that editor declares no capability,
 * sends no settings, and has one empty workspace folder and no models.
 */
export async function startEditor(options = {}) {
  const editor = new TestEditor(options);
  onTestFinished(() => editor.stop());
  await editor.initialize();
  return editor;
}

/** Polls until the value is as expected, since the server works behind the requests. */
export function eventually(value) {
  return expect.poll(value, { timeout: 40_000, interval: 20 });
}

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ossicle-protocol-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

class TestEditor {
  folder = temporaryFolder();
  home = temporaryFolder();
  /** Every notification and request that the server has sent. */
  received = [];
  /** Answers a question, with the title of a button or with nothing. */
  answer = () => undefined;
  documents = new Map();

  constructor(options) {
    const { program = [join(ROOT, "dist", "server.js")], environment, nodeOptions = [] } = (this.options = options);
    this.settings = options.settings;
    this.environment = {
      ...process.env,
      OSSICLE_HOME: this.home,
      OSSICLE_MODELS: join(this.home, "models"),
      OSSICLE_MANIFEST: TINY_MANIFEST,
      ...environment,
    };
    this.process = spawn(process.execPath, [...nodeOptions, ...program, "--stdio"], {
      env: this.environment,
      stdio: ["pipe", "pipe", "inherit"],
    });
    const { stdout, stdin } = this.process;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.process.on("exit", () => this.connection.dispose());
    this.connection.onNotification((method, params) => void this.received.push({ method, params }));
    this.connection.onUnhandledProgress((params) => this.received.push({ method: "$/progress", params }));
    this.connection.onRequest((method, params) => {
      this.received.push({ method, params });
      return this.respond(method, params);
    });
    this.connection.listen();
  }

  async initialize() {
    const { capabilities = {}, initializationOptions, roots = [""] } = this.options;
    for (const root of roots) mkdirSync(join(this.folder, root), { recursive: true });
    const workspaceFolders = roots.map((name) => ({ name, uri: this.uri(name) }));
    const params = { processId: process.pid, rootUri: null, capabilities, initializationOptions, workspaceFolders };
    this.capabilities = (await this.request("initialize", params)).capabilities;
    await this.notify("initialized", {});
  }

  async respond(method, params) {
    switch (method) {
      case "workspace/configuration":
        return params.items.map(({ section, scopeUri }) => this.settings?.(scopeUri)?.[section] ?? null);
      case "window/showMessageRequest": {
        const title = await this.answer(params);
        return title ? { title } : null;
      }
      case "workspace/applyEdit":
        return { applied: this.apply(params.edit) };
      default:
        return null;
    }
  }

  uri(name) {
    return name.includes(":") ? name : URI.file(join(this.folder, name)).toString();
  }

  request(method, params, ...token) {
    return this.connection.sendRequest(method, params, ...token);
  }

  notify(method, params) {
    return this.connection.sendNotification(method, params);
  }

  execute(command, argument, ...token) {
    return this.request("workspace/executeCommand", { command, arguments: [argument] }, ...token);
  }

  all(method) {
    return this.received.filter((message) => message.method === method).map(({ params }) => params);
  }

  /** What the writer has been told or asked. */
  get messages() {
    return this.received
      .filter(({ method }) => method.startsWith("window/showMessage"))
      .map(({ params }) => params.message);
  }

  open(text, name = "note.md", languageId = "markdown") {
    const document = new TestDocument(this, TextDocument.create(this.uri(name), languageId, 1, text));
    this.documents.set(document.uri, document);
    void this.notify("textDocument/didOpen", { textDocument: { uri: document.uri, languageId, version: 1, text } });
    return document;
  }

  apply({ changes = {}, documentChanges = [] }) {
    if (documentChanges.some(({ textDocument: { uri, version } }) => this.documents.get(uri).model.version !== version))
      return false;
    const all = [
      ...Object.entries(changes),
      ...documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits]),
    ];
    for (const [uri, edits] of all) {
      const document = this.documents.get(uri);
      document.replace(0, document.text.length, TextDocument.applyEdits(document.model, edits));
    }
    return true;
  }

  /**
   * The ids of the inference processes that the server has started. A fork that is still the server's twin is left
   * out: the server waits for it to load its program, so a test that stopped it would stop the server too.
   */
  children() {
    const listed = execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
    const rows = [...listed.matchAll(/(\d+) +(\d+) (.*)/g)].map(([, id, parent, command]) => {
      return { id: Number(id), parent: Number(parent), command };
    });
    const server = rows.find(({ id }) => id === this.process.pid);
    return rows.filter((row) => row.parent === server?.id && row.command !== server.command).map(({ id }) => id);
  }

  async stop() {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    await this.connection.sendRequest("shutdown");
    void this.connection.sendNotification("exit");
    await once(this.process, "exit");
  }
}

class TestDocument {
  constructor(editor, model) {
    this.editor = editor;
    this.model = model;
    this.uri = model.uri;
  }

  get text() {
    return this.model.getText();
  }

  replace(start, end, text) {
    const contentChanges = [{ range: this.range(start, end), text }];
    const version = this.model.version + 1;
    TextDocument.update(this.model, contentChanges, version);
    void this.editor.notify("textDocument/didChange", { textDocument: { uri: this.uri, version }, contentChanges });
  }

  type(text) {
    this.replace(this.text.length, this.text.length, text);
  }

  close() {
    return this.editor.notify("textDocument/didClose", { textDocument: { uri: this.uri } });
  }

  range(start, end) {
    return { start: this.model.positionAt(start), end: this.model.positionAt(end) };
  }

  rangeOf(part = this.text) {
    expect(this.text).toContain(part);
    return this.range(this.text.indexOf(part), this.text.indexOf(part) + part.length);
  }

  selection(part) {
    return { uri: this.uri, range: this.rangeOf(part) };
  }

  /** The last that were pushed for the text as it is now. */
  get diagnostics() {
    return this.editor
      .all("textDocument/publishDiagnostics")
      .findLast(({ uri, version }) => uri === this.uri && version === this.model.version)?.diagnostics;
  }

  get flagged() {
    return this.diagnostics?.map(({ range }) => this.model.getText(range));
  }

  async pull() {
    return (await this.editor.request("textDocument/diagnostic", { textDocument: { uri: this.uri } })).items;
  }

  actions(part, only) {
    const params = { textDocument: { uri: this.uri }, range: this.rangeOf(part), context: { diagnostics: [], only } };
    return this.editor.request("textDocument/codeAction", params);
  }

  /** Runs the first code action on `part` whose title matches. */
  async act(part, title, only) {
    const actions = await this.actions(part, only);
    expect(actions.map((action) => action.title)).toContainEqual(expect.stringMatching(title));
    const { edit, command } = actions.find((action) => title.test(action.title));
    return edit ? this.editor.apply(edit) : this.editor.execute(command.command, command.arguments[0]);
  }

  hover(part) {
    return this.editor.request("textDocument/hover", {
      textDocument: { uri: this.uri },
      position: this.rangeOf(part).start,
    });
  }

  /** Completes at the end of the text. `triggerKind` is 1 when asked for, 2 after a star, and 3 when narrowing. */
  complete(triggerKind = 2, ...token) {
    const position = this.model.positionAt(this.text.length);
    const params = { textDocument: { uri: this.uri }, position, context: { triggerKind } };
    return this.editor.request("textDocument/completion", params, ...token);
  }
}
