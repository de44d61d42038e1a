import { deepStrictEqual, equal, match } from "node:assert/strict";
import { commands, ConfigurationTarget, extensions, languages, window, workspace } from "vscode";
import { focusedCommitBox } from "../../../client/focused-commit-box.js";
import { eventually, flagged, inWorkspace, openFile, quickFixes, rangeOf, run } from "./workbench.js";

describe("spelling", () => {
  it("underlines a misspelling, explains the suggestion, and mends it with the first quick-fix", async () => {
    const { document } = await openFile("first.md", "She has `asprn` folliculitus.\n");
    await eventually(() => flagged(document), ["folliculitus"]);
    const [hover] = await run("vscode.executeHoverProvider", document.uri, rangeOf(document, "folliculitus").start);
    match(hover.contents[0].value, /^folliculitis,.+from/);
    await workspace.applyEdit((await quickFixes(document, "folliculitus"))[0].edit);
    equal(document.getText(), "She has `asprn` folliculitis.\n");
    await eventually(() => flagged(document), []);
  });

  it("has every command that package.json promises", async () => {
    const { packageJSON } = extensions.getExtension("ossicle.ossicle");
    const registered = await commands.getCommands();
    deepStrictEqual(
      packageJSON.contributes.commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });

  it("fixes all that is clear, and no choice between drugs", async () => {
    const { document } = await openFile("all.txt", "For pnuemonia: apixiban, hydroxazine.");
    await fixAllInPreview();
    equal(document.getText(), "For pneumonia: apixaban, hydroxazine.");
  });

  it("adds a word to the workspace's list, and follows edits to that list", async () => {
    const { document } = await openFile("list.md", "Give zorblatinib.");
    await eventually(() => flagged(document), ["zorblatinib"]);
    const { command } = (await quickFixes(document, "zorblatinib")).find(({ title }) => title.includes("workspace"));
    await run(command.command, ...command.arguments);
    await eventually(() => flagged(document), []);
    const list = await workspace.openTextDocument(inWorkspace(".ossicle-words.txt"));
    deepStrictEqual([list.getText(), list.languageId], ["zorblatinib\n", "ossicle-words"]);
    await workspace.fs.writeFile(list.uri, Buffer.from("# None.\n"));
    await eventually(() => flagged(document), ["zorblatinib"]);
  });

  it("follows a change of dialect", async () => {
    const { document } = await openFile("dialect.md", "There is anemia.");
    await workspace.getConfiguration("ossicle").update("dialect", "en-GB", ConfigurationTarget.Workspace);
    await eventually(() => flagged(document), ["anemia"]);
    await workspace.getConfiguration("ossicle").update("dialect", undefined, ConfigurationTarget.Workspace);
    await eventually(() => flagged(document), []);
  });

  it("follows a setting that is set for one language", async () => {
    const [latex, markdown] = [await openFile("a.tex", "Give asprin."), await openFile("a.md", "Give asprin.")];
    const both = () => [flagged(latex.document), flagged(markdown.document)];
    await eventually(both, [["asprin"], ["asprin"]]);
    const settings = workspace.getConfiguration("ossicle", { languageId: "latex" });
    await settings.update("spelling", false, ConfigurationTarget.Workspace, true);
    await eventually(both, [[], ["asprin"]]);
    await settings.update("spelling", undefined, ConfigurationTarget.Workspace, true);
    await eventually(both, [["asprin"], ["asprin"]]);
  });

  it("follows .ossicle.json, unless the user has set a setting, even to its default", async () => {
    await workspace.fs.writeFile(inWorkspace("british/.ossicle.json"), Buffer.from('{ "dialect": "en-GB" }'));
    const { document } = await openFile("british/a.md", "There is anemia.");
    await eventually(() => flagged(document), ["anemia"]);
    await workspace.getConfiguration("ossicle").update("dialect", "any", ConfigurationTarget.Workspace);
    await eventually(() => flagged(document), []);
    await workspace.getConfiguration("ossicle").update("dialect", undefined, ConfigurationTarget.Workspace);
    await eventually(() => flagged(document), ["anemia"]);
  });

  it("holds .ossicle.json to its schema as it is typed", async () => {
    const { document } = await openFile("typed/.ossicle.json", '// Ours.\n{ "dialect": "en-AU", "wrods": [], }');
    const wrong = () => languages.getDiagnostics(document.uri).map(({ range }) => document.getText(range));
    await eventually(() => wrong().sort(), ['"en-AU"', '"wrods"']);
  });

  it("checks an untitled document, and offers it the list of the workspace's only folder too", async () => {
    const { document } = await window.showTextDocument(
      await workspace.openTextDocument({ content: "Give asprin.", language: "plaintext" }),
    );
    await eventually(() => flagged(document), ["asprin"]);
    const additions = (await quickFixes(document, "asprin")).filter(({ title }) => title.startsWith("Add"));
    deepStrictEqual(
      additions.map(({ title }) => title),
      ['Add "asprin" to the workspace word list', 'Add "asprin" to the user word list'],
    );
  });

  it("checks a notebook's prose and not its code, with the workspace's list", async () => {
    const cells = [
      { cell_type: "markdown", metadata: {}, source: ["Give asprin."] },
      { cell_type: "code", metadata: {}, source: ["asprin = 1"], outputs: [], execution_count: null },
    ];
    await workspace.fs.writeFile(
      inWorkspace("trial.ipynb"),
      Buffer.from(JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 2 })),
    );
    const notebook = await workspace.openNotebookDocument(inWorkspace("trial.ipynb"));
    await window.showNotebookDocument(notebook);
    await eventually(() => notebook.getCells().map(({ document }) => flagged(document)), [["asprin"], []]);
    // A rendered Markdown cell has no editor, and so no quick-fixes, until it is edited.
    await run("notebook.focusTop");
    await run("notebook.cell.edit");
    await eventually(() => window.activeTextEditor?.document.getText(), "Give asprin.");
    match((await quickFixes(notebook.cellAt(0).document, "asprin")).at(-2).title, /workspace word list/);
  });

  it("checks the commit box, with the workspace's list", async () => {
    const git = (await extensions.getExtension("vscode.git").activate()).getAPI(1);
    await eventually(() => git.repositories.length, 1);
    await run("workbench.view.scm");
    git.repositories[0].inputBox.value = "Add the asprin note";
    const box = () => workspace.textDocuments.find(({ languageId }) => languageId === "scminput");
    await eventually(() => flagged(box()), ["asprin"]);
    match((await quickFixes(box(), "asprin")).at(-2).title, /workspace word list/);
  });

  it("fixes the commit message while the cursor is in its box, and else the document", async () => {
    const [{ inputBox }] = (await extensions.getExtension("vscode.git").activate()).getAPI(1).repositories;
    const { document } = await openFile("beside.md", "No dyspnia.");
    inputBox.value = "Add the pnuemonia note";
    const box = () => workspace.textDocuments.find(({ languageId }) => languageId === "scminput");
    await eventually(() => flagged(box()), ["pnuemonia"]);
    // The view may give the cursor to its list of changes, and moves it only after the command has returned.
    await run("workbench.scm.focus");
    await run("workbench.scm.action.focusNextInput");
    await eventually(async () => (await focusedCommitBox())?.languageId, "scminput");
    await run("ossicle.fixAll");
    await eventually(() => [inputBox.value, document.getText()], ["Add the pneumonia note", "No dyspnia."]);

    inputBox.value = "Add the pnuemonia note";
    await run("workbench.action.focusActiveEditorGroup");
    await fixAllInPreview();
    await eventually(() => [inputBox.value, document.getText()], ["Add the pnuemonia note", "No dyspnea."]);
  });

  it("comes back after a restart", async () => {
    await run("ossicle.restart");
    const { document } = await openFile("restart.md", "No dyspnia.");
    await eventually(() => flagged(document), ["dyspnia"]);
  });
});

/** The command waits in the preview, which cannot be asked whether it has opened. */
async function fixAllInPreview() {
  let isDone = false;
  void run("ossicle.fixAll").then(() => (isDone = true));
  await eventually(() => run("refactorPreview.apply").then(() => isDone), true);
}
