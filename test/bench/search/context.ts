import { readRows } from "../rows.js";
import type { SearchBench } from "../search.js";
import { mean, points, printTable } from "../figures.js";
import { readTexts } from "./queries.js";

/** What `check --context` gains on real misspellings, and what it flags in edited prose. */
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

  const abstracts = readTexts(data, "pubmed").slice(0, limit ?? 150);
  let flags = 0;
  for (const text of abstracts) {
    const document = assistant.open(text, "plaintext");
    await document.readInContext();
    flags += (await document.check()).filter(({ kind }) => kind === "context").length;
  }
  const words = abstracts.join(" ").match(/\p{L}[\p{L}'’-]*/gu)!.length;
  printTable(
    "Spelling in context",
    ["measure", "result"],
    [
      [`cspell-train (${rows.length}), right word first, first pass alone`, `${points(mean(without))}%`],
      ["the same with `--context`", `${points(mean(withContext))}%`],
      [`\`context\` flags per 1,000 words of pubmed-dev (${flags} in ${words})`, ((1000 * flags) / words).toFixed(2)],
    ],
  );
}
