import type { LanguageModel, Source } from "../../../server/src/inference/language-model.js";

const DRUGS = new Set(
  "warfarin coumadin apixaban aspirin metformin lisinopril furosemide lasix hydroxyzine hydralazine penicillin insulin".split(
    " ",
  ),
);
const UNKNOWN = /^(?:zorvexa|metfromin|hydroxazine|.*(?:[äöü]|sz|cz|kk|aa).*)$/i;

/** Knows every word but the few that the tests invent. */
export const lexicon = { has: (word) => !UNKNOWN.test(word), isDrug: (word) => DRUGS.has(word.toLowerCase()) };

const END = 0;

/**
 * A model whose tokens are words, and whose beams for an input are the texts that `script` gives, likeliest first.
 * It keeps what it was given to read.
 */
export function scriptedModel(name: string, script: (input: string) => string[], spec = {}) {
  const words = ["</s>"];
  const idOf = (word) => (words.includes(word) ? words.indexOf(word) : words.push(word) - 1);
  const encode = (text: string) => (text.match(/\S+/g) ?? []).map(idOf);
  const decode = (tokens: number[]) => tokens.map((token) => words[token]).join(" ");
  const inputs: { text: string; tokens: number; tuned: boolean }[] = [];

  const model = {
    spec: {
      name,
      architecture: "bart",
      window: 512,
      decoderStart: [END],
      endToken: END,
      prompts: { question: "ask: ", prose: "state: " },
      ...spec,
    },
    tokenize: async (texts) => texts.map(encode),
    detokenize: async (sequences) => sequences.map(decode),
    async decode({ tokens, tuned }: Source, work) {
      inputs.push({ text: decode(tokens), tokens: tokens.length, tuned });
      const outputs = script(decode(tokens)).map((text) => [...encode(text), END]);
      const paths: number[][] = [];
      const extend = async (added) =>
        added.flatMap(({ token, parent, predict }) => {
          const path = parent < 0 ? [] : [...paths[parent], token];
          paths.push(path);
          return predict ? [{ top: nextTokens(outputs, path), logProbabilities: new Float32Array() }] : [];
        });
      return work({ extend });
    },
  };
  return Object.assign(model as unknown as LanguageModel, { inputs });
}

/** Off the script there is only a blank, which no word spells, at a hopeless cost. */
function nextTokens(outputs: number[][], path: number[]) {
  const following = outputs.filter((output) => path.every((token, index) => output[index] === token));
  const tokens = new Set(following.map((output) => output[path.length]));
  const top = [...tokens].map((token, rank) => ({ token, logProbability: -0.01 - rank }));
  return [...top, { token: -1, logProbability: -1e6 }];
}
