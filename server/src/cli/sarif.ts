import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { RULES, type Severity } from "../assistant.js";
import { describeFinding, type LocatedFinding, positionFinder } from "./findings.js";
import { STDIN } from "./read-text.js";
import type { Product } from "./session.js";

/** A SARIF 2.1.0 log, as code-scanning services read it. `failures` are the messages of files that were not checked. */
export function formatAsSarif(findings: LocatedFinding[], failures: string[], { version }: Product): string {
  const rules = RULES.map(({ id, description, help, severity }) => ({
    id,
    shortDescription: { text: description },
    fullDescription: { text: `${description} ${help}` },
    help: { text: help },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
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

/** A misspelling is `information` in an editor, and has always been a warning here. */
const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", information: "warning", hint: "note" };

/** Suggestions are no SARIF `fixes`, which tools may apply unread: that could turn one drug into another. */
function toResult(finding: LocatedFinding): object {
  const { file, line, column, word, rule, severity, suggestions } = finding;
  const last = positionFinder(word)(word.length);
  const end =
    last.line > 1 ? { endLine: line + last.line - 1, endColumn: last.column } : { endColumn: column + word.length };
  const region = { startLine: line, startColumn: column, ...end, snippet: { text: word } };
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: message(describeFinding(finding)),
    locations: [{ physicalLocation: { artifactLocation: { uri: toUri(file) }, region } }],
    properties: { suggestions: suggestions.map(({ text }) => text), part: finding.part },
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
