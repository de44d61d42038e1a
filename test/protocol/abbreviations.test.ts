import { expect, it } from "vitest";
import { startEditor } from "./test-editor.js";

it("an abbreviation has a hover, a definition and references, and its list is put in", async () => {
  const editor = await startEditor({ capabilities: { workspace: { applyEdit: true } } });
  const text = "Heart failure (HF) is common.\r\nWe treat **HF** early.\r\nNo more.";
  const note = editor.open(text);
  const [defined, used] = [text.indexOf("HF"), text.lastIndexOf("HF")].map((start) => ({
    uri: note.uri,
    range: note.range(start, start + 2),
  }));
  const ask = (method, position, more) =>
    editor.request(`textDocument/${method}`, { textDocument: { uri: note.uri }, position, ...more });

  const { start: position } = used.range;
  expect((await ask("hover", position)).contents).toEqual({ kind: "plaintext", value: "HF: heart failure" });
  expect(await ask("definition", position)).toEqual([defined]);
  expect(await ask("references", position, { context: { includeDeclaration: true } })).toEqual([defined, used]);
  expect(await ask("references", position, { context: { includeDeclaration: false } })).toEqual([used]);
  expect(await ask("definition", note.rangeOf("early").start)).toEqual([]);

  await editor.execute("ossicle.insertAbbreviationList", { uri: note.uri, position });
  expect(note.text).toBe(text.replace("\r\nNo", "\r\n\r\n- HF: heart failure\r\n\r\nNo"));
  const { uri } = editor.open("Nothing is defined.", "other.md");
  await expect(editor.execute("ossicle.insertAbbreviationList", { uri, position })).rejects.toThrow(/defines no/);

  expect(await editor.execute("ossicle.readingGrade", { uri })).toBeNull();
  await editor.notify("workspace/didChangeConfiguration", { settings: { ossicle: { rules: { plain: "on" } } } });
  expect(await editor.execute("ossicle.readingGrade", { uri })).toBe(5);
});
