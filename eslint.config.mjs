import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const PROTOCOL = { group: ["vscode", "vscode-language*"], message: "Only lsp/ and client/ speak LSP." };
const RUNTIME = { group: ["onnxruntime-*", "@huggingface/*"], message: "Only inference/ loads a runtime." };
const FRONT_ENDS = ["lsp", "cli"];
const FEATURES = ["rules", "search", "summary"];

/** The arrows of docs/architecture.md: what each folder must not import. */
function layer(folder, forbiddenParts, forbiddenPackages) {
  const parts = {
    regex: `^(\\.\\./)+(${forbiddenParts.join("|")})(/|\\.js$)`,
    message: "This import goes against the arrows in docs/architecture.md.",
  };
  return {
    files: [`server/src/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [parts, ...forbiddenPackages] }] },
  };
}

const ABOVE_FEATURES = [...FRONT_ENDS, "assistant"];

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
  layer("rules/context", [...ABOVE_FEATURES, "summary"], [PROTOCOL, RUNTIME]),
  layer("search", [...ABOVE_FEATURES, "rules", "summary"], [PROTOCOL, RUNTIME]),
  layer("summary", [...ABOVE_FEATURES, "rules", "search"], [PROTOCOL, RUNTIME]),
  layer("lsp", ["cli", ...FEATURES, "lexicon", "prose", "inference"], [RUNTIME]),
  layer("cli", [...FEATURES, "lexicon", "prose", "inference"], [PROTOCOL, RUNTIME]),
);
