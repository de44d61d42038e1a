import { featuresOf, massOf, wordsToRead } from "../../../server/src/search/term-ranking.js";
import type { SearchBench } from "../search.js";
import { fitLinear, writeWeights } from "./fitting.js";
import { termExamples } from "./term-examples.js";

/** Fits search/term-weights.json: first the mass of a proposal by its first token, then that of one which BART has read. */
export async function fitTermsSection(bench: SearchBench): Promise<void> {
  const examples = await termExamples(bench);
  const names = Object.keys(featuresOf(examples.flatMap(({ proposals }) => proposals)[0]));
  const withoutReading = (proposal) => ({ ...proposal, read: undefined });
  const start = { ...Object.fromEntries(names.map((name) => [name, 0])), bias: -3, bartStart: 0.3 };
  const unread = fit(
    examples.map((example) => ({ ...example, free: example.proposals.map(withoutReading), fixed: [] })),
    start,
    start,
  );
  const read = fit(
    examples.map((example) => {
      const free = wordsToRead(
        example.proposals.filter((proposal) => proposal.read !== undefined),
        unread,
      );
      return {
        ...example,
        free,
        fixed: example.proposals.filter((proposal) => !free.includes(proposal)).map(withoutReading),
      };
    }),
    unread,
    unread,
  );
  writeWeights("search/term-weights.json", { unread, read });
}

/** Maximises the likelihood of the answers by the masses of the `free` proposals. */
function fit(examples, start, fixedWeights) {
  const prepared = examples.map(({ answer, weight, ownProbability, free, fixed }) => {
    const sum = (proposals) => proposals.reduce((total, proposal) => total + massOf(proposal, fixedWeights), 0);
    return {
      weight,
      rows: free.map(featuresOf),
      place: free.findIndex(({ word }) => word === answer),
      onAnswer: ownProbability + sum(fixed.filter(({ word }) => word === answer)),
      onAll: 1 + sum(fixed),
    };
  });
  return fitLinear<(typeof prepared)[number]>(
    prepared,
    ({ weight, place, onAnswer, onAll }, scores) => {
      const masses = scores.map(Math.exp);
      const total = masses.reduce((sum, mass) => sum + mass, onAll);
      return masses.map((mass, at) => {
        const credit = at === place ? mass / (onAnswer + mass) : 0;
        return { slope: weight * (mass / total - credit), curvature: weight * Math.max(mass / total, credit / 2) };
      });
    },
    start,
    60,
  );
}
