import type { Denoiser } from "./denoising.js";
import type { Gap } from "./gap.js";
import type { MaskedGap, MaskedScore } from "./masked-prediction.js";
import { ngramShares } from "./ngram-counts.js";
import { termEvidence, type TermEvidence } from "./term-evidence.js";
import { neighboursOf } from "./word-association.js";
import type { WordSource } from "./word-source.js";

/** A word that may fill a gap, with what each source says of it. The models' numbers are log probabilities. */
export interface GapWord {
  word: string;
  masked: MaskedScore;
  /** An estimate from its first tokens and its frequency, until it has been read. */
  bart: number;
  bartStart: number;
  isOneBartToken: boolean;
  /** BART's own, for all of a word of several tokens. */
  read?: number;
  ngramShare: number;
  evidence?: TermEvidence;
}

/** The words that a shape such as `hyper*` admits: the commonest, and a test for any that are proposed. */
export interface AdmittedWords {
  commonest: string[];
  admits(word: string): boolean;
}

/** Gathers the words that the models, the counts, the terms and the writer's document propose. */
export async function gatherWords(
  gap: Gap,
  lexicon: WordSource,
  models: { denoiser: Denoiser; masking: Promise<MaskedGap> },
  { document, shape }: { document: string; shape?: AdmittedWords },
): Promise<GapWord[]> {
  const { first } = models.denoiser;
  // The lexicon is read while the models are at work.
  const finishing = shape ? undefined : models.denoiser.finishWords();
  const [ngrams, evidence] = [ngramShares(gap, lexicon), termEvidence(gap, lexicon, document)];
  const proposed = [...ngrams.keys(), ...evidence.keys()].filter((word) => first.starts.isWord(word));
  const [finished, masked] = await Promise.all([finishing, models.masking]);
  const found = [...(finished?.words ?? []), ...masked.words(), ...proposed];
  const words = shape
    ? [...new Set([...shape.commonest, ...found.filter(shape.admits)])]
    : withoutRepeats(gap, [...new Set(found)]);
  return (await masked.score(words)).map((score, at) => {
    const word = words[at];
    return {
      word,
      masked: score,
      bart: Math.log((finished ?? first).probabilityOf(word)),
      bartStart: Math.log(first.pieceOf(word).probability),
      isOneBartToken: first.starts.isOneToken(word),
      ngramShare: ngrams.get(word) ?? 0,
      evidence: evidence.get(word),
    };
  });
}

/** The word on either side of the gap is not offered again, nor is `fever` for `fever and *`. */
export function withoutRepeats(gap: Gap, words: string[]): string[] {
  const partner = neighboursOf({ ...gap, left: gap.left.replace(/(?<= )(?:and|or) $/, "") }).previous;
  const neighbours = [...Object.values(neighboursOf(gap)), partner];
  return words.filter((word) => !neighbours.includes(word));
}
