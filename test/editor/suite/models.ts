import { deepStrictEqual, equal, ok } from "node:assert/strict";
import { CompletionItemKind, Position, env, Selection, window, workspace, WorkspaceEdit } from "vscode";
import { eventually, inWorkspace, openFile, rangeOf, run } from "./workbench.js";

const QUESTION =
  "My mother has had a cough for three weeks, and she is very tired. What is the best treatment for her?";

function select(editor, part) {
  const { start, end } = rangeOf(editor.document, part);
  editor.selection = new Selection(start, end);
}

async function summarize(name, text) {
  return summarizeIn(await openFile(name, text));
}

/** `taken` is the summary with its warnings. The tiny tagger marks words at random, and some of these among them. */
async function summarizeIn(editor, part = QUESTION) {
  const { document } = editor;
  const text = document.getText();
  select(editor, part);
  const { summary, leftOut } = await run("ossicle.summarizeSelection");
  equal(document.getText(), text);
  const warnings = leftOut.filter(({ reason }) => reason === "warning");
  ok(warnings.length > 0);
  const taken = [summary, ...warnings.map(({ text }) => `Warning: "${text.replace(/\s+/g, " ")}"`)].join("\n\n");
  return { editor, document, summary, leftOut, taken };
}

async function remove(document, part) {
  const edit = new WorkspaceEdit();
  edit.delete(document.uri, rangeOf(document, part));
  ok(await workspace.applyEdit(edit));
}

async function insertAt(document, position, text) {
  const edit = new WorkspaceEdit();
  edit.insert(document.uri, position, text);
  ok(await workspace.applyEdit(edit));
}

const previews = () =>
  window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ label }) => label === "Summary").length;

describe("word search", () => {
  it("offers words that replace the star", async () => {
    const { document } = await openFile("star.md", "She was admitted to the intensive care *");
    const star = rangeOf(document, "*");
    const ours = async () =>
      (await run("vscode.executeCompletionItemProvider", document.uri, star.end, "*")).items.filter(
        ({ kind, filterText }) => kind === CompletionItemKind.Text && filterText?.startsWith("*"),
      );
    await eventually(async () => (await ours()).length, 10);
    for (const { range } of await ours()) ok(star.isEqual(range.replacing ?? range));
    await run("hideSuggestWidget");
  });

  it("ranks the selected words, and puts the chosen one in their place", async () => {
    const editor = await openFile("rank.md", "He died [of with] it.");
    select(editor, "[of with]");
    const ranking = run("ossicle.rankWords");
    await eventually(async () => {
      await run("workbench.action.acceptSelectedQuickOpenItem");
      return /^He died (of|with) it\.$/.test(editor.document.getText());
    }, true);
    await ranking;
  });
});

describe("Summarize Selection", () => {
  it("shows the result first, replaces the selection where it has moved to, and one undo takes that back", async () => {
    const { document, summary } = await summarize("replace.md", `${QUESTION}\n`);
    await eventually(previews, 1);
    await insertAt(document, new Position(0, 0), "Hello.\n\n");
    await run("ossicle.useSummary", { action: "replace", warnings: "erase" });
    equal(document.getText(), `Hello.\n\n${summary}\n`);
    await eventually(previews, 0);
    await run("undo");
    await eventually(() => document.getText(), `Hello.\n\n${QUESTION}\n`);
  });

  it("never overwrites an edit made meanwhile, and can still insert", async () => {
    const { document, taken } = await summarize("edited.md", QUESTION);
    await insertAt(document, new Position(0, 3), "dear ");
    const edited = document.getText();
    await run("ossicle.useSummary", { action: "replace", warnings: "erase" });
    equal(document.getText(), edited);
    await run("ossicle.useSummary", { action: "insert" });
    equal(document.getText(), `${edited}\n\n${taken}`);
  });

  it("inserts below its own patient's message when that has lost a line, and nowhere when it has gone", async () => {
    const heading = "Sent on Tuesday by Ann Example, to the front desk\n";
    const [before, after] = ["Is my form ready?\n\n", "\n\nMay I swim?\n\nIs the clinic open?"];
    const inbox = before + heading + QUESTION + after;
    const edited = await summarizeIn(await openFile("inbox.txt", inbox), heading + QUESTION);
    await remove(edited.document, heading);
    await run("ossicle.useSummary", { action: "insert" });
    equal(edited.document.getText(), `${before}${QUESTION}\n\n${edited.taken}${after}`);

    const gone = await summarize("gone.txt", inbox);
    await remove(gone.document, QUESTION);
    await run("ossicle.useSummary", { action: "insert" });
    equal(gone.document.getText(), before + heading + after);
  });

  it("reveals each quotation where it now stands, and copies the warnings with the summary", async () => {
    const { document, leftOut, taken } = await summarize("reveal.txt", QUESTION);
    await insertAt(document, new Position(0, 0), `${QUESTION}\n\n`);
    for (const [quotation, { start, end }] of leftOut.entries()) {
      await run("ossicle.useSummary", { action: "reveal", quotation });
      const selected = () => ["start", "end"].map((side) => document.offsetAt(window.activeTextEditor.selection[side]));
      await eventually(selected, [start + QUESTION.length + 2, end + QUESTION.length + 2]);
    }
    await run("ossicle.useSummary", { action: "copy" });
    equal(await env.clipboard.readText(), taken);
  });

  it("follows a file that is renamed with unsaved edits, and escapes by the format that is read there", async () => {
    const text = QUESTION.replaceAll(" ", " #");
    const { document, taken } = await summarizeIn(await openFile("old.txt", `${text}\n\n${text}`), text);
    await insertAt(document, new Position(0, 0), "Hello.\n\n");
    const rename = new WorkspaceEdit();
    rename.renameFile(document.uri, inWorkspace("new.typ"));
    ok(await workspace.applyEdit(rename));
    await run("ossicle.useSummary", { action: "insert" });
    const renamed = await workspace.openTextDocument(inWorkspace("new.typ"));
    equal(renamed.getText(), `Hello.\n\n${text}\n\n${taken.replaceAll("#", "\\#")}\n\n${text}`);
  });

  it("follows an untitled document that is saved", async () => {
    const untitled = await workspace.openTextDocument(inWorkspace("saved.txt").with({ scheme: "untitled" }));
    await insertAt(untitled, new Position(0, 0), `${QUESTION}\n\n${QUESTION}`);
    const { taken } = await summarizeIn(await window.showTextDocument(untitled));
    await run("workbench.action.files.save");
    await eventually(() => window.activeTextEditor?.document.isUntitled, false);
    await run("ossicle.useSummary", { action: "insert" });
    const saved = await workspace.openTextDocument(inWorkspace("saved.txt"));
    equal(saved.getText(), `${QUESTION}\n\n${taken}\n\n${QUESTION}`);
  });

  it("keeps its summary when the next request is refused, as several selections are", async () => {
    const { editor, document, taken } = await summarize("refused.txt", `${QUESTION}\n\nThanks. May I swim this week?`);
    await eventually(previews, 1);
    select(editor, "Thanks.");
    equal(await run("ossicle.summarizeSelection"), undefined);
    const ranges = [QUESTION, "May I swim this week?"].map((part) => rangeOf(document, part));
    editor.selections = ranges.map(({ start, end }) => new Selection(start, end));
    equal(await run("ossicle.summarizeSelection"), undefined);
    equal(previews(), 1);
    await run("ossicle.useSummary", { action: "replace", warnings: "keep" });
    equal(document.getText(), `${taken}\n\nThanks. May I swim this week?`);
    await eventually(previews, 0);
  });

  it("changes nothing for an empty selection", async () => {
    const { document } = await openFile("empty.md", QUESTION);
    deepStrictEqual(
      [await run("ossicle.summarizeSelection"), document.getText(), previews()],
      [undefined, QUESTION, 0],
    );
  });
});
