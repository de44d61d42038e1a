const [END, MASK] = [0, 1];
const UNLIKELY = 1e-9;

/** DistilBERT and BART as they would be if they expected `answers` in any gap. `|` stands between a word's tokens. */
export function scriptedSearchModels(answers: Record<string, number>) {
  return [
    scriptedModel("distilbert", answers, (piece, isFirst) => (isFirst ? piece : `##${piece}`)),
    scriptedModel("bart", answers, (piece, isFirst) => (isFirst ? `Ġ${piece}` : piece)),
  ];
}

function scriptedModel(architecture, answers, spell) {
  const vocabulary = ["</s>", "<mask>", "<other>"];
  const idOf = (token) => (vocabulary.includes(token) ? vocabulary.indexOf(token) : vocabulary.push(token) - 1);
  const spelt = Object.entries<number>(answers).map(([answer, probability]) => ({
    word: answer.replaceAll("|", ""),
    tokens: answer.split("|").flatMap((piece, at) => (piece ? [idOf(spell(piece, at === 0))] : [])),
    probability,
  }));
  const other = idOf("<other>");

  /** A whole answer is followed by the text's next token, which is always `other` or the end. */
  function predict(written, wanted) {
    const row = new Float32Array(vocabulary.length).fill(UNLIKELY);
    const open = spelt.filter(({ tokens }) => written.every((token, at) => tokens[at] === token));
    const total = written.length === 0 ? 1 : open.reduce((sum, { probability }) => sum + probability, 0);
    for (const { tokens, probability } of open) {
      for (const next of written.length < tokens.length ? [tokens[written.length]] : [other, END])
        row[next] += probability / total;
    }
    const logs = row.map(Math.log);
    const top = [...logs].map((logProbability, token) => ({ token, logProbability }));
    return {
      top: top.sort((left, right) => right.logProbability - left.logProbability).slice(0, wanted.top ?? 0),
      logProbabilities: wanted.all ? logs : Float32Array.from(wanted.tokens ?? [], (token) => logs[token]),
    };
  }

  return {
    spec: {
      architecture,
      decoderStart: [END],
      endToken: END,
      maskToken: MASK,
      window: architecture === "bart" ? 1024 : 512,
      files: { "tokenizer.json": { sha256: `${architecture} ${vocabulary}` } },
    },
    vocabulary: async () => vocabulary,
    irregularWordStarts: async () => ({ t: ["tachycardia"] }),
    tokenize: async (texts) =>
      texts.map((text) =>
        (text.match(/\w+|\S/g) ?? []).flatMap((word) => spelt.find((each) => each.word === word)?.tokens ?? [other]),
      ),
    predictMasked: async (_source, positions, wanted) => positions.map(() => predict([], wanted)),
    decode(_source, work) {
      const writtenInGap = [];
      let isGiven = true;
      return work({
        async extend(tokens, wanted) {
          const predictions = tokens.flatMap(({ token, parent, predict: isWanted }) => {
            writtenInGap.push(isGiven ? [] : [...writtenInGap[parent], token]);
            return isWanted ? [predict(writtenInGap.at(-1), wanted)] : [];
          });
          isGiven = false;
          return predictions;
        },
      });
    },
  };
}
