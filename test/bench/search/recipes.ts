import { join } from "node:path";
import { Inference } from "../../../server/src/inference/inference.js";
import type { DecoderToken, LanguageModel } from "../../../server/src/inference/language-model.js";
import { parseQuery } from "../../../server/src/search/query.js";
import { searchWords } from "../../../server/src/search/word-search.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { printTable } from "../figures.js";
import type { SearchBench } from "../search.js";
import { queryOf } from "./queries.js";
import { figure, querySets, reciprocalRank, RESULTS } from "./ranks.js";

/** Each model alone, asked as each training recipe teaches it. OSSICLE_MANIFEST chooses the adapters. */
export async function recipesSection({ assistant, data, threads, limit = 300 }: SearchBench): Promise<void> {
  const root = join(import.meta.dirname, "../../..");
  const { lexicon } = new Speller(join(root, "dist", "lexicon"));
  const inference = new Inference({ store: assistant.models, root, device: "cpu", threads });
  const sets = querySets(data, limit);
  const rows = [];
  try {
    for (const [name, model, wrap] of WAYS_TO_ASK) {
      const row: string[] = [name];
      for (const queries of Object.values(sets)) {
        const ranks = [];
        for (const cloze of queries) {
          const { results } = await inference.use("search", (models) =>
            searchWords(models.map(wrap), lexicon, parseQuery(queryOf(cloze)), { model, top: RESULTS }),
          );
          const words = results.map(({ text }) => text);
          ranks.push(reciprocalRank(words, cloze.answer));
        }
        row.push(figure(ranks));
      }
      rows.push(row);
    }
  } finally {
    inference.dispose();
  }
  printTable(`MRR by way of asking, ${limit} queries a set`, ["model", ...Object.keys(sets)], rows);
}

const WAYS_TO_ASK = [
  ["DistilBERT", "distilbert", (model: LanguageModel) => model],
  ["BART, given the text before the gap", "bart", (model: LanguageModel) => model],
  ["BART, writing answers alone", "bart", withoutTextBeforeGap],
] as const;

/** The decoder's token at the gap becomes a second copy of its opening token, so it sees none of the text between. */
function withoutTextBeforeGap(model: LanguageModel): LanguageModel {
  const opening = model.spec.decoderStart.length - 1;
  const restart = (given: DecoderToken[]) => given.with(-1, { ...given[opening], predict: true });
  return {
    ...model,
    decode: (source, work) =>
      model.decode(source, (decoder) =>
        work({ extend: (tokens, wanted) => decoder.extend(tokens[0].parent < 0 ? restart(tokens) : tokens, wanted) }),
      ),
  };
}
