import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Assistant, resolveOptions } from "../../server/src/assistant.js";
import { ROOT } from "../cli/ossicle.js";
import { temporaryFolder } from "./store/scene.js";

const TEXT = "She has anemia and oedema. Give the the zorblatinib.";
const assistant = new Assistant({ root: ROOT, home: join(ROOT, "test/fixtures/no-home") });

function project(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isText = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isText ? content : JSON.stringify(content));
  }
  const resolve = (name = "a.md", choices = {}) =>
    resolveOptions({ folder: dirname(join(folder, name)), name: basename(name) }, choices);
  const found = async (name?, choices?) => {
    const { options, problem } = await resolve(name, choices);
    expect(problem).toBeUndefined();
    const findings = await assistant.open(TEXT, "markdown", options).check();
    return findings.map((finding) => `${nameOf(finding)}${MARKS[finding.severity]}`);
  };
  const problem = async () => (await resolve()).problem?.message.replace(join(folder, ".ossicle.json"), "");
  return { folder, resolve, found, problem };
}

const nameOf = ({ kind, rule, word }) => (kind !== "consistency" ? word : rule.includes("repeat") ? "repeat" : "mixed");
const MARKS = { information: "", hint: " hint", warning: " warning", error: " error" };
const configured = (content) => project({ ".ossicle.json": content });

test("with no file only spelling runs, and with one, even an empty one, what the editor runs", async () => {
  expect(await project({}).found()).toEqual(["zorblatinib"]);
  for (const content of ["", "// Later.\n", {}])
    expect(await configured(content).found()).toEqual(["mixed", "repeat", "zorblatinib"]);
  expect(await configured({ rules: { all: "off", spelling: "on" } }).found()).toEqual(["zorblatinib"]);
});

test("the nearest file holds, alone", async () => {
  const { found } = project({
    ".ossicle.json": { dialect: "en-GB", words: ["Zorblatinib"], rules: { consistency: "off" } },
    "us/.ossicle.json": { dialect: "en-US" },
  });
  expect(await found("deep/er/a.md")).toEqual(["anemia"]);
  expect(await found("us/a.md")).toEqual(["oedema", "repeat", "zorblatinib"]);
});

test("a later override wins, and words add up", async () => {
  const { found } = configured({
    dialect: "en-GB",
    rules: { consistency: "off", dialect: "error" },
    overrides: [
      { files: "us", dialect: "en-US", words: ["zorblatinib"] },
      { files: ["*.tex", "!b.tex"], dialect: "any", words: ["other"], rules: { "consistency/repeated-word": "hint" } },
    ],
  });
  expect(await found()).toEqual(["anemia error", "zorblatinib"]);
  expect(await found("us/b.tex")).toEqual(["oedema error"]);
  expect(await found("us/a.tex")).toEqual(["repeat hint"]);
});

test("what the user has chosen wins, but a severity switches nothing on", async () => {
  const { found } = configured({ dialect: "en-GB", rules: { consistency: "off", spelling: "off", dialect: "error" } });
  expect(await found("a.md", { dialect: "any", rules: [{ consistency: "on" }] })).toEqual(["mixed", "repeat"]);
  expect(await found("a.md", { severity: "hint" })).toEqual(["anemia hint"]);
});

test.each([
  ["drafts", ["drafts/a.md", "x/drafts/y/a.md"], ["drafts.md"]],
  ["/drafts", ["drafts/a.md"], ["x/drafts/a.md"]],
  [".\\notes\\old\\", ["notes/old/a.md"], ["x/notes/old/a.md"]],
  ["*.{tex,rst}", ["a.tex", ".x/a.rst"], ["a.md"]],
  ["notes/**/*.md", ["notes/a.md", "notes/x/a.md"], ["a.md"]],
  ["résumé.md", ["résumé.md".normalize("NFD")], ["resume.md"]],
])("the glob %s ignores what it matches, whatever the user has switched on", async (glob, ignored, checked) => {
  const { found } = configured({ ignorePaths: [glob] });
  for (const name of ignored) expect(await found(name, { rules: [{ all: "on" }] })).toEqual([]);
  for (const name of checked) expect(await found(name)).toContain("zorblatinib");
});

test("a dictionary's path starts at the file's folder, and an untrusted workspace loads none", async () => {
  const { found, resolve } = project({
    ".ossicle.json": { dictionaries: ["d\\w.dic"] },
    "d/w.dic": "1\nzorblatinib\n",
  });
  expect(await found("deep/a.md")).toEqual(["mixed", "repeat"]);
  expect(await found("a.md", { isTrusted: false })).toEqual(["mixed", "repeat", "zorblatinib"]);
  expect((await resolve("a.md", { isTrusted: false })).notice).toMatch(/not trusted/);
});

test("a byte order mark, CRLF, comments and trailing commas change nothing", async () => {
  const text = '\uFEFF// Ours.\r\n{\r\n  "$schema": "x",\r\n  "words": ["zorblatinib",], /* more */\r\n}\r\n';
  expect(await configured(text).found()).toEqual(["mixed", "repeat"]);
});

test("the example in the docs is right", async () => {
  const [example] = /(?<=```jsonc\n)[^`]+/.exec(readFileSync(join(ROOT, "docs/configuration.md"), "utf8"));
  expect(await configured(example).found()).toEqual(["anemia", "zorblatinib warning"]);
});

describe("a wrong file is named, with the line and the key", () => {
  test.each([
    ['{\r\n  "dialect": "en-AU"\r\n}', ':2:14: dialect: It must be one of "any", "en-US", "en-GB".'],
    ['{\n\n"rules": {"speling": "off"}}', ':3:11: rules.speling: There is no such key. Did you mean "spelling"?'],
    ['{"rules": {"repeated-word": "off"}}', /Did you mean "consistency\/repeated-word"\?$/],
    ['{"rules": {"spelling": false}}', /^:1:24: rules\.spelling: It must be one of "on", "off", "error"/],
    ['{"exclude": []}', /^:1:2: exclude: There is no such key\. There are dialect, rules, /],
    ['{"__proto__": {}}', /^:1:2: __proto__: There is no such key/],
    ['{"words": "one", "dialect": 1}', ":1:11: words: It must be a list in [ ]."],
    ['{"overrides": [{"files": "a"},\n {"dialect": "any"}]}', ":2:2: overrides[1].files: This key is missing."],
    ['{"overrides": [{"files": ["a", "../b"]}]}', /^:1:32: overrides\[0\]\.files\[1\]: A glob starts at/],
    ['{"ignorePaths": ["C:\\\\notes"]}', /^:1:18: ignorePaths\[0\]: A glob starts at/],
    ['{"words": [],\n "words": ["a"]}', ":2:2: words: This key is given twice."],
    ['{"dictionaries": ["a.txt"]}', /^:1:19: dictionaries\[0\]: It must name a Hunspell/],
    ['{"dictionaries": [\n"a.dic"]}', /^:2:1: dictionaries\[0\]: .+a\.dic does not exist\.$/],
    ['{"dictionaries": ["words\\my.dic"]}', /^:1:19: dictionaries\[0\]: A backslash must be doubled/],
    ['{"dialect": “en-GB”}', /^:1:13: dialect: This is not JSON\. Keys and text go in straight double quotes/],
    ['{"words": []\n"dialect": "any"}', /^:2:1: .*This is not JSON: comma expected\.$/],
    ["[]", ":1:1: It must be an object in { }."],
    ["null", ":1:1: It must be an object in { }."],
    ["[".repeat(100_000), ":1:21: It is nested too deeply."],
    [Buffer.from("\uFEFF{}", "utf16le"), " is not UTF-8. Save it as UTF-8."],
    [" ".repeat(1_000_001), /^ is larger than 1 MB/],
  ])("%#", async (content, message) => {
    const expected = typeof message === "string" ? message : expect.stringMatching(message);
    expect(await configured(content).problem()).toEqual(expected);
  });

  test("a folder", async () => {
    expect(await project({ ".ossicle.json/a": "" }).problem()).toBe(" is not a file.");
  });
});
