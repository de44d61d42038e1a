import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Finding } from "../assistant.js";
import { describeFinding, type LocatedFinding } from "./findings.js";
import { STDIN } from "./read-text.js";
import type { Product } from "./session.js";

/** A SARIF 2.1.0 log, as code-scanning services read it. `failures` are the messages of files that were not checked. */
export function formatAsSarif(findings: LocatedFinding[], failures: string[], { version }: Product): string {
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const notifications = failures.map((failure) => ({ level: "error", message: message(failure) }));
  const run = {
    tool: { driver: { name: "ossicle", version, rules } },
    invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications: notifications }],
    columnKind: "utf16CodeUnits",
    newlineSequences: ["\r\n", "\n", "\r"],
    results: findings.map(toResult),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] })}\n`;
}

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

const RULES: Record<Finding["kind"], string> = {
  spelling: "A word that is misspelled or unknown.",
  dialect: "A word that is spelled as in the other dialect.",
  context: "A real word that seems wrong in its sentence.",
};

/** Suggestions are no SARIF `fixes`, which tools may apply unread: that could turn one drug into another. */
function toResult(finding: LocatedFinding): object {
  const { file, line, column, word, kind, suggestions } = finding;
  const region = { startLine: line, startColumn: column, endColumn: column + word.length, snippet: { text: word } };
  return {
    ruleId: kind,
    level: "warning",
    message: message(describeFinding(finding)),
    locations: [{ physicalLocation: { artifactLocation: { uri: toUri(file) }, region } }],
    properties: { suggestions },
  };
}

/** In a SARIF message, brackets make links and braces make placeholders. */
function message(text: string): { text: string } {
  return { text: text.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

/** Relative to the working folder where the file is inside it, since services match results to the repository so. */
function toUri(file: string): string {
  if (file === STDIN) return "stdin";
  const path = relative(process.cwd(), file);
  const segments = path.split(sep);
  return segments[0] === ".." || isAbsolute(path)
    ? pathToFileURL(file).href
    : segments.map(encodeURIComponent).join("/");
}
