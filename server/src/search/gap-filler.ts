import type { LanguageModel } from "../inference/language-model.js";
import { denoise, type Denoiser } from "./denoising.js";
import type { FirstToken } from "./first-token.js";
import { best, fuse, mean, normalised } from "./fusion.js";
import { type Gap, partsOf } from "./gap.js";
import { predictMasked } from "./masked-prediction.js";
import { neighboursOf, weighByCompany } from "./word-company.js";
import type { WordSource } from "./word-source.js";

export type SearchModel = "distilbert" | "bart" | "both";

/** Asks the search models what fits a gap. Every answer maps a text to its probability. */
export class GapFiller {
  private readonly distilbert?: LanguageModel;
  private readonly bart?: LanguageModel;

  constructor(
    models: LanguageModel[],
    private readonly lexicon: WordSource,
    choice: SearchModel = "both",
    private readonly tuned = true,
  ) {
    if (choice !== "bart") this.distilbert = models.find(({ spec }) => spec.architecture === "distilbert");
    if (choice !== "distilbert") this.bart = models.find(({ spec }) => spec.architecture === "bart");
  }

  /** Any words. Where several are missing, each of the best beginnings is written in, and the text read again. */
  async anyWords(gap: Gap): Promise<Map<string, number>> {
    let phrases = await this.firstWord(gap);
    for (let words = gap.words - 1; words > 0; words--) {
      const longer = new Map<string, number>();
      for (const [phrase, probability] of best(phrases, PHRASE_BEAMS)) {
        const next = await this.firstWord({ left: `${gap.left} ${phrase} `, right: gap.right, words });
        for (const [word, share] of best(next, WORDS_A_BEAM)) longer.set(`${phrase} ${word}`, probability * share);
      }
      phrases = longer;
    }
    return phrases;
  }

  /** One of many words. First tokens choose those that BART then reads in full. */
  async oneOf(gap: Gap, words: string[], { byCompany = false } = {}): Promise<Map<string, number>> {
    if (words.length === 0) return new Map();
    const [masked] = await this.masked(partsOf(gap));
    if (!this.bart) return normalised(fuse(words, masked));
    return denoise(this.bart, this.lexicon, gap, this.tuned, async (denoiser) => {
      const weigh = (fused: Map<string, number>): Map<string, number> =>
        byCompany ? this.weigh(fused, gap, denoiser) : fused;
      const rough = weigh(fuse(words, masked, (word) => denoiser.first.probabilityOf(word)));
      const kept = best(rough, WORDS_READ_IN_FULL).map(([word]) => word);
      const scores = await denoiser.scorePhrases(kept);
      return normalised(weigh(fuse(kept, masked, (word) => Math.exp(scores[kept.indexOf(word)]))));
    });
  }

  /** One of some phrases, each of `gap.words` words. */
  async oneOfPhrases(gap: Gap, phrases: string[][]): Promise<Map<string, number>> {
    const texts = phrases.map((words) => words.join(" "));
    const masked = await this.masked(partsOf(gap));
    const products = phrases.map((words) => masked.reduce((all, at, index) => all * at.probabilityOf(words[index]), 1));
    const distilbert = normalised(new Map(texts.map((text, index) => [text, products[index]])));
    if (!this.bart) return distilbert;
    const scores = await denoise(this.bart, this.lexicon, gap, this.tuned, (denoiser) => denoiser.scorePhrases(texts));
    const bart = normalised(new Map(texts.map((text, index) => [text, Math.exp(scores[index])])));
    if (!this.distilbert) return bart;
    return normalised(new Map(texts.map((text) => [text, mean(bart.get(text)!, distilbert.get(text)!)])));
  }

  /** The mean of both models' log probabilities for each word, so that a word fits only where both find that it does. */
  async logFits(gap: Gap, words: string[]): Promise<number[]> {
    const [[masked], scores] = await Promise.all([
      this.masked(partsOf(gap)),
      denoise(this.bart!, this.lexicon, gap, this.tuned, (denoiser) => denoiser.scorePhrases(words)),
    ]);
    return words.map((word, index) => {
      const first = Math.log(masked.probabilityOf(word.split(" ")[0]));
      return (scores[index] + Math.max(first, LEAST_LOG_PROBABILITY)) / 2;
    });
  }

  /** DistilBERT's view alone, of the word between each part and the next. */
  async masked(parts: string[]): Promise<FirstToken[]> {
    return this.distilbert ? predictMasked(this.distilbert, this.lexicon, parts, this.tuned) : [];
  }

  /** The models run at the same time, and DistilBERT's words are listed while BART is still at work. */
  private async firstWord(gap: Gap): Promise<Map<string, number>> {
    const [{ masked, offered }, bart] = await Promise.all([
      this.masked(partsOf(gap)).then(([masked]) => ({ masked, offered: masked?.words() ?? [] })),
      this.bart &&
        denoise(this.bart, this.lexicon, gap, this.tuned, async (denoiser) => ({
          denoiser,
          finished: await denoiser.finishWords(),
        })),
    ]);
    if (!bart) return withoutRepeats(gap, fuse(offered, masked));
    const { denoiser, finished } = bart;
    const words = [...new Set([...finished.keys(), ...offered])];
    const denoised = (word: string): number => finished.get(word) ?? denoiser.probabilityOfUnfinished(word);
    return this.weigh(withoutRepeats(gap, fuse(words, masked, denoised)), gap, denoiser);
  }

  /** A model that is asked for by name answers alone. */
  private weigh(words: Map<string, number>, gap: Gap, { first }: Denoiser): Map<string, number> {
    return this.distilbert ? weighByCompany(words, gap, this.lexicon, (word) => first.starts.isOneToken(word)) : words;
  }
}

const LEAST_LOG_PROBABILITY = -30;
const PHRASE_BEAMS = 8;
const WORDS_A_BEAM = 20;
const WORDS_READ_IN_FULL = 100;

/** The word on either side of the gap is not offered again, nor is `fever` for `fever and *`. */
function withoutRepeats(gap: Gap, words: Map<string, number>): Map<string, number> {
  const partner = neighboursOf({ ...gap, left: gap.left.replace(/(?<= )(?:and|or) $/, "") }).previous;
  for (const neighbour of [...Object.values(neighboursOf(gap)), partner]) if (neighbour) words.delete(neighbour);
  return words;
}
