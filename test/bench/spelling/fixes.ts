import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Assistant } from "../../../server/src/assistant.js";
import type { Speller } from "../../../server/src/rules/spelling/speller.js";
import { printTable } from "../figures.js";
import { readProse, readRows } from "../rows.js";
import type { Misspelled } from "./system.js";

const ROOT = join(import.meta.dirname, "../../..");

const NAME_FRAMES = {
  brand: ["* was started.", "- * one tablet twice daily", "She takes * 5 mg at night.", "We stopped * last week."],
  trial: ["* showed a benefit.", "as in the * trial", "Results (*) were similar.", "We read *, and agreed."],
  tool: ["* was used.", "Reads were processed with * (v1.2).", "We used the * package.", "We ran * on each sample."],
};

/** What `check --fix` does to right text and to real misspellings. */
export async function automaticFixes(speller: Speller, data: string, sets: Map<string, Misspelled[]>, limit?: number) {
  const assistant = new Assistant({ root: ROOT, home: join(ROOT, "dist/no-home"), speller });
  const changesIn = async (text: string, languageId = "plaintext") =>
    (await assistant.open(text, languageId).fixes()).map((fix) => ({ ...fix, word: text.slice(fix.start, fix.end) }));
  const judged = readJudgements();
  const named = ({ word, text }) => `${word} → ${text}`;

  const rows = [];
  const lists = [];
  for (const name of ["pmc-articles-dev", "pubmed-dev", "clinical-notes-dev"]) {
    const texts = readProse(data, name).slice(0, limit);
    const changes = [];
    for (const text of texts) changes.push(...(await changesIn(text, "markdown")).map(named));
    const wrong = changes.filter((change) => judged.get(change) === "wrong");
    const unjudged = changes.filter((change) => !judged.has(change));
    const words = texts.reduce((sum, text) => sum + text.split(/\s+/).length, 0);
    const perMillion = ((1e6 * (wrong.length + unjudged.length)) / words).toFixed(1);
    rows.push([name, words, changes.length, listed(wrong), unjudged.length, perMillion]);
    const marked = [...new Set(changes)].map((change) => (judged.has(change) ? change : `${change} (not judged)`));
    lists.push(`${name}: ${marked.join(", ")}`);
  }
  const header = ["", "words", "changes", "wrong", "not judged", "wrong or not judged, in a million words"];
  printTable("`--fix` in prose", header, rows, lists.join("\n\n"));

  const lines = readRows<{ kind: string; word: string }>(data, "written/names-dev.jsonl")
    .slice(0, limit)
    .flatMap(({ kind, word }) => NAME_FRAMES[kind].map((frame) => frame.replace("*", word)));
  const inNames = [];
  for (const line of lines) inNames.push(...(await changesIn(line)).map(named));
  const references = readProse(data, "references-dev").slice(0, limit);
  const inReferences = [];
  for (const text of references) inReferences.push(...(await changesIn(text)).map(named));
  printTable(
    "`--fix` in names",
    ["", "lines", "changes"],
    [
      ["names-dev, in four frames each", lines.length, listed(inNames)],
      ["references-dev, titles too", references.join("\n").split("\n").length, listed(inReferences)],
    ],
  );

  const misspellings = [...sets.values()].flat();
  const results = [];
  for (const { wrong, right, context = wrong } of misspellings) {
    const change = (await changesIn(context)).find(({ word }) => word === wrong);
    if (change) results.push({ ...change, isLabel: change.text.toLowerCase() === right.toLowerCase(), right });
  }
  const others = results.filter(({ isLabel }) => !isLabel);
  const wrong = others.filter((change) => judged.get(named(change)) !== "right");
  const percent = (count: number, total: number) => `${((100 * count) / total).toFixed(1)}%`;
  const mended = results.length - others.length;
  printTable(
    `\`--fix\` in the ${misspellings.length} real misspellings of ${[...sets.keys()].join(" and ")}`,
    ["mended as labelled", "precision", "the same, less wrong labels"],
    [[percent(mended, misspellings.length), percent(mended, results.length), percent(mended, mended + wrong.length)]],
    `Not as labelled: ${others.map((change) => `${named(change)} (${change.right})`).join(", ")}`,
  );
  assistant.dispose();
}

function readJudgements(): Map<string, string> {
  const lines = readFileSync(join(import.meta.dirname, "judged-changes.tsv"), "utf8").split("\n");
  const rows = lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split("\t"));
  return new Map(rows.map(([word, text, verdict]) => [`${word} → ${text}`, verdict]));
}

function listed(changes: string[]): string {
  return changes.length > 0 ? `${changes.length}: ${changes.join(", ")}` : "0";
}
