import { describe, expect, it } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver";
import { eventually } from "./test-editor.js";
import { openWarm, QUESTION, withTinyModels } from "./with-tiny-models.js";

const startEditor = withTinyModels();
const EDITING = { workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } } };
const PROGRESS = { window: { workDoneProgress: true } };

/** The summary with its warnings. The tiny tagger marks words at random, and some of `QUESTION` among them. */
function withWarnings({ summary, leftOut }) {
  const warnings = leftOut.filter(({ reason }) => reason === "warning");
  expect(warnings).not.toEqual([]);
  return [summary, ...warnings.map(({ text }) => `Warning: "${text.replace(/\s+/g, " ")}"`)].join("\n\n");
}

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

  it("sends the warnings ahead of the drafts to a client that gives an id, with their places", async () => {
    const editor = await startEditor({ capabilities: PROGRESS });
    const note = editor.open(`# Inbox 😀\r\n\r\n${QUESTION}`);
    await editor.execute("ossicle.summarize", note.selection(QUESTION));
    expect(editor.all("ossicle/summaryWarnings")).toEqual([]);
    editor.received = [];
    const { leftOut } = await editor.execute("ossicle.summarize", { ...note.selection(QUESTION), id: 7 });
    const warnings = leftOut.filter(({ reason }) => reason === "warning");
    expect(warnings).not.toEqual([]);
    expect(editor.all("ossicle/summaryWarnings")).toEqual([{ id: 7, warnings }]);
    for (const { text, start, end } of leftOut) expect(note.text.slice(start, end)).toBe(text);
    const steps = editor.received.map(({ method, params }) => params.value?.message ?? method);
    expect(steps[steps.indexOf("ossicle/summaryWarnings") - 1]).toBe("Reading the text");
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

it("ossicle.escape goes by the format that is read, which for plain text is the file's", async () => {
  const editor = await startEditor();
  const escape = async (name, languageId) =>
    (await editor.execute("ossicle.escape", { uri: editor.uri(name), languageId, text: "5% at $4" })).text;
  expect(await escape("a.typ", "plaintext")).toBe("5% at \\$4");
  expect(await escape("untitled:1", "latex")).toBe("5\\% at \\$4");
  expect(await escape("a.txt", "plaintext")).toBe("5% at $4");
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
  it("shows the warnings and the summary, and inserts both where the selection has moved to", async () => {
    const editor = await startEditor({ capabilities: EDITING });
    const note = editor.open(`${QUESTION}\r\nThanks.`);
    editor.answer = () => (note.replace(0, 0, "Hello.\r\n"), "Insert below");
    const result = await note.act(QUESTION, /^Summarize/);
    const inserted = withWarnings(result).replaceAll("\n", "\r\n");
    await eventually(() => note.text).toBe(`Hello.\r\n${QUESTION}\r\n\r\n${inserted}\r\n\r\nThanks.`);
    expect(editor.messages).toEqual([expect.stringMatching(/^Ossicle: Warning: .*can miss something urgent/)]);
    for (const part of [result.summary, "pnuemonia → pneumonia", ...result.leftOut.map(({ text }) => text)]) {
      expect(editor.messages[0]).toContain(part);
    }
  });

  it("asks before it erases a warning, and keeps the line break at the selection's end", async () => {
    const editor = await startEditor({ capabilities: EDITING });
    for (const [answer, expected] of [
      [undefined, () => QUESTION],
      ["Replace, with the warnings", withWarnings],
      ["Replace selection", ({ summary }) => summary],
    ]) {
      const note = editor.open(`${QUESTION}\nThanks.`, `${answer}.md`);
      editor.received = [];
      editor.answer = ({ message }) => (message.includes("would erase") ? answer : "Replace selection");
      const result = await note.act(`${QUESTION}\n`, /^Summarize/);
      await eventually(() => editor.messages[1]).toContain(result.leftOut[0].text);
      await note.hover("Thanks");
      await eventually(() => note.text).toBe(`${expected(result)}\nThanks.`);
    }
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

  it("inserts below its own patient's message when that has lost a line, and nowhere when it has gone", async () => {
    const editor = await startEditor({ capabilities: EDITING });
    const heading = "Sent on Tuesday by Ann Example, to the front desk\n";
    const [before, after] = ["Is my form ready?\n\n", "\n\nMay I swim?\n\nIs the clinic open?"];
    const summarizeAndDelete = async (part, name) => {
      const note = editor.open(before + heading + QUESTION + after, name);
      editor.answer = () => (note.replace(before.length, before.length + part.length, ""), "Insert below");
      return { note, result: await note.act(heading + QUESTION, /^Summarize/) };
    };
    const edited = await summarizeAndDelete(heading, "edited.txt");
    await eventually(() => edited.note.text).toBe(`${before}${QUESTION}\n\n${withWarnings(edited.result)}${after}`);
    const gone = await summarizeAndDelete(heading + QUESTION, "gone.txt");
    await eventually(() => editor.messages.at(-1)).toContain("changed meanwhile");
    expect(gone.note.text).toBe(before + after);
  });

  it("follows a document that is saved under a new name, and escapes by the format that is read there", async () => {
    const editor = await startEditor({ capabilities: EDITING });
    const text = QUESTION.replaceAll(" ", " #");
    const untitled = editor.open(text, "untitled:1", "plaintext");
    let saved;
    editor.answer = async () => {
      saved = editor.open(text, "saved.typ", "plaintext");
      await untitled.close();
      return "Insert below";
    };
    const result = await untitled.act(text, /^Summarize/);
    await eventually(() => saved?.text).toBe(`${text}\n\n${withWarnings(result).replaceAll("#", "\\#")}`);
  });

  it.each([
    ["Insert below", `${QUESTION}\n\n`],
    ["Replace selection", ""],
  ])("leaves %s, with the warnings, to an editor that cannot be asked, until it is used", async (title, kept) => {
    const editor = await startEditor();
    const note = editor.open(QUESTION);
    const result = await note.act(QUESTION, /^Summarize/);
    expect(editor.all("window/showMessage")).toMatchObject([{ message: expect.stringContaining(result.summary) }]);
    await note.act("", new RegExp(`^${title}, with the warnings`));
    expect(note.text).toBe(kept + withWarnings(result));
    expect(await note.actions("")).toEqual([]);
  });
});
