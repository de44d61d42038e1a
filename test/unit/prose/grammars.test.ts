import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { beforeAll, expect, test } from "vitest";

/** As much of a Markdown grammar as the injections meet, with the scopes that VS Code's own one gives. */
const HOST = {
  scopeName: "text.html.markdown",
  patterns: [
    { name: "comment.block.html", begin: "<!--", end: "-->" },
    { name: "markup.inline.raw.string.markdown", begin: "`", end: "`" },
    { name: "markup.math.inline.markdown", begin: "\\$", end: "\\$" },
  ],
};
const GRAMMARS = ["prose.injection", "directives.injection", "word-list"].map((name) =>
  JSON.parse(readFileSync(new URL(`../../../syntaxes/${name}.json`, import.meta.url), "utf8")),
);

let registry;
beforeAll(async () => {
  await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
  registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => [HOST, ...GRAMMARS].find(({ scopeName }) => scopeName === scope),
    getInjections: (scope) =>
      scope === HOST.scopeName ? GRAMMARS.filter((it) => it.injectionSelector).map((it) => it.scopeName) : [],
  });
});

async function tokens(scopeName, line, scope) {
  const grammar = await registry.loadGrammar(scopeName);
  return grammar
    .tokenizeLine(line, null)
    .tokens.filter(({ scopes }) => scope.test(scopes.at(-1)))
    .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
}

test.each([
  ["admitted to intensive care *", ["*"]],
  ["a history of * * and a *.", ["* *", "*"]],
  ["* item", []],
  ["* * *", []],
  ["it is **bold** and *E. coli* at p<0.05*", []],
  ["so 2 * 3 and x * y and dose * 2", []],
  ["in `code of * here` and $rate * time$ <!-- or * here -->", []],
])("the wildcards in %j are %j", async (line, expected) => {
  expect(await tokens(HOST.scopeName, line, /wildcard/)).toEqual(expected);
});

test.each([
  ["<!-- ossicle:disable-next-line -->", ["ossicle:", "disable-next-line"]],
  ["<!-- cSpell:ignore foo bar --> after", ["cSpell:", "ignore", " foo bar "]],
  ["<!--ossicle:enable-->", ["ossicle:", "enable"]],
  ["<!-- ossicle:disabled -->", []],
  ["not in a comment: ossicle:disable", []],
])("the directive in %j is %j", async (line, expected) => {
  expect(await tokens(HOST.scopeName, line, /ossicle$/)).toEqual(expected);
});

test("a word list has words, phrases and comments", async () => {
  expect(await tokens("source.ossicle-words", "status quo # why", /phrase|comment/)).toEqual(["status quo", "# why"]);
  expect(await tokens("source.ossicle-words", "C#", /\.word\./)).toEqual(["C#"]);
});
