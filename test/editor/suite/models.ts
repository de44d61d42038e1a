import { deepStrictEqual, equal, ok } from "node:assert/strict";
import { CompletionItemKind, Position, Selection, window, workspace, WorkspaceEdit } from "vscode";
import { eventually, openFile, rangeOf, run } from "./workbench.js";

const QUESTION =
  "My mother has had a cough for three weeks, and she is very tired. What is the best treatment for her?";

function select(editor, part) {
  const { start, end } = rangeOf(editor.document, part);
  editor.selection = new Selection(start, end);
}

async function summarize(name, text) {
  const editor = await openFile(name, text);
  select(editor, QUESTION);
  const { summary } = await run("ossicle.summarizeSelection");
  equal(editor.document.getText(), text);
  return { document: editor.document, summary };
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
    await run("ossicle.useSummary", { action: "replace" });
    equal(document.getText(), `Hello.\n\n${summary}\n`);
    await eventually(previews, 0);
    await run("undo");
    await eventually(() => document.getText(), `Hello.\n\n${QUESTION}\n`);
  });

  it("never overwrites an edit made meanwhile, and can still insert", async () => {
    const { document, summary } = await summarize("edited.md", QUESTION);
    await insertAt(document, new Position(0, 3), "dear ");
    const edited = document.getText();
    await run("ossicle.useSummary", { action: "replace" });
    equal(document.getText(), edited);
    await run("ossicle.useSummary", { action: "insert" });
    equal(document.getText(), `${edited}\n\n${summary}`);
  });

  it("changes nothing for an empty selection", async () => {
    const { document } = await openFile("empty.md", QUESTION);
    deepStrictEqual(
      [await run("ossicle.summarizeSelection"), document.getText(), previews()],
      [undefined, QUESTION, 0],
    );
  });
});
