import { describe, expect, it } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver";
import { eventually } from "./test-editor.js";
import { openWarm, QUESTION, withTinyModels } from "./with-tiny-models.js";

const startEditor = withTinyModels();
const EDITING = { workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } } };
const PROGRESS = { window: { workDoneProgress: true } };

describe("ossicle.summarize", () => {
  it("returns the summary with its corrections and candidates, shows progress, and changes nothing", async () => {
    const editor = await startEditor({ capabilities: { ...EDITING, ...PROGRESS } });
    const result = await editor.execute("ossicle.summarize", editor.open(QUESTION).selection());
    expect(result).toMatchObject({ corrections: [{ from: "pnuemonia", to: "pneumonia" }], ms: expect.any(Number) });
    expect(result.candidates[0]).toMatchObject({
      text: result.summary,
      model: expect.any(String),
      reason: expect.any(String),
    });
    expect(
      editor
        .all("$/progress")
        .map(({ value }) => value.kind)
        .join(" "),
    ).toMatch(/^begin( report)+ end$/);
    expect([editor.all("workspace/applyEdit"), editor.messages]).toEqual([[], []]);
  });

  it("refuses nothing, a few words or too much with one message, before any model loads", async () => {
    const editor = await startEditor();
    const note = editor.open(`Give aspirin.\n\n${"She is well today. ".repeat(1100)}`);
    await expect(editor.execute("ossicle.summarize", note.selection("\n\n"))).rejects.toThrow(/Select the text/);
    await expect(editor.execute("ossicle.summarize", note.selection("Give aspirin."))).rejects.toThrow(/words/);
    await expect(editor.execute("ossicle.summarize", note.selection())).rejects.toThrow(/20,000/);
    expect([editor.children(), editor.messages]).toEqual([[], []]);
  });
});

describe.skipIf(process.platform === "win32")("a summary that is under way", () => {
  /** Stopping its processes makes a tiny model as slow as the test needs. */
  async function startEndlessSummary(editor, token) {
    const note = editor.open(QUESTION);
    const others = editor.children();
    await editor.execute("ossicle.summarize", note.selection());
    const children = editor.children().filter((id) => !others.includes(id));
    for (const child of children) process.kill(child, "SIGSTOP");
    editor.received = [];
    const outcome = editor.execute("ossicle.summarize", note.selection(), token).catch((error) => error);
    await eventually(() => editor.all("$/progress").length).toBeGreaterThan(1);
    return { note, child: children[0], outcome };
  }

  it.each(["request", "progress bar"])("ends with its process when the %s is cancelled", async (what) => {
    const editor = await startEditor({ capabilities: PROGRESS });
    const request = new CancellationTokenSource();
    const { outcome } = await startEndlessSummary(editor, request.token);
    if (what === "request") request.cancel();
    else await editor.notify("window/workDoneProgress/cancel", editor.all("window/workDoneProgress/create")[0]);
    expect((await outcome).code).toBe(LSPErrorCodes.RequestCancelled);
    await eventually(() => editor.children()).toEqual([]);
    expect(editor.all("$/progress").at(-1).value.kind).toBe("end");
    expect(editor.messages).toEqual([]);
  });

  it("holds up neither spelling nor completion, fails cleanly if its process dies, and the next one works", async () => {
    const editor = await startEditor({ capabilities: PROGRESS });
    const sentence = await openWarm(editor);
    const { note, child, outcome } = await startEndlessSummary(editor, new CancellationTokenSource().token);
    note.type(" No asprin.");
    await eventually(() => note.flagged).toEqual(["pnuemonia", "asprin"]);
    expect((await sentence.complete()).items).not.toEqual([]);
    process.kill(child, "SIGKILL");
    expect(await outcome).toMatchObject({
      code: LSPErrorCodes.RequestFailed,
      message: expect.stringContaining("stopped"),
    });
    expect((await editor.execute("ossicle.summarize", note.selection(QUESTION))).summary).not.toBe("");
  });
});

describe("the code action for other editors", () => {
  it("shows the summary, and inserts it where the selection has moved to", async () => {
    const editor = await startEditor({ capabilities: EDITING });
    const note = editor.open(`${QUESTION}\r\nThanks.`);
    editor.answer = () => (note.replace(0, 0, "Hello.\r\n"), "Insert below");
    const { summary } = await note.act(QUESTION, /^Summarize/);
    await eventually(() => note.text).toBe(`Hello.\r\n${QUESTION}\r\n\r\n${summary}\r\n\r\nThanks.`);
    expect(editor.messages).toEqual([expect.stringContaining(summary)]);
    expect(editor.messages[0]).toContain("pnuemonia → pneumonia");
  });

  it("replaces the selection, and keeps the line break at its end", async () => {
    const editor = await startEditor({ capabilities: EDITING });
    const note = editor.open(`${QUESTION}\nThanks.`);
    editor.answer = () => "Replace selection";
    const { summary } = await note.act(`${QUESTION}\n`, /^Summarize/);
    await eventually(() => note.text).toBe(`${summary}\nThanks.`);
  });

  it("never overwrites an edit made meanwhile", async () => {
    const editor = await startEditor({ capabilities: EDITING });
    const note = editor.open(QUESTION);
    editor.answer = () => (note.replace(3, 9, "father"), "Replace selection");
    const { summary } = await note.act(QUESTION, /^Summarize/);
    await eventually(() => editor.messages[1]).toContain("changed meanwhile");
    expect(editor.messages[1]).toContain(summary);
    expect(note.text).toBe(QUESTION.replace("mother", "father"));
  });

  it("leaves the summary among the code actions for an editor that cannot be asked, until it is used", async () => {
    const editor = await startEditor();
    const note = editor.open(QUESTION);
    const { summary } = await note.act(QUESTION, /^Summarize/);
    expect(editor.all("window/showMessage")).toMatchObject([{ message: expect.stringContaining(summary) }]);
    await note.act("", /^Insert below/);
    expect(note.text).toBe(`${QUESTION}\n\n${summary}`);
    expect(await note.actions("")).toEqual([]);
  });
});
