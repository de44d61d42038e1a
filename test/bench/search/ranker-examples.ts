import { GapFiller, type MaskedModel } from "../../../server/src/search/gap-filler.js";
import { admittedBy } from "../../../server/src/search/word-search.js";
import type { SearchBench } from "../search.js";
import { builtLexicon, readWithModels } from "./model-readings.js";
import { type Cloze, ngramQueries, sentenceQueries, shuffled } from "./queries.js";
import { trainingTexts, writtenGaps } from "./training-texts.js";

/** More long words are read than the product reads, so that a new ranker finds those of its own choice among them. */
const BUDGET = { most: 14, least: 0.001 };
const SHAPE_BUDGET = { most: 30, least: 0 };

/** Training queries, each with all that the sources say of its words. They are read in parts, each of which `--cache` keeps. */
export async function rankerExamples(bench: SearchBench, model: MaskedModel) {
  const lexicon = builtLexicon();
  const readPart = (name: string | number, queriesOf) =>
    readWithModels(bench, `ranker-${model}-${name}`, async (models) => {
      const read = [];
      for (const { kind, left, right, answer, document, shape } of queriesOf()) {
        const gap = { left: ` ${left}`, right: `${right} `, words: 1 };
        const filler = new GapFiller(models, lexicon, "all", true, document);
        const { words } = await filler.rank(
          gap,
          model,
          shape && admittedBy(shape, lexicon),
          shape ? SHAPE_BUDGET : BUDGET,
        );
        read.push({ kind, gap, answers: [answer], isShape: Boolean(shape), words });
      }
      return read;
    });

  const examples = await readPart("written", () => writtenGaps().map((query) => ({ ...query, kind: "written" })));
  let queries;
  for (let part = 0; part < (bench.limit ?? PARTS[model]); part++) {
    const read = await readPart(part, () =>
      Object.entries(A_PART[model]).flatMap(([kind, count]) => {
        queries ??= trainingQueries(bench.data, lexicon);
        return queries[kind].slice(part * count, (part + 1) * count).map((query) => ({ ...query, kind }));
      }),
    );
    examples.push(...read);
  }
  return examples;
}

const PARTS = { distilbert: 10, modernbert: 8 };
const SENTENCES = {
  abstracts: 35,
  notes: 15,
  terms: 35,
  inDocuments: 10,
  wikipedia: 20,
  anyWords: 20,
  unfinished: 10,
  shapes: 15,
};
const A_PART = { modernbert: SENTENCES, distilbert: { ...SENTENCES, threeWords: 80, fiveWords: 80 } };

function trainingQueries(data: string, lexicon) {
  const { abstracts, notes, questions, wikipedia } = trainingTexts(data);
  const medical = shuffled([...abstracts.slice(0, 200), ...notes, ...questions.slice(0, 500)]);
  const [mixed, all] = [sentenceQueries(medical).reverse(), [...medical.slice(0, 150), ...wikipedia.slice(0, 60)]];
  // The word that a writer cannot call to mind is more often a rare one than words in general are.
  const isRare = ({ answer }: Cloze) => lexicon.has(answer) && lexicon.logFrequency(answer) < -10.5;
  const inSentence = (cloze: Cloze) => ({
    ...cloze,
    left: cloze.sentence.slice(0, cloze.offset),
    right: cloze.sentence.slice(cloze.offset + cloze.answer.length),
  });
  const anyWords = ngramQueries(all, 3)
    .map(inSentence)
    .filter(({ sentence }) => sentence.length < 200);
  const near = (text: string) => (text.length > 300 ? "" : text);
  return {
    abstracts: sentenceQueries(abstracts),
    notes: sentenceQueries(notes),
    terms: mixed.filter(isRare),
    wikipedia: sentenceQueries(wikipedia),
    anyWords,
    // As in the editor: with the sentences on either side, and the rest of the document.
    inDocuments: shuffled(abstracts).map((text) => {
      const cloze = sentenceQueries([text])[0];
      const [left, right] = [`${near(cloze.before)} ${cloze.left}`, `${cloze.right} ${near(cloze.after)}`];
      return { ...cloze, left, right, document: text.replaceAll(cloze.sentence, "") };
    }),
    unfinished: mixed.filter(({ left }) => left.split(" ").length > 6).map((cloze) => ({ ...cloze, right: "" })),
    shapes: sentenceQueries(medical)
      .filter((cloze, at) => isRare(cloze) || at % 6 === 0)
      .map((cloze, at) => {
        const letters = 1 + (at % 4);
        const [prefix, suffix] = letters === 4 ? ["", cloze.answer.slice(-4)] : [cloze.answer.slice(0, letters), ""];
        return { ...cloze, shape: { kind: "shape", prefix, suffix } };
      }),
    threeWords: ngramQueries(wikipedia, 3),
    fiveWords: ngramQueries(wikipedia, 5),
  };
}
