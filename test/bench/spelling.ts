// Spelling beside Aspell, Hunspell, nspell, cspell and the paper's cascade. Sections: accuracy, flags, fixes, drugs, time.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compiledLexicon } from "../../lexicons/build/cache.js";
import { readLexiconFiles } from "../../server/src/lexicon/files.js";
import { Speller } from "../../server/src/rules/spelling/speller.js";
import { printTable } from "./figures.js";
import { readRows } from "./rows.js";
import { changedWhenHidden, drugNames, mendSlips } from "./spelling/drug-safety.js";
import { automaticFixes } from "./spelling/fixes.js";
import { paperCascade } from "./spelling/paper-cascade.js";
import { installedPeers } from "./spelling/peers.js";
import { suggestionTime } from "./spelling/suggestion-time.js";
import { type Misspelled, ossicle, type System } from "./spelling/system.js";

export async function run({ data, limit, sections }: { data: string; limit?: number; sections?: string[] }) {
  const read = <Row>(name: string) => readRows<Row>(data, name).slice(0, limit);
  const wants = (section: string) => sections?.includes(section) ?? true;
  const lexiconFolder = await compiledLexicon();
  const speller = new Speller(lexiconFolder);
  const sets = new Map(
    ["cspell-train", "clinspell-dev"].map((name) => [name, read<Misspelled>(`spelling/${name}.jsonl`)]),
  );
  const lookAlikes = read<{ drug: string }>("spelling/look-alike-drugs.jsonl").map(({ drug }) => drug);
  const scratch = mkdtempSync(join(tmpdir(), "ossicle-spelling-"));
  try {
    const peers = installedPeers(scratch);
    const hunspell = peers.find(({ name }) => name === "Hunspell");
    const systems = [ossicle(speller), ...peers, ...(hunspell ? [paperCascade(hunspell, lexiconFolder)] : [])];
    if (wants("accuracy")) await accuracy(systems, sets);
    if (wants("flags")) {
      const prose = ["clinical-notes-dev", "pubmed-dev"].map((name) =>
        read<{ text: string }>(`prose/${name}.jsonl.gz`),
      );
      const texts = prose.map((rows) => rows.map(({ text }) => text).join("\n\n"));
      await flags([ossicle(speller), ...peers], texts, lookAlikes);
    }
    if (wants("fixes")) await automaticFixes(speller, data, sets, limit);
    if (wants("drugs")) drugSafety(lexiconFolder, speller, lookAlikes, limit);
    if (wants("time")) suggestionTime(lexiconFolder, scratch, [...sets.values()].flat());
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function accuracy(systems: System[], sets: Map<string, Misspelled[]>) {
  const rows = [];
  for (const system of systems) {
    const cells = [system.name];
    for (const set of sets.values()) {
      const answers = await system.suggest(set);
      const places = set.map(({ right }, row) =>
        answers[row].map((text) => text.toLowerCase()).indexOf(right.toLowerCase()),
      );
      cells.push(
        ...[1, 5].map((top) => percent(places.filter((place) => place >= 0 && place < top).length, set.length)),
      );
    }
    rows.push(cells);
  }
  const header = ["", ...[...sets.keys()].flatMap((name) => [`${name}, first`, "among five"])];
  printTable("The right word", header, rows, "Case is ignored. A word that is not flagged is a miss.");
}

async function flags(systems: System[], texts: string[], lookAlikes: string[]) {
  const rows = [];
  for (const system of systems) {
    const rates = [];
    for (const text of texts)
      rates.push(((1000 * (await system.flag(text)).length) / text.split(/\s+/).length).toFixed(2));
    rows.push([system.name, ...rates, (await system.flag(lookAlikes.join("\n"))).length]);
  }
  const header = [
    "",
    "clinical-notes-dev, per 1,000 words",
    "pubmed-dev, per 1,000 words",
    `of ${lookAlikes.length} look-alike drugs`,
  ];
  printTable(
    "Flags",
    header,
    rows,
    "The paper's cascade flags what Hunspell does. Both sets of prose hold some real typos.",
  );
}

function drugSafety(lexiconFolder: string, speller: Speller, lookAlikes: string[], limit?: number) {
  const files = readLexiconFiles(lexiconFolder);
  const groups = {
    "look-alike-drugs": lookAlikes,
    "drugs in everyday use": drugNames(files, "everyday").slice(0, limit),
    "every drug and brand in the lexicon": drugNames(files, "all").slice(0, limit),
  };
  const rows = Object.entries(groups).map(([name, drugs]) => {
    const { slips, mended, intoOtherWords } = mendSlips(speller, drugs);
    return [
      name,
      slips,
      percent(mended, slips),
      listed(intoOtherWords.map(({ slip, result }) => `${slip} → ${result}`)),
    ];
  });
  printTable("One-letter slips under `--fix`", ["", "slips", "mended", "into another word"], rows);

  const tenths = Array.from({ length: limit ? 1 : 10 }, (_, tenth) => changedWhenHidden(files, tenth));
  const total = (count: (tenth: (typeof tenths)[0]) => number) => tenths.reduce((sum, tenth) => sum + count(tenth), 0);
  const swaps = tenths.flatMap(({ intoOtherDrugs }) => intoOtherDrugs.map(({ from, to }) => `${from} → ${to}`));
  printTable(
    "Each tenth of the drugs hidden in turn, under `--fix`",
    [
      "hidden",
      "changed into a drug that the lexicon lists apart",
      "into another spelling of itself, or a word that is no drug",
    ],
    [[total(({ hidden }) => hidden), listed(swaps), total(({ changes }) => changes.length) - swaps.length]],
  );
}

function percent(count: number, total: number): string {
  return `${((100 * count) / total).toFixed(1)}%`;
}

function listed(changes: string[]): string {
  return changes.length > 0 ? `${changes.length}: ${changes.join(", ")}` : "0";
}
