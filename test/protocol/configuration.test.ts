import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { RULE_NAMES } from "../../server/src/assistant.js";
import { CHOSEN_SETTINGS } from "../../server/src/lsp/protocol.js";
import { settingsSchema } from "../../server/src/lsp/settings.js";
import { machine } from "../cli/ossicle.js";
import { eventually, ROOT, startEditor } from "./test-editor.js";

const FILE = ".ossicle.json";
const TEXT = "She has anemia and oedema. Give the the zorblatinib and asprin.";

function write({ folder }, name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
}

it("gives the editor, with its default settings, and the command line the same findings", async () => {
  const editor = await startEditor({ initializationOptions: { ossicle: settingsSchema.parse({}) } });
  const overrides = [{ files: "us", dialect: "en-US", rules: { consistency: "off" }, dictionaries: ["w.dic"] }];
  write(editor, FILE, { dialect: "en-GB", ignorePaths: ["old"], overrides });
  write(editor, "w.dic", "1\nzorblatinib\n");
  write(editor, "inner/.ossicle-words.txt", "asprin\n");
  const names = ["a.md", "inner/a.md", "old/a.md", "us/a.md"].map((name) => (write(editor, name, TEXT), name));
  const findings = await machine().json(["check", editor.folder]);
  const expected = names.map((name) => findings.filter(({ file }) => file === join(editor.folder, name)));
  expect(expected.map(({ length }) => length)).toEqual([4, 3, 0, 2]);
  const notes = names.map((name) => editor.open(TEXT, name));
  await eventually(() => notes.map((note) => note.diagnostics?.map(({ message }) => message))).toEqual(
    expected.map((inFile) => inFile.map(({ message }) => message)),
  );
  expect(await notes[2].actions("asprin", ["source.fixAll"])).toEqual([]);
});

it("is followed as it appears, breaks, is mended and goes, and nothing is fixed while it is broken", async () => {
  const editor = await startEditor();
  const note = editor.open("Give asprin for anemia.", "deep/a.md");
  const fixAll = () => note.actions("asprin", ["source.fixAll"]);
  await eventually(() => note.flagged).toEqual(["asprin"]);
  write(editor, FILE, { dialect: "en-GB" });
  await eventually(() => note.flagged).toEqual(["asprin", "anemia"]);
  write(editor, FILE, '{\n"dialect": "GB" }');
  await eventually(() => note.flagged).toEqual(["asprin"]);
  expect(editor.messages).toEqual([expect.stringContaining(`${FILE}:2:12: dialect: It must be`)]);
  expect(await fixAll()).toEqual([]);
  expect(editor.messages.at(-1)).toMatch(/Nothing is fixed automatically/);
  write(editor, FILE, { words: ["asprin"] });
  await eventually(() => note.flagged).toEqual([]);
  rmSync(join(editor.folder, FILE));
  await eventually(() => note.flagged).toEqual(["asprin"]);
  expect(await fixAll()).toHaveLength(1);
});

it("gives way to a setting that the user has set, and in an untrusted workspace loads no dictionary", async () => {
  const editor = await startEditor({ initializationOptions: { extension: { trusted: false, offered: [] } } });
  write(editor, FILE, { dialect: "en-GB", rules: { consistency: "off" }, dictionaries: ["w.dic"] });
  write(editor, "w.dic", "1\nzorblatinib\n");
  const note = editor.open("For anemia and oedema, zorblatinib.", "untitled:Untitled-1");
  await eventually(() => note.flagged).toEqual(["anemia", "zorblatinib"]);
  expect(editor.messages).toContainEqual(expect.stringMatching(/dictionaries .* are not loaded/));
  for (const [ossicle, flagged] of [
    [{ dialect: "en-US" }, ["oedema", "zorblatinib"]],
    [{ dialect: "any", [CHOSEN_SETTINGS]: ["dialect"] }, ["zorblatinib"]],
  ]) {
    await editor.notify("workspace/didChangeConfiguration", { settings: { ossicle } });
    await eventually(() => note.flagged).toEqual(flagged);
  }
});

it("has a schema with every rule, which the extension contributes", () => {
  const read = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
  const [{ fileMatch, url }] = read("package.json").contributes.jsonValidation;
  const { properties, additionalProperties } = read(url);
  expect([fileMatch, additionalProperties]).toEqual([FILE, false]);
  expect(Object.keys(properties.rules.properties).sort()).toEqual(["all", ...RULE_NAMES].sort());
  const page = readFileSync(join(ROOT, "docs/configuration.md"), "utf8");
  expect(Object.keys(properties).filter((key) => !page.includes(`\`${key}\``))).toEqual([]);
});
