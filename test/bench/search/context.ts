import { readRows } from "../rows.js";
import type { SearchBench } from "../search.js";
import { mean, points, printTable } from "../figures.js";
import { readTexts } from "./queries.js";

/** What `check --context` gains on real misspellings. */
export async function contextSection({ assistant, data, limit }: SearchBench): Promise<void> {
  const rows = readRows<Record<string, string>>(data, "spelling/cspell-train.jsonl").slice(0, limit);
  const [without, withContext]: number[][] = [[], []];
  for (const { wrong, right, context = wrong } of rows) {
    const document = assistant.open(context, "plaintext");
    const isRight = (text?: string) => Number(text?.toLowerCase() === right.toLowerCase());
    const isTheWord = ({ word }) => word.toLowerCase() === wrong.toLowerCase();
    const first = async () => (await document.check()).find(isTheWord)?.suggestions[0]?.text;
    without.push(isRight(await first()));
    await document.readInContext();
    withContext.push(isRight(await first()));
  }

  printTable(
    "Spelling in context",
    ["measure", "result"],
    [
      [`cspell-train (${rows.length}), right word first, first pass alone`, `${points(mean(without))}%`],
      ["the same with `--context`", `${points(mean(withContext))}%`],
    ],
  );
}

/** The wrong real words that the pass finds, and what it flags in edited prose. */
export async function realWordsSection({ assistant, data, limit }: SearchBench): Promise<void> {
  const flagsIn = async (text: string) => {
    const document = assistant.open(text, "plaintext");
    await document.readInContext();
    return (await document.check()).filter(({ kind }) => kind === "context");
  };
  const rows = readRows<Record<string, string>>(data, "written/real-words-dev.jsonl").slice(0, limit);
  const found = [];
  for (const { text, wrong, right } of rows) {
    found.push(
      Number((await flagsIn(text)).some(({ word, suggestions }) => word === wrong && suggestions[0].text === right)),
    );
  }

  const abstracts = readTexts(data, "pubmed").slice(0, limit ?? 100);
  const flagged = [];
  for (const text of abstracts) {
    for (const { start, end, word, suggestions } of await flagsIn(text)) {
      flagged.push(
        `${text.slice(Math.max(0, start - 30), start)}[${word} → ${suggestions[0].text}]${text.slice(end, end + 30)}`,
      );
    }
  }
  const flags = flagged.length;
  console.log(flagged.map((flag) => `- ${flag}\n`).join(""));
  const words = abstracts.join(" ").match(/\p{L}[\p{L}'’-]*/gu)!.length;
  printTable(
    "Wrong real words",
    ["measure", "result"],
    [
      [`real-words-dev (${rows.length}, model-written), found with the right word first`, `${points(mean(found))}%`],
      [`\`context\` flags per 1,000 words of pubmed-dev (${flags} in ${words})`, ((1000 * flags) / words).toFixed(2)],
    ],
  );
}
