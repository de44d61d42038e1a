import { chainOf, type LanguageModel, type Prediction, type Source } from "../inference/language-model.js";

export interface BeamSettings {
  beams: number;
  /** The most tokens to write, the end token included. */
  maxTokens: number;
  minTokens?: number;
  /** A score is the log probability over the length to this power. */
  lengthPenalty?: number;
  /** No run of this many tokens is written twice. */
  noRepeatNgram?: number;
  /**
   * With this, the beams compete for this many tokens only, and each then goes its own likeliest way. So they differ
   * in how they open, where beams that compete to the end differ in a last word.
   */
  openingTokens?: number;
  signal?: AbortSignal;
  onStep?: (step: number) => void;
}

export interface Hypothesis {
  /** Without the start and end tokens. */
  tokens: number[];
  score: number;
  logProbability: number;
  /** False where `maxTokens` cut it short. */
  ended: boolean;
}

/** The best `beams` outputs, best first, as Transformers' beam search finds them without early stopping. */
export function beamSearch(model: LanguageModel, source: Source, settings: BeamSettings): Promise<Hypothesis[]> {
  const { decoderStart, endToken } = model.spec;
  const { beams: width, maxTokens, lengthPenalty = 1, openingTokens = Infinity } = settings;
  return model.decode(source, async (decoder) => {
    let pending = chainOf(decoderStart);
    let tokenCount = 0;
    let beams: Beam[] = [{ tokens: [], logProbability: 0, last: pending.length - 1 }];
    let finished: Hypothesis[] = [];
    for (let length = 1; length <= maxTokens; length++) {
      settings.signal?.throwIfAborted();
      settings.onStep?.(length);
      const banned = beams.map((beam) => bannedTokens([...decoderStart, ...beam.tokens], length, endToken, settings));
      const top = 2 * width + Math.max(...banned.map((tokens) => tokens.size));
      const choices = length <= openingTokens ? top : 1;
      const steps = bestSteps(beams, await decoder.extend(pending, { top }), banned, choices);
      tokenCount += pending.length;

      const scale = length ** lengthPenalty;
      for (const { beam, token, logProbability } of steps.slice(0, width)) {
        const ended = token === endToken;
        if (!ended && length < maxTokens) continue;
        const tokens = ended ? beam.tokens : [...beam.tokens, token];
        finished.push({ tokens, score: logProbability / scale, logProbability, ended });
      }
      finished = finished.sort((left, right) => right.score - left.score).slice(0, width);

      const living = steps.filter(({ token }) => token !== endToken).slice(0, width);
      if (living.length === 0) break;
      if (finished.length === width && living[0].logProbability / scale <= finished[width - 1].score) break;
      pending = living.map(({ beam, token }) => ({ token, parent: beam.last, predict: true }));
      beams = living.map(({ beam, token, logProbability }, index) => ({
        tokens: [...beam.tokens, token],
        logProbability,
        last: tokenCount + index,
      }));
    }
    return finished;
  });
}

interface Beam {
  tokens: number[];
  logProbability: number;
  /** The decoder's number for the beam's last token. */
  last: number;
}

function bestSteps(
  beams: Beam[],
  predictions: Prediction[],
  banned: Set<number>[],
  choices: number,
): { beam: Beam; token: number; logProbability: number }[] {
  return beams
    .flatMap((beam, index) =>
      predictions[index].top
        .filter(({ token }) => !banned[index].has(token))
        .slice(0, choices)
        .map(({ token, logProbability }) => ({ beam, token, logProbability: beam.logProbability + logProbability })),
    )
    .sort((left, right) => right.logProbability - left.logProbability);
}

function bannedTokens(written: number[], length: number, endToken: number, settings: BeamSettings): Set<number> {
  const { minTokens = 0, noRepeatNgram = 0 } = settings;
  const banned = new Set(length <= minTokens ? [endToken] : []);
  const tail = written.slice(written.length - noRepeatNgram + 1);
  for (let start = 0; noRepeatNgram > 0 && start + noRepeatNgram <= written.length; start++) {
    if (tail.every((token, offset) => written[start + offset] === token)) banned.add(written[start + tail.length]);
  }
  return banned;
}
