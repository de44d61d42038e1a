import type { LanguageModel, Source } from "../../../server/src/inference/language-model.js";
import { TAGS } from "../../../server/src/summary/salience/tags.js";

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
  const inputs: { text: string; tokens: number; tuned: Source["tuned"] }[] = [];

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

/**
 * A text, and a model that only tags, as the text's marks say: `«warning:chest pain»`, `«vital diagnosis:gout»`.
 * A number after a tag is its probability, as in `«warning=0.2:tired»`. The `everywhere` tags hold for every word.
 */
export function markedText(marked: string, everywhere = "") {
  const words = marked.split(/«|»/).flatMap((piece, index) => {
    const [, tags, phrase] = index % 2 ? /^(.*?):(.*)$/s.exec(piece)! : ["", "", piece];
    return (phrase.match(/\S*[\p{L}\d]\S*/gu) ?? []).map(() => `${everywhere} ${tags}`.trim().split(" "));
  });
  const logitOf = (tags: string[], tag: string) => {
    const probability = Number(tags.find((each) => each.split("=")[0] === tag)?.replace(/^\w+=?/, "") ?? 0.001) || 0.99;
    return Math.log(probability / (1 - probability));
  };
  let read = 0;
  const tagger = {
    spec: { name: "tagger", window: 512, hasTagger: true, onlyTags: true },
    tokenize: async (texts) => texts.map(() => [read++ % words.length]),
    tag: async (tokens) => tokens.map((token) => Float32Array.from(TAGS, (tag) => logitOf(words[token], tag))),
  };
  return { text: marked.replace(/«.*?:|»/g, ""), tagger: tagger as unknown as LanguageModel };
}

/** A judge whose log odds for a draft are what `oddsOf` gives. It keeps the texts that it was given to read. */
export function scriptedJudge(oddsOf: (draft: string) => number) {
  const model = scriptedModel("judge", () => [], { isJudge: true });
  const texts: string[] = [];
  const judge = async (text: number[], drafts: number[][]) => {
    const [read, ...written] = await model.detokenize([text, ...drafts]);
    texts.push(read);
    return written.map((draft) => Float32Array.of(oddsOf(draft), oddsOf(draft)));
  };
  return Object.assign(model, { judge, texts });
}

/** Off the script there is only a blank, which no word spells, at a hopeless cost. */
function nextTokens(outputs: number[][], path: number[]) {
  const following = outputs.filter((output) => path.every((token, index) => output[index] === token));
  const tokens = new Set(following.map((output) => output[path.length]));
  const top = [...tokens].map((token, rank) => ({ token, logProbability: -0.01 - rank }));
  return [...top, { token: -1, logProbability: -1e6 }];
}
