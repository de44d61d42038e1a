// `npm start` shows the features on examples/, first those that need no model.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { HOST_TARGET, RUNTIME_TARGETS } from "./build/runtime.mjs";

const root = resolve(import.meta.dirname, "..");
const hasRuntime = RUNTIME_TARGETS.includes(HOST_TARGET);
const EXIT_FINDINGS = 1;
const QUERIES = [
  "She was admitted to the intensive care *",
  "The biopsy showed chronic *itis of the stomach.",
  "He was treated [of with by] intravenous antibiotics.",
];

const steps = hasRuntime ? [showSpelling, showRules, showWordSearch, showSummary] : [showSpelling, showRules];
if (!steps.every((step) => step())) {
  console.log("\nThe tour stopped at the error above. `npm start` goes on where a download broke off.");
  process.exitCode = 2;
}
if (!hasRuntime)
  console.log(`\nONNX Runtime has no build for ${HOST_TARGET}, so spelling and the rules alone work here.`);
showNextStep();

function showSpelling(): boolean {
  heading("1. Spelling, which needs no model");
  quote("examples/clinic-letter.md");
  return ossicle(["check", "examples/clinic-letter.md"], EXIT_FINDINGS);
}

function showRules(): boolean {
  heading("2. Doses that are misread, abbreviations, consistency and statistics");
  return ["examples/discharge-note.md", "examples/abstract.md"].every((path) => {
    quote(path);
    return ossicle(["check", path, "--rules", "medication,abbreviation,consistency,statistics"], EXIT_FINDINGS);
  });
}

function showWordSearch(): boolean {
  heading("3. Word search. The models are fetched once; Ctrl+C stops, and the next run resumes");
  return ossicle(["models", "install", "search"]) && QUERIES.every((query) => ossicle(["fill", query, "--top", "3"]));
}

function showSummary(): boolean {
  heading("4. A summary, with quotations of what it leaves out");
  if (!ossicle(["models", "install", "summary"])) return false;
  quote("examples/question.txt");
  return ossicle(["summarize", "examples/question.txt"]);
}

function showNextStep(): void {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  heading("Put the extension into VS Code");
  console.log("  npm run package");
  console.log(`  code --install-extension ossicle-${hasRuntime ? HOST_TARGET : "spelling-only"}-${version}.vsix`);
  console.log("  code examples\n");
  console.log("For a Word document: npx ossicle review FILE.docx\n");
  console.log(
    "The extension shares the command line's models. Ossicle is a writing aid: read what it offers before you use it.",
  );
}

/** Shows a command as one would type it, runs it, and says whether it ended as expected. */
function ossicle(words: string[], expectedStatus = 0): boolean {
  console.log(`\n$ ossicle ${words.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")}`);
  const { status } = spawnSync(process.execPath, [join("dist", "cli.js"), ...words], { cwd: root, stdio: "inherit" });
  return status === 0 || status === expectedStatus;
}

function heading(title: string): void {
  console.log(`\n${title}\n${"=".repeat(title.length)}`);
}

function quote(path: string): void {
  console.log(`\n${readFileSync(join(root, path), "utf8").trimEnd().replace(/^/gm, "  | ")}`);
}
