import { trainingProse } from "../../../lexicons/extract/training-prose.js";
import { GapFiller } from "../../../server/src/search/gap-filler.js";
import { termEvidence } from "../../../server/src/search/term-evidence.js";
import { wordsToRead } from "../../../server/src/search/term-ranking.js";
import { readProse, readRows } from "../rows.js";
import type { SearchBench } from "../search.js";
import { builtLexicon, readWithModels } from "./model-readings.js";
import { ngramQueries, sentenceQueries, shuffled } from "./queries.js";

/** Training queries with what the models and the terms say of each. None is from a text that the counts have seen. */
export function termExamples(bench: SearchBench) {
  return readWithModels(bench, "term-examples", async (models) => {
    const lexicon = builtLexicon();
    const trials = trainingProse(bench.data).heldOut;
    const questions = readRows<{ question: string }>(bench.data, "summaries/rqe-clinical.jsonl").map(
      ({ question }) => question,
    );
    const wikipedia = readProse(bench.data, "wikipedia-train").slice(0, 30);
    // As in the editor: with the sentences on either side, and the rest of the document.
    const inDocuments = trials.flatMap((text) =>
      sentenceQueries([text])
        .slice(0, 60)
        .map((cloze) => ({
          ...cloze,
          left: `${cloze.before.length > 300 ? "" : cloze.before} ${cloze.left}`,
          right: `${cloze.right} ${cloze.after.length > 300 ? "" : cloze.after}`,
          document: text.replaceAll(cloze.sentence, ""),
        })),
    );
    const sets = [
      [sentenceQueries(trials), 0.3],
      [shuffled(inDocuments), 0.22],
      [sentenceQueries(questions), 0.36],
      [sentenceQueries(wikipedia), 0.06],
      [ngramQueries(wikipedia, 5), 0.06],
    ] as const;

    const examples = [];
    for (const [queries, share] of sets) {
      const wanted = examples.length + share * (bench.limit ?? 500);
      for (const [index, { left, right, answer, ...rest }] of queries.entries()) {
        if (examples.length >= wanted) break;
        const [gap, document] = [{ left, right, words: 1 }, rest["document"]];
        // Importance sampling: most is learnt where an uncommon answer is proposed.
        const isTelling = lexicon.logFrequency(answer) < -9.5 && termEvidence(gap, lexicon, document).has(answer);
        if (!isTelling && index % THINNING !== 0) continue;
        const filler = new GapFiller(models, lexicon, "both", true, document);
        const { words, proposals } = await filler.readGap(gap, (all) => wordsToRead(all, undefined, 14, 0));
        examples.push({ answer, weight: isTelling ? 1 : THINNING, ownProbability: words.get(answer) ?? 0, proposals });
      }
    }
    return examples;
  });
}

const THINNING = 5;
