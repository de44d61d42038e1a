/** Lists the words that true summaries of questions often bring in: `tsx count-added-words.ts DATA`. */
import { writeFileSync } from "node:fs";
import { NewWords } from "../../../server/src/summary/faithfulness/new-words.js";
import { readMarks } from "./marks.js";
import { readLabels, readRows } from "./rows.js";

/** In about 6,000 summaries. A rarer word is mostly one illness's or one organ's name. */
const FEWEST_USES = 13;

interface Row {
  id: string;
  question: string;
  summary: string;
}

const [data] = process.argv.slice(2);
const questions = new Map(readRows<Row>(data, "summaries/meqsum.jsonl").map(({ id, question }) => [id, question]));
const reworded = [...readRows<Row>(data, "summaries/meqsum-restyled.jsonl"), ...readLabels<Row>("meqsum-reworded")];
const pairs = [
  ...reworded.map(({ id, summary }) => [questions.get(id)!, summary]),
  ...readLabels<Row>("written-questions").map(({ question, summary }) => [question, summary]),
  ...readLabels<Row & { marked: string }>("written-messages").map((row) => [readMarks(row.marked).text, row.summary]),
  ...readLabels<{ marked: string; summaries: string[] }>("written-library").map((row) => [
    readMarks(row.marked).text,
    row.summaries[0],
  ]),
];
const uses = new Map<string, number>();
for (const root of pairs.flatMap(([text, summary]) => new NewWords(text).in(summary))) {
  uses.set(root, (uses.get(root) ?? 0) + 1);
}
const usual = [...uses].flatMap(([root, count]) => (count >= FEWEST_USES ? root : []));
writeFileSync(
  new URL("../../../server/src/summary/faithfulness/usual-new-words.json", import.meta.url),
  `${JSON.stringify(usual.sort(), undefined, 2)}\n`,
);
