import type { LanguageModel } from "../inference/language-model.js";
import { UserError } from "../user-error.js";
import { denoise, type Denoiser } from "./denoising.js";
import type { FirstToken } from "./first-token.js";
import { best, normalised, powerMean } from "./fusion.js";
import { contextLength, type Gap, partsOf } from "./gap.js";
import { type AdmittedWords, type GapWord, gatherWords, withoutRepeats } from "./gap-words.js";
import { type MaskedGap, predictFirstPieces, predictMasked } from "./masked-prediction.js";
import { describer, probabilitiesOf, rankerFor, scoreOf } from "./ranker.js";
import { predictWholeWords } from "./whole-word-prediction.js";
import type { WordSource } from "./word-source.js";

export type SearchModel = "distilbert" | "bart" | "modernbert" | "both" | "all";
export type MaskedModel = "distilbert" | "modernbert";

/** Asks the search models what fits a gap. Every answer maps a text to its probability. */
export class GapFiller {
  private readonly distilbert?: LanguageModel;
  private readonly bart?: LanguageModel;
  private readonly modernbert?: LanguageModel;

  constructor(
    models: LanguageModel[],
    private readonly lexicon: WordSource,
    choice: SearchModel = "all",
    private readonly tuned = true,
    /** The writer's own text, whose phrases propose words as terms do. */
    private readonly document = "",
  ) {
    for (const name of ["distilbert", "bart", "modernbert"] as const) {
      const isChosen = choice === name || choice === "all" || (choice === "both" && name !== "modernbert");
      if (isChosen) this[name] = models.find(({ spec }) => spec.architecture === name);
    }
    if (choice === "modernbert" && !this.modernbert) {
      throw new UserError("ModernBERT is not installed. `ossicle models install search` downloads it.");
    }
  }

  /** Any words. Where several are missing, each of the best beginnings is written in, and the text read again. */
  async anyWords(gap: Gap): Promise<Map<string, number>> {
    const model = this.maskedModelFor(gap);
    let phrases = await this.firstWord(gap, model);
    for (let words = gap.words - 1; words > 0; words--) {
      const longer = new Map<string, number>();
      for (const [phrase, probability] of best(phrases, PHRASE_BEAMS)) {
        const next = await this.firstWord({ left: `${gap.left} ${phrase} `, right: gap.right, words }, model);
        for (const [word, share] of best(next, WORDS_A_BEAM)) longer.set(`${phrase} ${word}`, probability * share);
      }
      phrases = longer;
    }
    return phrases;
  }

  async wordOfShape(gap: Gap, shape: AdmittedWords): Promise<Map<string, number>> {
    const model = this.maskedModelFor(gap);
    if (!model || !this.bart || shape.commonest.length === 0) return this.oneOf(gap, shape.commonest);
    return (await this.rank(gap, model, shape)).probabilities;
  }

  /** One of some words, by the models alone. First tokens choose those that BART reads in full. */
  async oneOf(gap: Gap, words: string[]): Promise<Map<string, number>> {
    if (words.length === 0) return new Map();
    const model = this.maskedModelFor(gap);
    const masking = model && this.probabilitiesBy(model, gap, words);
    if (!this.bart) return normalised((await masking)!);
    const choosing = this.denoise(gap, async (denoiser) => {
      const masked = await masking;
      const fused = (word: string, bart: number): [string, number] => [
        word,
        powerMean(bart, masked?.get(word) ?? bart),
      ];
      const rough = new Map(words.map((word) => fused(word, denoiser.first.probabilityOf(word))));
      const kept = best(rough, WORDS_READ_IN_FULL).map(([word]) => word);
      const scores = await denoiser.scorePhrases(kept);
      return normalised(new Map(kept.map((word, at) => fused(word, Math.exp(scores[at])))));
    });
    return (await Promise.all([masking, choosing]))[1];
  }

  /** One of some phrases. Those of one length are read together, with a mask for each word. */
  async oneOfPhrases(gap: Gap, texts: string[]): Promise<Map<string, number>> {
    const [products, likelihoods] = [new Map<string, number>(), new Map<string, number>()];
    const wordsOf = (text: string): string[] => text.split(/[\s,;:]+/);
    for (const words of new Set(texts.map((text) => wordsOf(text).length))) {
      const group = texts.filter((text) => wordsOf(text).length === words);
      const [masked, scores] = await Promise.all([
        this.masked(partsOf({ ...gap, words })),
        this.bart && this.denoise({ ...gap, words }, (denoiser) => denoiser.scorePhrases(group)),
      ]);
      group.forEach((text, index) => {
        products.set(
          text,
          masked.reduce((all, at, word) => all * at.probabilityOf(wordsOf(text)[word]), 1),
        );
        if (scores) likelihoods.set(text, Math.exp(scores[index]));
      });
    }
    const [masked, bart] = [normalised(products), normalised(likelihoods)];
    if (!this.bart) return masked;
    if (!this.distilbert) return bart;
    return normalised(new Map(texts.map((text) => [text, powerMean(bart.get(text)!, masked.get(text)!)])));
  }

  /** Each word's log probability by BART, and by the masked model that suits the gap. A phrase counts there by its first word. */
  async read(gap: Gap, words: string[]): Promise<{ bart: number; masked: number }[]> {
    const firstWords = words.map((word) => word.split(" ")[0]);
    const [masked, bart] = await Promise.all([
      this.predict(this.maskedModelFor(gap)!, gap).then((prediction) => prediction.score(firstWords)),
      this.denoise(gap, (denoiser) => denoiser.scorePhrases(words)),
    ]);
    return words.map((_, at) => ({ bart: bart[at], masked: Math.max(masked[at].whole, LEAST_LOG_PROBABILITY) }));
  }

  /** The quickest masked model's view of the word between each part and the next. */
  async masked(parts: string[]): Promise<FirstToken[]> {
    const model = this.distilbert ?? this.modernbert;
    return model ? predictMasked(model, this.lexicon, parts, this.tuned) : [];
  }

  /** DistilBERT is tuned on fragments, and is quick enough for the many runs that several stars take. */
  maskedModelFor(gap: Gap): MaskedModel | undefined {
    if (!this.distilbert) return this.modernbert && "modernbert";
    return this.modernbert && gap.words === 1 && contextLength(gap) > LONGEST_FRAGMENT ? "modernbert" : "distilbert";
  }

  /** Ranks all that is proposed, has BART read the long words that have a chance, and ranks again. */
  async rank(
    gap: Gap,
    model: MaskedModel,
    shape?: AdmittedWords,
    budget = shape ? SHAPE_BUDGET : GAP_BUDGET,
  ): Promise<Ranking> {
    const masking = this.predict(model, gap);
    const ranking = this.denoise(gap, async (denoiser) => {
      const words = await gatherWords(gap, this.lexicon, { denoiser, masking }, { document: this.document, shape });
      const describe = describer(gap, words, this.lexicon);
      const score = (word: GapWord): number => scoreOf(rankerFor[model], Object.values(describe(word)));
      const scores = words.map(score);
      const toRead = placesToRead(words, probabilitiesOf(scores, shape !== undefined), budget);
      (await denoiser.scoreStarts(toRead.map((at) => words[at].word))).forEach((read, index) => {
        const at = toRead[index];
        words[at].read = read;
        scores[at] = score(words[at]);
      });
      const probabilities = probabilitiesOf(scores, shape !== undefined);
      return { words, probabilities: new Map(words.map(({ word }, at) => [word, probabilities[at]])) };
    });
    return (await Promise.all([masking, ranking]))[1];
  }

  /** A model that is asked for by name answers alone. */
  private async firstWord(gap: Gap, model?: MaskedModel): Promise<Map<string, number>> {
    if (model && this.bart) return (await this.rank(gap, model)).probabilities;
    if (model) return this.probabilitiesBy(model, gap);
    const { words, probabilityOf } = await this.denoise(gap, (denoiser) => denoiser.finishWords());
    return new Map(withoutRepeats(gap, words).map((word) => [word, probabilityOf(word)]));
  }

  private async probabilitiesBy(model: MaskedModel, gap: Gap, given?: string[]): Promise<Map<string, number>> {
    const prediction = await this.predict(model, gap);
    const words = given ?? withoutRepeats(gap, prediction.words());
    return new Map((await prediction.score(words)).map(({ whole }, at) => [words[at], Math.exp(whole)]));
  }

  private predict(model: MaskedModel, gap: Gap): Promise<MaskedGap> {
    return model === "modernbert"
      ? predictWholeWords(this.modernbert!, this.lexicon, gap)
      : predictFirstPieces(this.distilbert!, this.lexicon, gap, this.tuned);
  }

  private denoise<Result>(gap: Gap, work: (denoiser: Denoiser) => Promise<Result>): Promise<Result> {
    return denoise(this.bart!, this.lexicon, gap, this.tuned, work);
  }
}

interface Ranking {
  words: GapWord[];
  probabilities: Map<string, number>;
}

/** How many long words BART reads in full, and the least probability that is worth a run of its decoder. */
interface ReadingBudget {
  most: number;
  least: number;
}

export function placesToRead(words: GapWord[], probabilities: number[], { most, least }: ReadingBudget): number[] {
  return [...words.keys()]
    .filter((at) => !words[at].isOneBartToken && probabilities[at] > least)
    .sort((left, right) => probabilities[right] - probabilities[left])
    .slice(0, most);
}

/** In words on both sides together: the paper's queries are 5-grams at most. */
const LONGEST_FRAGMENT = 4;
const LEAST_LOG_PROBABILITY = -30;

// Limits on the work.
export const GAP_BUDGET: ReadingBudget = { most: 8, least: 0.01 };
export const SHAPE_BUDGET: ReadingBudget = { most: 30, least: 0 };
const PHRASE_BEAMS = 8;
const WORDS_A_BEAM = 20;
const WORDS_READ_IN_FULL = 100;
