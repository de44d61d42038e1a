import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { URI } from "vscode-uri";
import { eventually, ROOT, startEditor } from "./test-editor.js";

const LIST = ".ossicle-words.txt";
const TEXT = "Give zorblatinib.";
const additions = async (document) =>
  (await document.actions("zorblatinib")).flatMap(({ command }) => command?.arguments[0].scope ?? []);

describe("adding a word", () => {
  it("keeps every old byte, appends with the file's line end, and stores it once without a possessive", async () => {
    const editor = await startEditor();
    const list = join(editor.folder, LIST);
    writeFileSync(list, "# Ours\r\nzyxin-nine\r\n");
    const note = editor.open(TEXT);
    await eventually(() => note.flagged).toEqual(["zorblatinib"]);
    for (const word of ["zorblatinib’s", "zorblatinib"])
      await editor.execute("ossicle.addWord", { uri: note.uri, word, scope: "workspace" });
    expect(readFileSync(list, "utf8")).toBe("# Ours\r\nzyxin-nine\r\nzorblatinib\r\n");
    await eventually(() => note.flagged).toEqual([]);
  });

  it("writes under the document's own root, and clears it only there", async () => {
    const editor = await startEditor({ roots: ["a", "ab"] });
    const [inA, inAb] = [editor.open(TEXT, "a/n.md"), editor.open(TEXT, "ab/n.md")];
    await inAb.act("zorblatinib", /workspace word list/);
    await eventually(() => [inA.flagged, inAb.flagged]).toEqual([["zorblatinib"], []]);
    expect(["a", "ab"].map((root) => existsSync(join(editor.folder, root, LIST)))).toEqual([false, true]);
  });

  it("offers only the user's list to an untitled document", async () => {
    const editor = await startEditor({ roots: [] });
    const note = editor.open(TEXT, "untitled:Untitled-1", "plaintext");
    await eventually(() => note.flagged).toEqual(["zorblatinib"]);
    expect(await additions(note)).toEqual(["user"]);
    await expect(
      editor.execute("ossicle.addWord", { uri: note.uri, word: "zorblatinib", scope: "workspace" }),
    ).rejects.toThrow(/no workspace/);
    await note.act("zorblatinib", /user word list/);
    await eventually(() => note.flagged).toEqual([]);
  });

  it("gives the command line the same findings", async () => {
    const editor = await startEditor();
    const note = editor.open("Give zorblatinib, quuxamab and asprin.");
    await note.act("zorblatinib", /workspace word list/);
    await note.act("quuxamab", /user word list/);
    await eventually(() => note.flagged).toEqual(["asprin"]);
    writeFileSync(join(editor.folder, "note.md"), note.text);
    const { stdout } = spawnSync(
      process.execPath,
      [join(ROOT, "dist", "cli.js"), "check", "--format", "json", "note.md"],
      {
        cwd: editor.folder,
        env: editor.environment,
        encoding: "utf8",
      },
    );
    expect(JSON.parse(stdout).map(({ word }) => word)).toEqual(["asprin"]);
  });
});

describe("a word list on disk", () => {
  it.each(["workspace", "user"])("is followed with no help from the editor: the %s's", async (scope) => {
    const editor = await startEditor();
    const note = editor.open(TEXT);
    await eventually(() => note.flagged).toEqual(["zorblatinib"]);
    const list = (await editor.execute("ossicle.wordLists", { uri: note.uri }))[scope];
    for (const remove of [() => writeFileSync(list, "# None.\n"), () => rmSync(list)]) {
      writeFileSync(list, "zorblatinib\n");
      await eventually(() => note.flagged).toEqual([]);
      remove();
      await eventually(() => note.flagged).toEqual(["zorblatinib"]);
    }
  });

  it("serves a notebook's cells and the commit box", async () => {
    const editor = await startEditor();
    writeFileSync(join(editor.folder, LIST), "zorblatinib\n");
    const cellUri = URI.parse(editor.uri("trial.ipynb")).with({
      scheme: "vscode-notebook-cell",
      fragment: "W0sZmlsZQ==",
    });
    const boxUri = URI.from({
      scheme: "vscode-scm",
      path: "git/scm0/input",
      query: `rootUri=${encodeURIComponent(editor.uri(""))}`,
    });
    const cell = editor.open("Give zorblatinib and `asprn` asprin.", cellUri.toString());
    const box = editor.open("Add zorblatinib and asprin", boxUri.toString(), "scminput");
    await eventually(() => [cell.flagged, box.flagged]).toEqual([["asprin"], ["asprin"]]);
  });

  it("is the nearest above a file, in a workspace or not, and takes the words that are added", async () => {
    const editor = await startEditor({ roots: ["root"] });
    mkdirSync(join(editor.folder, "root/inner"));
    writeFileSync(join(editor.folder, LIST), "zorblatinib\n");
    const text = "Give zorblatinib and quuxamab.";
    const notes = ["loose.md", "root/a.md", "root/inner/b.md"].map((name) => editor.open(text, name));
    const flagged = () => notes.map((note) => note.flagged?.join());
    await eventually(flagged).toEqual(["quuxamab", "quuxamab", "quuxamab"]);
    writeFileSync(join(editor.folder, "root/inner", LIST), "quuxamab\n");
    await eventually(flagged).toEqual(["quuxamab", "quuxamab", "zorblatinib"]);
    await notes[2].act("zorblatinib", /workspace word list/);
    await notes[1].act("quuxamab", /workspace word list/);
    await eventually(flagged).toEqual(["", "", ""]);
    expect(existsSync(join(editor.folder, "root", LIST))).toBe(false);
  });

  it("serves an untitled document from when its folder joins the workspace until it leaves", async () => {
    const editor = await startEditor({ roots: [] });
    writeFileSync(join(editor.folder, LIST), "zorblatinib\n");
    const note = editor.open(TEXT, "untitled:Untitled-1");
    const folders = [{ name: "trial", uri: editor.uri("") }];
    await eventually(() => note.flagged).toEqual(["zorblatinib"]);
    await editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: folders, removed: [] } });
    await eventually(() => note.flagged).toEqual([]);
    await editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed: folders } });
    await eventually(() => note.flagged).toEqual(["zorblatinib"]);
  });
});

describe("a workspace", () => {
  async function startWith(trusted) {
    const extension = trusted === undefined ? undefined : { trusted, offered: [] };
    const editor = await startEditor({ initializationOptions: { extension, ossicle: { dictionaries: ["own.dic"] } } });
    const elsewhere = join(editor.home, "elsewhere.txt");
    writeFileSync(elsewhere, "");
    symlinkSync(elsewhere, join(editor.folder, LIST));
    writeFileSync(join(editor.folder, "own.aff"), "SET UTF-8\n");
    writeFileSync(join(editor.folder, "own.dic"), "1\nquuxamab\n");
    return { note: editor.open("Give zorblatinib and quuxamab."), written: () => readFileSync(elsewhere, "utf8") };
  }

  it("that is trusted may name a dictionary, and keep its list behind a link", async () => {
    const { note, written } = await startWith(true);
    await eventually(() => note.flagged).toEqual(["zorblatinib"]);
    await note.act("zorblatinib", /workspace word list/);
    expect(written()).toBe("zorblatinib\n");
  });

  it("that is not trusted gets spelling, and chooses neither what is loaded nor where we write", async () => {
    const { note, written } = await startWith(false);
    await eventually(() => note.flagged).toEqual(["zorblatinib", "quuxamab"]);
    await expect(note.act("zorblatinib", /workspace word list/)).rejects.toThrow(/is a link/);
    expect(written()).toBe("");
  });

  it("of unknown trust does not choose where we write", async () => {
    const { note, written } = await startWith(undefined);
    await expect(note.act("zorblatinib", /workspace word list/)).rejects.toThrow(/is a link/);
    expect(written()).toBe("");
  });
});

it("names a dictionary that cannot be read once, as text, and checks without it", async () => {
  const editor = await startEditor({ initializationOptions: { ossicle: { dictionaries: ["[here](there).dic"] } } });
  const note = editor.open(TEXT);
  await eventually(() => note.flagged).toEqual(["zorblatinib"]);
  await note.act("zorblatinib", /user word list/);
  await eventually(() => note.flagged).toEqual([]);
  expect(editor.messages).toEqual([expect.stringContaining("[here]\u200b(there)")]);
});
