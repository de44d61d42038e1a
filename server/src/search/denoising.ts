import {
  chainOf,
  type Decoder,
  type DecoderToken,
  type LanguageModel,
  type Prediction,
} from "../inference/language-model.js";
import { UserError } from "../user-error.js";
import { FirstToken } from "./first-token.js";
import { encodeMasked, type Gap, partsOf } from "./gap.js";
import type { WordSource } from "./word-source.js";
import { type Share, WordStarts, worthWeighing } from "./word-starts.js";

/** BART reads the text with its gap, and its decoder is given the text up to the gap and lent to `work`. */
export async function denoise<Result>(
  model: LanguageModel,
  lexicon: WordSource,
  gap: Gap,
  tuned: boolean,
  work: (denoiser: Denoiser) => Promise<Result>,
): Promise<Result> {
  const starts = await WordStarts.of(model, lexicon);
  const { source, masks } = await encodeMasked(model, partsOf(gap), tuned);
  return model.decode(source, async (decoder) => {
    const given = chainOf([...model.spec.decoderStart, ...source.tokens.slice(0, masks[0])]);
    const [prediction] = await decoder.extend(given, FirstToken.WANTED);
    const following = source.tokens[masks[0] + gap.words] ?? model.spec.endToken;
    return work(
      new Denoiser(
        model,
        decoder,
        given.length,
        following,
        prediction.logProbabilities,
        new FirstToken(prediction, starts),
      ),
    );
  });
}

/** BART's decoder, standing at the gap. */
export class Denoiser {
  /** The decoder's number for the last token before the gap. */
  private readonly atGap: number;

  constructor(
    private readonly model: LanguageModel,
    private readonly decoder: Decoder,
    private tokenCount: number,
    private readonly following: number,
    private readonly firstLogProbabilities: Float32Array,
    readonly first: FirstToken,
  ) {
    this.atGap = tokenCount - 1;
  }

  /** Lets the decoder spell out its likeliest words, held to the lexicon. */
  async finishWords(): Promise<FinishedWords> {
    const { starts } = this.first;
    const words = new Map<string, number>();
    const credit = (word: string, probability: number): void =>
      void words.set(word, (words.get(word) ?? 0) + probability);
    let branches: Branch[] = this.first.likeliest().map((each) => ({ ...each, parent: this.atGap }));
    for (let round = 0; branches.length > 0; round++) {
      branches.sort((left, right) => doubtIn(right) - doubtIn(left));
      const growing = branches
        .slice(0, BRANCHES_BY_ROUND[round] ?? 0)
        .filter((branch) => doubtIn(branch) > LEAST_DOUBT);
      for (const { shares, probability } of branches.slice(growing.length)) {
        for (const { word, share } of worthWeighing(shares, probability)) credit(word, probability * share);
      }
      if (growing.length === 0) break;
      const firstNumber = this.tokenCount;
      const predictions = await this.extend(
        growing.map(({ token, parent }) => ({ token, parent, predict: true })),
        { top: CONTINUATIONS },
      );
      branches = growing.flatMap((branch, index) => {
        const longer = predictions[index].top.flatMap(({ token, logProbability }) => {
          const added = starts.continuationOf(token);
          return added
            ? [{ token, letters: branch.letters + added, probability: branch.probability * Math.exp(logProbability) }]
            : [];
        });
        const ending = longer.reduce((rest, { probability }) => rest - probability, branch.probability);
        if (starts.isWord(branch.letters)) credit(branch.letters, Math.max(0, ending));
        return longer
          .filter(({ probability }) => probability > LEAST_PROBABILITY)
          .map((each) => ({ ...each, parent: firstNumber + index, shares: starts.wordsOfLetters(each.letters).words }));
      });
    }
    const { first } = this;
    return {
      words: [...words.keys()],
      probabilityOf: (word) => words.get(word) ?? Math.min(first.probabilityOf(word), MOST_FOR_UNFINISHED),
    };
  }

  /** The log probability that each phrase, and nothing more, fills the gap. Phrases share their common start. */
  async scorePhrases(phrases: string[]): Promise<number[]> {
    const spelt = await this.model.tokenize(phrases.map((phrase) => ` ${phrase}`));
    return this.score(spelt.map((tokens) => [...tokens, this.following]));
  }

  /** The log probability that the gap starts with each word. It takes a token less for each. */
  async scoreStarts(words: string[]): Promise<number[]> {
    return words.length === 0 ? [] : this.score(await this.model.tokenize(words.map((word) => ` ${word}`)));
  }

  private async score(spelt: number[][]): Promise<number[]> {
    const tree: DecoderToken[] = [];
    const rowByPath = new Map<string, number>();
    const rows = spelt.map((tokens) => {
      let parent = this.atGap;
      return tokens.slice(0, -1).map((token) => {
        const path = `${parent} ${token}`;
        if (!rowByPath.has(path)) rowByPath.set(path, tree.push({ token, parent, predict: true }) - 1);
        parent = this.tokenCount + rowByPath.get(path)!;
        return rowByPath.get(path)!;
      });
    });
    const wanted = [...new Set(spelt.flat())];
    const longest = Math.max(...spelt.map(({ length }) => length));
    if (tree.length > MOST_TREE_TOKENS || this.atGap + longest >= this.model.spec.window) {
      throw new UserError("These words are too long to rank. Give fewer or shorter ones.");
    }
    const predictions: Prediction[] = [];
    for (let start = 0; start < tree.length; start += TOKENS_A_RUN) {
      predictions.push(...(await this.extend(tree.slice(start, start + TOKENS_A_RUN), { tokens: wanted })));
    }
    return spelt.map((tokens, phrase) =>
      tokens
        .slice(1)
        .reduce(
          (sum, next, index) => sum + predictions[rows[phrase][index]].logProbabilities[wanted.indexOf(next)],
          this.firstLogProbabilities[tokens[0]],
        ),
    );
  }

  private extend: Decoder["extend"] = (tokens, wanted) => {
    this.tokenCount += tokens.length;
    return this.decoder.extend(tokens, wanted);
  };
}

/** What BART expects in the gap. It outlives the decoder. */
export interface FinishedWords {
  words: string[];
  /** Of any word. */
  probabilityOf: (word: string) => number;
}

/** The first letters of a word, as some tokens spell them. */
interface Branch {
  token: number;
  parent: number;
  letters: string;
  probability: number;
  /** Who gets its probability if it is not followed further. */
  shares: Share[];
}

/** How much probability would go to the wrong word, were the branch given to its commonest one. */
function doubtIn({ probability, shares }: Branch): number {
  return shares.length === 0 ? 0 : probability * (1 - shares[0].share);
}

/** A run costs little more for several tokens than for one, so there are few runs. */
const BRANCHES_BY_ROUND = [6, 3];
const CONTINUATIONS = 10;
/** A token's prediction takes 200 kB several times over, and the runtime keeps the most memory that it has ever used. */
const TOKENS_A_RUN = 128;
/** The decoder keeps 37 kB for each token. Five long drug names have about 2,000 in their 120 orders. */
const MOST_TREE_TOKENS = 4096;
/** Following smaller doubts takes more runs, and ranks barely better on pubmed-dev. */
const LEAST_DOUBT = 1e-2;
/** Where a word's first token was followed and the word was not reached, the decoder passed it over. */
const MOST_FOR_UNFINISHED = 3e-3;
const LEAST_PROBABILITY = 5e-5;
