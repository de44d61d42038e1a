import { describe, expect, it } from "vitest";
import { eventually } from "./test-editor.js";
import { openWarm, SENTENCE, withTinyModels } from "./with-tiny-models.js";

const startEditor = withTinyModels();

describe("completing a star", () => {
  it("does not wait for a cold model, and tells our extension when to ask again", async () => {
    const editor = await startEditor({ extension: { trusted: true, offered: [] } });
    const note = editor.open(SENTENCE);
    await eventually(() => note.flagged).toEqual([]);
    expect(editor.children()).toEqual([]);
    expect(await note.complete()).toEqual({ isIncomplete: true, items: [] });
    await eventually(() => editor.all("ossicle/completionReady")).toEqual([
      { uri: note.uri, position: note.rangeOf("*").end, asked: false },
    ]);
    expect((await note.complete()).items).not.toEqual([]);
  });

  it("offers words, best first, that replace the star", async () => {
    const note = await openWarm(await startEditor({ ossicle: { searchResults: 4 } }));
    const { items } = await note.complete();
    expect(items).toHaveLength(4);
    expect(items.map(({ sortText }) => sortText)).toEqual(["000", "001", "002", "003"]);
    for (const { label, filterText, textEdit } of items) {
      expect(label).toMatch(/^\p{L}/u);
      expect({ filterText, textEdit }).toEqual({
        filterText: `*${label}`,
        textEdit: { range: note.rangeOf("*"), newText: label },
      });
    }
  });

  it("narrows as the writer types on", async () => {
    const note = await openWarm(await startEditor());
    expect((await note.complete()).isIncomplete).toBe(true);
    note.type("un");
    const { items } = await note.complete(3);
    expect(items).not.toEqual([]);
    for (const { label, textEdit } of items)
      expect([label.slice(0, 2), textEdit.range]).toEqual(["un", note.rangeOf("*un")]);
  });

  it("keeps a two-word answer from surviving a typed space", async () => {
    const note = await openWarm(await startEditor(), "The pain was * *");
    const [{ label, filterText, textEdit }] = (await note.complete()).items;
    expect(label.split(" ")).toHaveLength(2);
    expect([filterText, textEdit.range]).toEqual([`* *${label.replace(" ", "")}`, note.rangeOf("* *")]);
  });

  it("answers a star that touches letters only when asked", async () => {
    const editor = await startEditor();
    await openWarm(editor);
    const note = editor.open("She has a history of hyper*");
    expect((await note.complete(2)).items).toEqual([]);
    const { items } = await note.complete(1);
    expect(items).not.toEqual([]);
    for (const { label, textEdit } of items)
      expect([label.slice(0, 5), textEdit.range]).toEqual(["hyper", note.rangeOf("hyper*")]);
  });

  it("offers nothing, when Enter comes, after a star that is no wildcard", async () => {
    const editor = await startEditor();
    await openWarm(editor);
    const lines = [
      "*",
      "* item",
      "**bold**",
      "It is **bold**",
      "It grew *E. coli*",
      "It fell, p<0.05*",
      "So 2 *",
      "So 2 * 3",
      "\\section*",
    ];
    for (const language of ["markdown", "plaintext", "latex"]) {
      for (const [index, line] of lines.entries()) {
        const note = editor.open(`A first paragraph.\n\n${line}`, `${language}-${index}`, language);
        const { items } = await note.complete(line.endsWith("*") ? 2 : 3);
        expect({ language, line, items }).toEqual({ language, line, items: [] });
      }
    }
  });

  it("waits to be asked where that is the setting", async () => {
    const editor = await startEditor({ ossicle: { wildcards: false } });
    const note = editor.open(SENTENCE);
    await eventually(async () => (await note.complete(1)).items.length).toBeGreaterThan(0);
    // The editor narrows this list itself, since we would not answer again.
    expect((await note.complete(1)).isIncomplete).toBe(false);
    expect((await note.complete(2)).items).toEqual([]);
    note.type("wa");
    expect((await note.complete(3)).items).toEqual([]);
  });

  it("says why it offers no dose, in an item that changes nothing", async () => {
    const editor = await startEditor();
    await openWarm(editor);
    const note = editor.open("Methotrexate 15 mg is taken once a *");
    expect((await note.complete()).items).toMatchObject([
      {
        label: "Ossicle never guesses a frequency.",
        filterText: "*",
        textEdit: { range: note.rangeOf("*"), newText: "*" },
      },
    ]);
  });

  it("tells a writer who asks that the models are loading", async () => {
    const editor = await startEditor({ extension: { trusted: true, offered: [] } });
    const note = editor.open("She has a history of hyper*");
    expect((await note.complete(1)).items).toMatchObject([
      { label: expect.stringMatching(/loading/), textEdit: { newText: "hyper*" } },
    ]);
    await eventually(() => editor.all("ossicle/completionReady")).toMatchObject([{ asked: true }]);
  });

  it.skipIf(process.platform === "win32")("drops a request that a newer one or an edit has made stale", async () => {
    const editor = await startEditor();
    const note = await openWarm(editor);
    const [child] = editor.children();
    process.kill(child, "SIGSTOP");
    const superseded = note.complete();
    const outdated = note.complete();
    expect((await superseded).items).toEqual([]);
    note.replace(0, 3, "Asprin");
    await eventually(() => note.flagged).toEqual(["Asprin"]);
    process.kill(child, "SIGCONT");
    expect((await outdated).items).toEqual([]);
    expect((await note.complete()).items).not.toEqual([]);
    expect(editor.messages).toEqual([]);
  });
});

describe("searching", () => {
  const texts = ({ results }) => results.map(({ text }) => text).sort();

  it("answers a query, and says what is wrong with a malformed one", async () => {
    const editor = await startEditor();
    expect(texts(await editor.execute("ossicle.fill", { query: "He died [of with] it." }))).toEqual(["of", "with"]);
    await expect(editor.execute("ossicle.fill", { query: "He died [of with it." })).rejects.toThrow(/\[/);
    await expect(editor.execute("ossicle.fill", { query: "He died." })).rejects.toThrow(/\*/);
  });

  it("takes a selection with its signs or without", async () => {
    const editor = await startEditor();
    const note = editor.open("He died [of with] it, and by/from it. It was a trial small.");
    const search = async (part, form) =>
      texts(await editor.execute("ossicle.searchSelection", { ...note.selection(part), form }));
    expect(await search("[of with]")).toEqual(["of", "with"]);
    expect(await search("by/from", "choice")).toEqual(["by", "from"]);
    expect(await search("trial small", "order")).toEqual(["small trial", "trial small"]);
    expect(await search("small", "synonym")).not.toContain("small");
  });

  it("keeps every selected word and sign", async () => {
    const editor = await startEditor();
    const note = editor.open(
      "She has high blood pressure, and it is **severe**. He had a heart attack, stroke. [Red hot] skin.",
    );
    const search = async (part, form) =>
      texts(await editor.execute("ossicle.searchSelection", { ...note.selection(part), form }));
    expect(await search("high blood pressure,", "synonym")).toEqual(["hypertension,"]);
    expect(await search("**severe**.", "synonym")).toSatisfy(
      (found) => found.length > 0 && found.every((text) => /^\*\*[a-z -]+\*\*\.$/.test(text)),
    );
    expect(await search("heart attack, stroke.", "choice")).toEqual(["heart attack.", "stroke."]);
    expect(await search("[Red hot]", "order")).toEqual(["Hot red", "Red hot"]);
  });

  it("is a code action in other editors, whose choice replaces the selection", async () => {
    const editor = await startEditor({ capabilities: { workspace: { applyEdit: true } } });
    editor.answer = () => "with";
    const note = editor.open("He died [of with] it.");
    await note.act("[of with]", /^Search/);
    await eventually(() => note.text).toBe("He died with it.");
  });
});
