/** Prints what the prose adapters learn from, as JSON Lines: `tsx prose.ts DATA SET...`. */
import { splitSentences } from "../../../server/src/prose/sentences.js";
import { SafetyCheck } from "../../../server/src/summary/faithfulness/safety.js";
import { readSentences } from "../../../server/src/summary/faithfulness/scope.js";
import { reportOf } from "../../../server/src/summary/prose/study-results.js";
import { MOST_KEY_WORDS } from "../../../server/src/summary/prose/key-sentences.js";
import { spellOutSymbols } from "../../../server/src/summary/prose/symbols.js";
import { withoutStatistics } from "../../../server/src/summary/prose/statistics.js";
import { sentencesIn, wordsOf } from "../../../server/src/summary/words.js";
import { readConclusions, sourcesOf } from "./conclusions.js";
import { readMarks } from "./marks.js";
import { readLabels, seededRandom } from "./rows.js";

/** The tagger also chooses sentences that do not matter, so the models learn to pass over some. */
const STRAY_SHARE = { conclusions: 0.7, written: 0.35 };
const random = seededRandom(1);

const [data, ...sets] = process.argv.slice(2);
if (sets.includes("conclusions")) {
  for (const { text, summary: concluded } of readConclusions(data)) {
    // Authors call a treatment safe on no evidence in the abstract, and the models must not learn to.
    const safety = new SafetyCheck(readSentences(text));
    const summary = sentencesIn(concluded)
      .filter((each) => !safety.faultOf(readSentences(each)))
      .join(" ");
    if (summary === "") continue;
    const sentences = sentencesIn(text);
    const starts = splitSentences(text).map(({ start }) => start);
    const results = reportOf(text)?.results.map(({ start }) => starts.indexOf(start)) ?? [];
    const sources = sourcesOf(sentences, summary);
    // As the product gives them: the main result, what was studied, and the other results.
    const subject = sources.filter((index) => !results.includes(index)).slice(0, 1);
    const drawnOn = sources.filter((index) => results.includes(index));
    if (results.length > 0) print(sentences, [results[0], ...subject, ...drawnOn, ...results], 0, summary);
    else print(sentences, sources, STRAY_SHARE.conclusions, summary);
  }
}
if (sets.includes("written")) {
  for (const { marked, summary } of readLabels<{ marked: string; summary: string }>("written-prose")) {
    const { text, marks } = readMarks(marked);
    const sentences = sentencesIn(text);
    const vital = splitSentences(text).flatMap(({ start, end }, index) =>
      marks.some((mark) => mark.label.endsWith("!") && mark.start < end && start < mark.end) ? [index] : [],
    );
    print(sentences, [...vital, ...sourcesOf(sentences, summary)], STRAY_SHARE.written, summary);
  }
}

function print(sentences: string[], sources: number[], strayShare: number, summary: string): void {
  const read = sentences.map(withoutStatistics);
  const strays = [...read.keys()].map((index) => ({ index, draw: random() })).filter(({ draw }) => draw < strayShare);
  const chosen = new Set<number>();
  let words = 0;
  for (const index of new Set([...sources, ...strays.sort((a, b) => a.draw - b.draw).map((each) => each.index)])) {
    const size = wordsOf(read[index]).length;
    if (words + size > MOST_KEY_WORDS) continue;
    chosen.add(index);
    words += size;
  }
  const text = read.filter((_, index) => chosen.has(index)).join(" ");
  console.log(JSON.stringify({ text: spellOutSymbols(text), summary: spellOutSymbols(withoutStatistics(summary)) }));
}
