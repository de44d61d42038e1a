/**
 * Writes what word search proposes from: the SPECIALIST Lexicon's terms of several words, and the runs of three words
 * that the medical training prose uses again and again.
 *
 *     npx tsx lexicons/extract/extract-collocations.ts DATA
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { extractedRows } from "../build/committed-sources.js";
import { trainingProse } from "./training-prose.js";

/** A species, as in `Naja tripudians`. Those that the training prose never names are left out. */
const SPECIES =
  /^[A-Z][a-z]+(?:a|us|um|is|es|on|ys|ix|ex|o|er) ([a-z]+(?:a|us|um|is|i|ae|es|ns|or|ex|er))(?: [a-z]+)?$/;
/** Fewer documents than this show one author's habit. */
const LEAST_DOCUMENTS = 3;
/** A word with less of its context is not proposed. */
const LEAST_SHARE = 0.05;
/** Added to each context's total, so that one which was seldom seen says little. */
const UNSEEN_COUNT = 2;
/** The models know these better than counts do. */
const FUNCTION_WORD = /^(?:.{1,3}|with|from|that|this|were|have|been|than|which|their|these|there|they|also|your)$/;

const [data] = process.argv.slice(2);
if (!data) throw new Error("Usage: extract-collocations.ts DATA");
write("terms", specialistTerms());
write("collocations", collocations(trainingProse(data).counted));

function specialistTerms(): string[] {
  const seen = new Set(extractedRows("word-counts").map(([word]) => word.toLowerCase()));
  return gunzipSync(readFileSync(join(data, "lexicon/specialist-terms.txt.gz")))
    .toString("utf8")
    .split(/\r?\n/)
    .filter((term) => !SPECIES.test(term) || seen.has(SPECIES.exec(term)![1]))
    .map((term) =>
      term
        .toLowerCase()
        .replace(/'s?(?= |$)/g, "")
        .replace(/[ -]+/g, " ")
        .trim(),
    )
    .filter((term) => /^[a-z]+(?: [a-z]+)+$/.test(term));
}

/** A context such as `* to follow`, then each word that fills it with its share in thousandths. */
function collocations(texts: string[]): string[] {
  const documents = new Map<string, number>();
  for (const text of texts) {
    const runs = (text.toLowerCase().match(/[a-z]+(?:[ -][a-z]+){2,}/g) ?? []).flatMap((run) => {
      const words = run.split(/[ -]/);
      return words.slice(2).map((last, index) => `${words[index]} ${words[index + 1]} ${last}`);
    });
    for (const run of new Set(runs)) documents.set(run, (documents.get(run) ?? 0) + 1);
  }
  const usual = [...documents].filter(([, count]) => count >= LEAST_DOCUMENTS);
  return [0, 1, 2].flatMap((place) => {
    const contextOf = (run: string): string => run.split(" ").with(place, "*").join(" ");
    const totals = new Map(usual.map(([run]) => [contextOf(run), UNSEEN_COUNT]));
    for (const [run, count] of documents) {
      const context = contextOf(run);
      if (totals.has(context)) totals.set(context, totals.get(context)! + count);
    }
    const rows = new Map<string, string>();
    for (const [run, count] of usual) {
      const [context, word] = [contextOf(run), run.split(" ")[place]];
      const share = count / totals.get(context)!;
      if (share < LEAST_SHARE || FUNCTION_WORD.test(word)) continue;
      rows.set(context, `${rows.get(context) ?? context}\t${word} ${Math.round(1000 * share)}`);
    }
    return [...rows.values()];
  });
}

function write(name: string, rows: string[]): void {
  writeFileSync(new URL(`../extracted/${name}.tsv`, import.meta.url), `${[...new Set(rows)].sort().join("\n")}\n`);
}
