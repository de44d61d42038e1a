import { points, printTable } from "../figures.js";
import { readProse, readRows } from "../rows.js";
import { type RulesBench, sample } from "./bench.js";

/** An unsafe line counts only where a finding touches its unsafe notation. */
export async function medication({ data, limit, open }: RulesBench): Promise<void> {
  const lines = readRows<{ text: string; unsafe: string | null }>(data, "written/medication-lines-dev.jsonl");
  const tallies = { unsafe: [0, 0], safe: [0, 0] };
  for (const { text, unsafe } of lines.slice(0, limit)) {
    const findings = await open(text, "medication", "plaintext").check();
    const at = unsafe ? text.indexOf(unsafe) : 0;
    const tally = tallies[unsafe ? "unsafe" : "safe"];
    tally[0]++;
    if (findings.some(({ start, end }) => !unsafe || (start < at + unsafe.length && end > at))) tally[1]++;
  }
  const rows = Object.entries(tallies).map(([name, [all, flagged]]) => [name, all, flagged, points(flagged / all)]);
  printTable("Dose notation: written/medication-lines-dev", ["lines", "count", "flagged", "%"], rows);
}

/** Both forms must be exact. A pair counts once in an abstract. */
export async function abbreviations({ data, limit, open }: RulesBench): Promise<void> {
  const abstracts = readRows<{ text: string; pairs: string[][] }>(data, "abbreviations/ab3p-dev.jsonl");
  const counts = [];
  for (const { text, pairs } of abstracts.slice(0, limit)) {
    const labelled = new Set(pairs.map((pair) => pair.join("\t")));
    const definitions = await open(text, "abbreviation", "plaintext").abbreviations.definitions();
    const found = new Set(definitions.map(({ short, long }) => `${short}\t${long}`));
    counts.push([[...found].filter((pair) => labelled.has(pair)).length, found.size, labelled.size]);
  }
  const row = (name: string, some: number[][]) => {
    const [right, found, labelled] = some.reduce((sums, next) => sums.map((sum, column) => sum + next[column]));
    return [name, labelled, (right / found).toFixed(3), (right / labelled).toFixed(3)];
  };
  const unread = counts.filter((_, index) => index % 2 === 1);
  printTable(
    "Definitions: ab3p-dev",
    ["abstracts", "pairs", "precision", "recall"],
    [row("all", counts), row("every second one", unread)],
  );
}

/** How often each rule speaks in the dev prose, and a sample of each family's flags, to be read. */
export async function flags({ data, limit, open }: RulesBench): Promise<void> {
  const sets = ["pmc-articles-dev", "pubmed-dev", "clinical-notes-dev"];
  for (const family of ["medication", "abbreviation", "consistency", "statistics", "plain"]) {
    const found: { set: string; rule: string; shown: string }[] = [];
    for (const set of sets) {
      for (const text of readProse(data, set).slice(0, limit)) {
        for (const { rule, start, end, word, message } of await open(text, family).check()) {
          const shown = `${text.slice(Math.max(0, start - 50), start)}«${word}»${text.slice(end, end + 40)} → ${message}`;
          found.push({ set, rule, shown: shown.replace(/\s+/g, " ") });
        }
      }
    }
    const rows = [...new Set(found.map(({ rule }) => rule))]
      .sort()
      .map((rule) => [
        rule,
        ...sets.map((set) => found.filter((flag) => flag.rule === rule && flag.set === set).length),
      ]);
    const lines = sample(found, 50).map(({ shown }, index) => `${index + 1}. ${shown}`);
    printTable(`Flags in the dev prose: ${family}`, ["rule", ...sets], rows, lines.join("\n"));
  }
}
