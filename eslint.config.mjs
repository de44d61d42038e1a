import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const PROTOCOL = { group: ["vscode", "vscode-language*"], message: "Only lsp/ and client/ speak LSP." };
const RUNTIME = { group: ["onnxruntime-*", "@huggingface/*"], message: "Only inference/ loads a runtime." };
const FRONT_ENDS = ["lsp", "cli"];
const FAMILIES = ["spelling", "context", "medication", "abbreviation", "consistency", "statistics", "plain"];
const FEATURES = ["rules", "search", "summary"];

/** The arrows of docs/architecture.md: what each folder, or file beside the folders, must not import. */
function layer(part, forbiddenParts, forbiddenPackages) {
  const isFile = part.endsWith(".ts");
  const regex = `^${isFile ? "\\./" : "(\\.\\./)+"}(${forbiddenParts.join("|")})(/|\\.js$)`;
  const message = "This import goes against the arrows in docs/architecture.md.";
  // The first rule does not look at `import()`. A selector's pattern may hold no slash.
  const selector = `ImportExpression[source.value=/${regex.replaceAll("/", "\\x2F")}/]`;
  return {
    files: [`server/src/${part}${isFile ? "" : "/**"}`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex, message }, ...forbiddenPackages] }],
      "no-restricted-syntax": ["error", { selector, message }],
    },
  };
}

/** What two families need belongs in lexicon/ or prose/. */
function family(name, forbiddenParts) {
  const others = FAMILIES.filter((other) => other !== name);
  return layer(`rules/${name}`, [...ABOVE_FEATURES, ...forbiddenParts, ...others], [PROTOCOL, RUNTIME]);
}

const ABOVE_FEATURES = [...FRONT_ENDS, "assistant"];
const BEHIND_THE_FACADE = ["assistant(?=/)", ...FEATURES, "lexicon", "prose", "inference"];

export default defineConfig(
  { ignores: ["dist", ".cache", ".vscode-test", "**/.venv"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["{client,server,lexicons,models,scripts}/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  layer("disk", [...ABOVE_FEATURES, ...FEATURES, "lexicon", "prose", "inference"], [PROTOCOL, RUNTIME]),
  layer("prose", [...ABOVE_FEATURES, ...FEATURES, "lexicon", "inference"], [PROTOCOL, RUNTIME]),
  layer("inference", [...ABOVE_FEATURES, ...FEATURES, "lexicon", "prose"], [PROTOCOL]),
  layer("lexicon", [...ABOVE_FEATURES, ...FEATURES, "prose", "inference"], [PROTOCOL, RUNTIME]),
  layer("rules", [...ABOVE_FEATURES, "search", "summary", "inference"], [PROTOCOL, RUNTIME]),
  // Spelling in context asks the search models.
  FAMILIES.map((name) => family(name, name === "context" ? ["summary"] : ["search", "summary", "inference"])),
  layer("search", [...ABOVE_FEATURES, "rules", "summary"], [PROTOCOL, RUNTIME]),
  layer("summary", [...ABOVE_FEATURES, "rules", "search"], [PROTOCOL, RUNTIME]),
  layer("assistant", FRONT_ENDS, [PROTOCOL, RUNTIME]),
  layer("lsp", ["cli", ...BEHIND_THE_FACADE], [RUNTIME]),
  layer("library", [...FRONT_ENDS, ...BEHIND_THE_FACADE], [PROTOCOL, RUNTIME]),
  layer("cli", BEHIND_THE_FACADE, [PROTOCOL, RUNTIME]),
  // The library's findings are the command line's JSON.
  layer("index.ts", ["lsp", ...BEHIND_THE_FACADE], [PROTOCOL, RUNTIME]),
  layer("assistant.ts", FRONT_ENDS, [PROTOCOL, RUNTIME]),
);
