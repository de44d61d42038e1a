import { describe, expect, it } from "vitest";
import { eventually, startEditor } from "./test-editor.js";

const titles = (actions) => actions.map(({ title }) => title);

describe("quick-fixes", () => {
  it("put the right word first, and end with the word lists", async () => {
    const note = (await startEditor()).open("She has folliculitus near the ureatha, and Xeroderma Pigmentousim.");
    for (const word of ["folliculitus", "ureatha", "Pigmentousim"]) {
      const actions = await note.actions(word, ["quickfix"]);
      expect(titles(actions).slice(-2)).toEqual([
        `Add "${word}" to the workspace word list`,
        `Add "${word}" to the user word list`,
      ]);
      note.editor.apply(actions[0].edit);
    }
    expect(note.text).toBe("She has folliculitis near the urethra, and Xeroderma Pigmentosum.");
  });

  it("prefer a clear correction, and neither of two drugs", async () => {
    const note = (await startEditor()).open("For pnuemonia, hydroxazine 25 mg.");
    const preferred = async (word) => titles((await note.actions(word)).filter(({ isPreferred }) => isPreferred));
    expect(await preferred("pnuemonia")).toEqual(['Change to "pneumonia"']);
    expect(await preferred("hydroxazine")).toEqual([]);
    expect(titles(await note.actions("hydroxazine"))).toEqual(
      expect.arrayContaining(['Change to "hydroxyzine"', 'Change to "hydralazine"']),
    );
  });

  it.each(["forta", "prednisoone", "hypetension"])("hold every word that the warning on %s names", async (word) => {
    const note = (await startEditor()).open(`take ${word} daily`);
    const actions = await note.actions(word, ["quickfix"]);
    await eventually(() => note.diagnostics).toEqual(actions[0].diagnostics);
    const named = /(\w+) and (\w+)/.exec(note.diagnostics[0].message).slice(1);
    for (const name of named)
      expect(titles(actions).join().toLowerCase()).toContain(`change to "${name.toLowerCase()}"`);
  });

  it("are only of the kinds that were asked for", async () => {
    const note = (await startEditor()).open("She has pnuemonia.");
    const kinds = async (only) => [...new Set((await note.actions("pnuemonia", only)).map(({ kind }) => kind))];
    expect(await kinds(["quickfix"])).toEqual(["quickfix"]);
    expect(await kinds(["source"])).toEqual(["source.fixAll.ossicle"]);
    expect(await kinds(["source.fixAll.eslint", "source.organizeImports", "source.fix"])).toEqual([]);
    expect(await kinds(undefined)).toEqual(["quickfix", "source.fixAll.ossicle", "refactor.rewrite"]);
  });
});

it("fix-all mends what is clear, and leaves a choice between drugs to the writer", async () => {
  const note = (await startEditor()).open("PNUEMONIA: hydroxazine 25 mg, then apixiban.\r\n");
  await note.act(":", /^Fix all/, ["source.fixAll"]);
  expect(note.text).toBe("PNEUMONIA: hydroxazine 25 mg, then apixaban.\r\n");
});

describe("the hover", () => {
  it("says where a suggestion comes from, in plain text whatever the editor can show", async () => {
    const editor = await startEditor({
      capabilities: { textDocument: { hover: { contentFormat: ["markdown", "plaintext"] } } },
    });
    const note = editor.open("She has pnuemonia.");
    expect(await note.hover("pnuemonia")).toEqual({
      range: note.rangeOf("pnuemonia"),
      contents: { kind: "plaintext", value: expect.stringMatching(/^pneumonia, from \w/) },
    });
  });

  it("gives a brand's generic name, and nothing for other words", async () => {
    const note = (await startEditor()).open("She takes Eliquis and warfarin.");
    expect((await note.hover("Eliquis")).contents.value).toBe("Eliquis: the generic name is apixaban.");
    expect(await note.hover("warfarin")).toBeNull();
    expect(await note.hover("takes")).toBeNull();
  });
});

it("refuses a malformed command with a message, and goes on", async () => {
  const editor = await startEditor();
  await expect(editor.execute("ossicle.addWord", { word: 3 })).rejects.toThrow(/word/);
  await expect(editor.execute("ossicle.summarize", null)).rejects.toThrow(/Bad argument/);
  await expect(editor.execute("ossicle.nothing", {})).rejects.toThrow(/no command/);
  const note = editor.open("Give asprin.");
  await expect(
    editor.execute("ossicle.summarize", { ...note.selection(), uri: editor.uri("other.md") }),
  ).rejects.toThrow(/not open/);
  expect(await note.actions("asprin")).not.toEqual([]);
});
