import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { eventually, ROOT, startEditor } from "./test-editor.js";

const PULLING = { textDocument: { diagnostic: {} }, workspace: { diagnostics: { refreshSupport: true } } };

describe("pushed diagnostics", () => {
  it("reach a client with no capabilities, follow edits, and are cleared on close", async () => {
    const editor = await startEditor({ program: [join(ROOT, "dist", "cli.js"), "lsp"] });
    expect(editor.capabilities.diagnosticProvider).toBeUndefined();
    const note = editor.open("She has pnuemonia.");
    await eventually(() => note.diagnostics).toEqual([
      {
        range: note.rangeOf("pnuemonia"),
        severity: 3,
        source: "ossicle",
        code: "spelling",
        message: expect.stringContaining('"pnuemonia"'),
      },
    ]);
    note.type(" And dyspnia.");
    await eventually(() => note.flagged).toEqual(["pnuemonia", "dyspnia"]);
    await note.close();
    await eventually(() => editor.all("textDocument/publishDiagnostics").at(-1).diagnostics).toEqual([]);
    expect(editor.messages).toEqual([]);
  });

  it("lie on the word after an emoji, a BOM or CRLF, and the fix keeps all three", async () => {
    const editor = await startEditor();
    const note = editor.open("\ufeffFirst line.\r\n😀 Give asprin.\r\nLast line.\r\n");
    await eventually(() => note.diagnostics?.map(({ range }) => range)).toEqual([
      { start: { line: 1, character: 8 }, end: { line: 1, character: 14 } },
    ]);
    await note.act("asprin", /^Change/);
    expect(note.text).toBe("\ufeffFirst line.\r\n😀 Give aspirin.\r\nLast line.\r\n");
  });

  it("drop stale work in a long file, and reach its last word", async () => {
    const editor = await startEditor();
    const note = editor.open(`${"The patient is well today.\n".repeat(9_999)}Give asprin`);
    for (let edit = 0; edit < 20; edit++) note.replace(0, 0, "So ");
    await eventually(() => note.flagged).toEqual(["asprin"]);
    expect(note.diagnostics[0].range.start.line).toBe(9_999);
    expect(editor.all("textDocument/publishDiagnostics").length).toBeLessThan(5);
  });

  it("say why the writer must choose between drugs, however many unknown words come first", async () => {
    const editor = await startEditor();
    const alone = editor.open("Give hydroxazine 25 mg.", "alone.md");
    await eventually(() => alone.diagnostics?.[0].message).toMatch(/hydroxyzine.*hydralazine|hydralazine.*hydroxyzine/);
    const letters = [..."bcdfghjkl"];
    const nonsense = letters.flatMap((first) => letters.map((second) => `zor${first}a${second}umph`));
    const late = editor.open(`${nonsense.join(" ")}\n\nGive hydroxazine 25 mg.`, "late.md");
    await eventually(() => late.diagnostics?.at(-1).message).toBe(alone.diagnostics[0].message);
    expect(late.diagnostics.length).toBeGreaterThan(60);
  });

  it("give a word its caution once a dose is typed after it, as if the text had just been opened", async () => {
    const editor = await startEditor();
    const typed = editor.open("Take brillant", "typed.md");
    await eventually(() => typed.flagged).toEqual(["brillant"]);
    const [{ message: before }] = typed.diagnostics;
    typed.type(" 90 mg");
    const fresh = editor.open(typed.text, "fresh.md");
    await eventually(() => [typed.flagged, fresh.flagged]).toEqual([["brillant"], ["brillant"]]);
    expect(typed.diagnostics).toEqual(fresh.diagnostics);
    expect(typed.diagnostics[0].message).not.toBe(before);
  });

  it("read a document by its language, or by its name where the editor does not know the format", async () => {
    const editor = await startEditor();
    const source = "\\usepackage{hyperrefx}\n\\section{Pnuemonia}";
    for (const paper of [
      editor.open(source, "a", "tex"),
      editor.open(source, "b.tex", "plaintext"),
      editor.open(source, "c.tex", ""),
    ]) {
      await eventually(() => paper.flagged).toEqual(["Pnuemonia"]);
    }
  });

  it("name the limit once for a document past it, and come back when it shrinks", async () => {
    const editor = await startEditor();
    const note = editor.open(`asprin ${"a ".repeat(11_000_000)}`, "huge.txt", "plaintext");
    await eventually(() => note.flagged).toEqual([]);
    note.type("a");
    await eventually(() => note.flagged).toEqual([]);
    note.replace(6, note.text.length, "");
    await eventually(() => note.flagged).toEqual(["asprin"]);
    expect(editor.messages).toEqual([expect.stringContaining("20 MB")]);
  });
});

describe("pulled diagnostics", () => {
  it("answer for the latest text, and are never pushed as well", async () => {
    const editor = await startEditor({ capabilities: PULLING });
    const note = editor.open("Give asprin.");
    const pulled = note.pull();
    note.type(" No dyspnia.");
    await pulled;
    expect((await note.pull()).map(({ range }) => note.model.getText(range))).toEqual(["asprin", "dyspnia"]);
    await note.close();
    expect(await note.pull()).toEqual([]);
    expect(editor.all("textDocument/publishDiagnostics")).toEqual([]);
  });

  it("keep a word's caution between keys, and are asked for again once a pause has changed it", async () => {
    const editor = await startEditor({ capabilities: PULLING });
    const messagesOf = async (note) => (await note.pull()).map(({ message }) => message);
    const typed = editor.open("Take brillant", "typed.md");
    const before = await messagesOf(typed);
    typed.replace(0, 4, "Try");
    expect(await messagesOf(typed)).toEqual(before);

    typed.type(" 90 mg");
    const betweenKeys = await messagesOf(typed);
    const fresh = await messagesOf(editor.open(typed.text, "fresh.md"));
    expect(fresh).not.toEqual(before);
    // On a slow machine the pause may be over before the pull is answered.
    const isTold = () => editor.all("workspace/diagnostic/refresh").length > 0 || betweenKeys[0] === fresh[0];
    await eventually(isTold).toBe(true);
    expect(await messagesOf(typed)).toEqual(fresh);
  });

  it("are asked for again when a word is added", async () => {
    const editor = await startEditor({ capabilities: PULLING });
    const note = editor.open("Give zorblatinib.");
    expect(await note.pull()).toHaveLength(1);
    await note.act("zorblatinib", /user word list/);
    await eventually(() => editor.all("workspace/diagnostic/refresh")).not.toEqual([]);
    expect(await note.pull()).toEqual([]);
  });
});

describe("settings", () => {
  const MIXED = "There is oedema, haemorrhage and anemia.";

  it("apply when they are sent, at start-up or later", async () => {
    const editor = await startEditor({ initializationOptions: { ossicle: { dialect: "en-GB", severity: "warning" } } });
    const note = editor.open(MIXED);
    await eventually(() => note.diagnostics).toMatchObject([
      { range: note.rangeOf("anemia"), code: "dialect", severity: 2 },
    ]);
    await editor.notify("workspace/didChangeConfiguration", {
      settings: { ossicle: { dialect: "en-US", words: ["oedema"] } },
    });
    await eventually(() => note.flagged).toEqual(["haemorrhage"]);
    await editor.notify("workspace/didChangeConfiguration", {
      settings: { ossicle: { dialect: "en-US", spelling: false } },
    });
    await eventually(() => note.flagged).toEqual([]);
  });

  it("are asked for by document, so that two folders can differ", async () => {
    const editor = await startEditor({
      capabilities: { workspace: { configuration: true } },
      roots: ["uk", "us"],
      settings: (uri) => ({ ossicle: uri?.includes("/uk/") ? { dialect: "en-GB" } : {} }),
    });
    const [british, either] = [editor.open("Mild anemia.", "uk/n.md"), editor.open("Mild anemia.", "us/n.md")];
    await eventually(() => [british.flagged, either.flagged]).toEqual([["anemia"], []]);
  });

  it("that are not ours, such as the theme, have nothing checked again", async () => {
    const editor = await startEditor({
      capabilities: { workspace: { configuration: true } },
      settings: () => ({ ossicle: { dialect: "en-GB" } }),
    });
    const [note, other] = [editor.open(MIXED), editor.open("", "other.md")];
    await eventually(() => note.flagged).toEqual(["anemia"]);
    const questions = editor.all("workspace/configuration").length;
    await editor.notify("workspace/didChangeConfiguration", { settings: null });
    await eventually(() => editor.all("workspace/configuration").length).toBeGreaterThan(questions);
    other.type(MIXED);
    await eventually(() => other.flagged).toEqual(["anemia"]);
    expect(editor.all("textDocument/publishDiagnostics").filter(({ uri }) => uri === note.uri)).toHaveLength(1);
  });

  it("that are wrong get one message each, and spelling goes on", async () => {
    const editor = await startEditor({ initializationOptions: { ossicle: { dialect: 7, modelStore: "models" } } });
    const notes = [editor.open("Give asprin.", "a.md"), editor.open("Give asprin.", "b.md")];
    await eventually(() => notes.map((note) => note.flagged)).toEqual([["asprin"], ["asprin"]]);
    expect(editor.messages).toEqual([
      expect.stringContaining("ossicle.dialect"),
      expect.stringContaining("absolute path"),
    ]);
  });
});

it("exits with 0 after a shutdown", async () => {
  const editor = await startEditor();
  await editor.connection.sendRequest("shutdown");
  await editor.connection.sendNotification("exit");
  expect(await once(editor.process, "exit")).toEqual([0, null]);
});
