import { isInflection, looksAlike, rivalsOf } from "../../../server/src/rules/context/rivals.js";
import { gapAt, maskInTurn, suspectsIn } from "../../../server/src/rules/context/suspects.js";
import { splitSentences } from "../../../server/src/prose/sentences.js";
import { GapFiller } from "../../../server/src/search/gap-filler.js";
import type { SearchBench } from "../search.js";
import { builtLexicon, readWithModels } from "./model-readings.js";
import { shuffled } from "./queries.js";
import { trainingTexts } from "./training-texts.js";

/**
 * Each word of some training sentences with its rivals, and words of other sentences that have been exchanged for a
 * word like them, which have what was `meant`. None is from a text that the counts have seen.
 */
export function mistakeExamples(bench: SearchBench) {
  return readWithModels(bench, "mistake-examples", async (models) => {
    const lexicon = builtLexicon();
    const filler = new GapFiller(models, lexicon);
    const count = bench.limit ?? 1000;
    const { abstracts, notes, questions } = trainingTexts(bench.data);
    const edited = sentencesOf([...abstracts, ...notes]);
    const examples = [];
    const add = async (sentence, suspects, mistake?) => {
      for await (const [suspect, expected] of maskInTurn(filler, sentence, suspects)) {
        if (mistake && suspect.start !== mistake.start) continue;
        const gap = gapAt(sentence, suspect);
        examples.push({
          word: suspect.word,
          gap,
          meant: mistake?.word,
          rivals: rivalsOf(suspect.word, gap, expected, lexicon),
        });
        if (mistake) return;
      }
    };
    // The questions are not proofread, so they do not stand for right text.
    for (const sentence of edited.slice(0, count)) await add(sentence, suspectsIn(sentence, lexicon));

    const mistype = mistyper(lexicon);
    for (const sentence of shuffled([
      ...edited.slice(count, 1.4 * count),
      ...sentencesOf(questions).slice(0, 0.2 * count),
    ])) {
      const mistake = mistype(suspectsIn(sentence, lexicon));
      if (!mistake) continue;
      const text = sentence.slice(0, mistake.start) + mistake.typed + sentence.slice(mistake.end);
      // Only the run that masks the mistake is needed, so it is made the first.
      const suspects = suspectsIn(text, lexicon);
      const place = suspects.findIndex(({ start }) => start === mistake.start);
      if (place >= 0) await add(text, suspects.slice(place % 3), mistake);
    }
    return examples;
  });
}

function sentencesOf(texts: string[]): string[] {
  const sentences = texts.flatMap((text) => splitSentences(text).map(({ start, end }) => text.slice(start, end)));
  return shuffled(
    sentences.filter((sentence) => /^[A-Z]\S*( \S+){6,30}[.?]$/.test(sentence) && !/[|#]/.test(sentence)),
  );
}

/** Picks a word and what is typed for it. Slips of speech and of autocorrection reach further than those of the fingers. */
function mistyper(lexicon) {
  const common = lexicon.matching("", "", 15_000).filter((word) => /^[a-z]{2,}$/.test(word) && !lexicon.isDrug(word));
  let state = 14;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return (suspects) => {
    // A listed sound-alike is taken where a less common word has one, since few sentences do.
    const options = shuffled<{ word: string }>(suspects).filter(
      ({ word }) => lexicon.logFrequency(word) < -7 || random() < 0.04,
    );
    const listed = options.flatMap((suspect) =>
      lexicon
        .confusables(suspect.word)
        .flatMap(({ word, logLikelihood }) => (logLikelihood > -3 ? [{ ...suspect, typed: word }] : [])),
    );
    const [suspect] = options;
    if (listed.length > 0 && random() < 0.5) return listed[0];
    if (!suspect) return undefined;
    const near = common.filter((word) => looksAlike(word, suspect.word) && !isInflection(word, suspect.word));
    const weights = near.map((word) => Math.exp(REACH * lexicon.mistakeLogLikelihood(word, suspect.word)));
    let left = random() * weights.reduce((sum, weight) => sum + weight, Math.exp(REACH * NO_MISTAKE));
    const typed = near.find((_, index) => (left -= weights[index]) < 0);
    return typed && { ...suspect, typed };
  };
}

const REACH = 0.5;
/** A word with no neighbour likelier than this is mostly left alone. */
const NO_MISTAKE = -19;
