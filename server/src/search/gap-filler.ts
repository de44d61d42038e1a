import type { LanguageModel } from "../inference/language-model.js";
import { denoise, type Denoiser } from "./denoising.js";
import type { FirstToken } from "./first-token.js";
import { best, fuse, mean, normalised, total } from "./fusion.js";
import { type Gap, partsOf } from "./gap.js";
import { predictMasked } from "./masked-prediction.js";
import { ngramShares } from "./ngram-counts.js";
import { termEvidence } from "./term-evidence.js";
import { describeProposals, type Proposal, withProposals, wordsToRead } from "./term-ranking.js";
import { weightsFor, weightsForShape } from "./weights.js";
import { neighboursOf, weighByAssociation } from "./word-association.js";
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
    /** The writer's own text, whose phrases propose words as terms do. */
    private readonly document = "",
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

  /** One of many words. First tokens choose those that BART then reads in full. For a `shape`, counts and terms have a say. */
  async oneOf(
    gap: Gap,
    words: string[],
    shape?: { ngrams: Map<string, number>; fits(word: string): boolean },
  ): Promise<Map<string, number>> {
    if (words.length === 0) return new Map();
    const masking = this.masked(partsOf(gap));
    if (!this.bart) return normalised(fuse(gap, words, (await masking)[0]));
    const choosing = denoise(this.bart, this.lexicon, gap, this.tuned, async (denoiser) => {
      const [[masked], { first }] = [await masking, denoiser];
      const weigh = (fused: Map<string, number>): Map<string, number> =>
        masked && shape
          ? weighByAssociation(fused, gap, this.lexicon, { ngrams: shape.ngrams, masked, first }, weightsForShape(gap))
          : fused;
      const rough = fuse(gap, words, masked, (word) => first.probabilityOf(word));
      const kept = best(weigh(rough), WORDS_READ_IN_FULL).map(([word]) => word);
      const scores = await denoiser.scorePhrases(kept);
      const exact = fuse(gap, kept, masked, (word) => Math.exp(scores[kept.indexOf(word)]));
      if (!shape) return normalised(exact);
      const proposals = masked ? await this.propose(gap, denoiser, masked, wordsToRead, shape.fits) : [];
      // These scores count the token after the word too, and the n-gram weights are made for scores that do not.
      return normalised(withProposals(weigh(normalised(exact, total(rough))), proposals));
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
        this.bart &&
          denoise(this.bart, this.lexicon, { ...gap, words }, this.tuned, (each) => each.scorePhrases(group)),
      ]);
      group.forEach((text, index) => {
        products.set(
          text,
          masked.reduce((all, at, word) => all * at.probabilityOf(wordsOf(text)[word]), 1),
        );
        if (scores) likelihoods.set(text, Math.exp(scores[index]));
      });
    }
    const [distilbert, bart] = [normalised(products), normalised(likelihoods)];
    if (!this.bart) return distilbert;
    if (!this.distilbert) return bart;
    const weights = weightsFor(gap);
    return normalised(new Map(texts.map((text) => [text, mean(bart.get(text)!, distilbert.get(text)!, weights)])));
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

  /** What the models find for the gap's first word, and what the terms propose. A model asked for by name answers alone. */
  async readGap(gap: Gap, toRead: (all: Proposal[]) => Proposal[] = wordsToRead): Promise<GapReading> {
    // The models run at the same time, and DistilBERT's words are listed while BART is still at work.
    const masking = this.masked(partsOf(gap)).then(([masked]) => ({
      masked,
      offered: masked?.words() ?? [],
      ngrams: ngramShares(gap, this.lexicon),
    }));
    const denoising =
      this.bart &&
      denoise(this.bart, this.lexicon, gap, this.tuned, async (denoiser) => {
        const bart = await denoiser.finishWords();
        const { masked } = await masking;
        return { ...bart, proposals: masked ? await this.propose(gap, denoiser, masked, toRead) : [] };
      });
    const [{ masked, offered, ngrams }, bart] = await Promise.all([masking, denoising]);
    if (!bart || !masked) {
      return {
        words: withoutRepeats(gap, fuse(gap, bart?.words ?? offered, masked, bart?.probabilityOf)),
        proposals: [],
      };
    }
    const { first, proposals } = bart;
    const words = fuse(gap, [...new Set([...bart.words, ...offered])], masked, bart.probabilityOf);
    for (const word of ngrams.keys()) if (!words.has(word) && first.starts.isWord(word)) words.set(word, 0);
    return {
      words: weighByAssociation(withoutRepeats(gap, words), gap, this.lexicon, { ngrams, masked, first }),
      proposals,
    };
  }

  private async propose(
    gap: Gap,
    denoiser: Denoiser,
    masked: FirstToken,
    toRead: (all: Proposal[]) => Proposal[],
    fits?: (word: string) => boolean,
  ): Promise<Proposal[]> {
    const evidence = withoutRepeats(gap, termEvidence(gap, this.lexicon, this.document));
    const proposals = describeProposals(evidence, gap, this.lexicon, masked, denoiser.first).filter(
      ({ word }) => fits?.(word) ?? true,
    );
    const read = toRead(proposals);
    (await denoiser.scoreStarts(read.map(({ word }) => word))).forEach((score, at) => (read[at].read = score));
    return proposals;
  }

  private async firstWord(gap: Gap): Promise<Map<string, number>> {
    const { words, proposals } = await this.readGap(gap);
    return withProposals(words, proposals);
  }
}

export interface GapReading {
  words: Map<string, number>;
  proposals: Proposal[];
}

const LEAST_LOG_PROBABILITY = -30;
const PHRASE_BEAMS = 8;
const WORDS_A_BEAM = 20;
const WORDS_READ_IN_FULL = 100;

/** The word on either side of the gap is not offered again, nor is `fever` for `fever and *`. */
function withoutRepeats<Value>(gap: Gap, words: Map<string, Value>): Map<string, Value> {
  const partner = neighboursOf({ ...gap, left: gap.left.replace(/(?<= )(?:and|or) $/, "") }).previous;
  for (const neighbour of [...Object.values(neighboursOf(gap)), partner]) if (neighbour) words.delete(neighbour);
  return words;
}
