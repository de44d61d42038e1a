import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const PROTOCOL = { group: ["vscode", "vscode-language*"], message: "Only lsp/ and client/ speak LSP." };
const RUNTIME = { group: ["onnxruntime-*", "@huggingface/*"], message: "Only inference/ loads a runtime." };
const FRONT_ENDS = ["lsp", "cli"];
const FEATURES = ["spelling", "search", "summary"];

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
    files: ["{client,server,lexicons,scripts}/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  layer("prose", [...ABOVE_FEATURES, ...FEATURES, "inference"], [PROTOCOL, RUNTIME]),
  layer("inference", [...ABOVE_FEATURES, ...FEATURES, "prose"], [PROTOCOL]),
  layer("spelling", [...ABOVE_FEATURES, "search", "summary", "inference"], [PROTOCOL, RUNTIME]),
  layer("search", [...ABOVE_FEATURES, "spelling", "summary"], [PROTOCOL, RUNTIME]),
  layer("summary", [...ABOVE_FEATURES, "spelling", "search"], [PROTOCOL, RUNTIME]),
  layer("lsp", ["cli", ...FEATURES, "prose", "inference"], [RUNTIME]),
  layer("cli", [...FEATURES, "prose", "inference"], [PROTOCOL, RUNTIME]),
);
