import { describe, expect, test } from "vitest";
import { chooseSummary, RERANKERS } from "../../../server/src/summary/choose.js";
import { rerankByConsensus } from "../../../server/src/summary/consensus.js";
import { rerankAsPaper } from "../../../server/src/summary/paper-reranker.js";
import { lexicon } from "./doubles.js";

const TEXT = "I take warfarin for a clot. Can warfarin cause hair loss? Thanks.";

function drafts(byModel: Record<string, string[]>) {
  return Object.entries(byModel).flatMap(([model, texts]) =>
    texts.map((text, rank) => ({ model, text, logProbability: -0.2 * (rank + 1) })),
  );
}

describe("the paper's rerankers", () => {
  const outputs = drafts({
    a: ["Can warfarin cause hair loss?", "Can warfarin for a clot cause hair loss?"],
    b: ["What are the treatments for hair loss from blood thinners?"],
    c: ["I take warfarin for a clot."],
  });

  test("coverage weighs the four features as section 5 does", () => {
    const [best] = rerankAsPaper(TEXT, outputs, "question", "coverage");
    // Its 4 bigrams are among the text's 11, and it has 5 words to the text's 12.
    expect(best.features).toEqual({ fidelity: 8 / 15, length: 5 / 12, consensus: 1, wellformedness: 1 });
    expect(best.score).toBeCloseTo(8 / 15 + 0.01 * (5 / 12) + 20, 12);
  });

  test("length swaps the first two weights", () => {
    const [best] = rerankAsPaper(TEXT, outputs, "question", "length");
    expect(best.model).toBe("b");
    expect(best.score).toBeCloseTo(0.01 * (2 / 20) + 10 / 12 + 20, 12);
  });

  test("see only each model's best, and say why one came last", () => {
    const ranked = rerankAsPaper(TEXT, outputs, "question", "coverage");
    expect(ranked.map(({ text }) => text)).toEqual([outputs[0].text, outputs[2].text, outputs[3].text]);
    expect(ranked[2].features).toMatchObject({ consensus: 0, wellformedness: 0 });
    expect(ranked[2].reason).toMatch(/no word pair.*does not start as a question/);
  });

  test.each([
    ["What is it, and why?", 1],
    ["Is 2.5 mg or 1,000 mg safe, and why?", 1],
    ["What is it, why, and how?", 0],
    ["Warfarin: is it safe?", 0],
  ])("find «%s» well formed: %i", (text, expected) => {
    const [only] = rerankAsPaper(TEXT, drafts({ a: [text] }), "question", "coverage");
    expect(only.features.wellformedness).toBe(expected);
  });
});

describe("consensus", () => {
  const PLAIN = { sharpness: 0, support: 0, centrality: 0, length: 0, wellformedness: 0 };
  const winner = (byModel, weights?) => rerankByConsensus(TEXT, drafts(byModel), "question", weights)[0].text;

  test("picks what the models agree on, though it is nobody's best beam", () => {
    const shared = "Can warfarin cause hair loss?";
    const byModel = {
      a: ["What is a clot?", shared],
      b: ["Why take warfarin?", shared],
      c: ["Who treats hair loss?", shared],
    };
    expect(winner(byModel)).toBe(shared);
    expect(rerankByConsensus(TEXT, drafts(byModel), "question")).toHaveLength(6);
  });

  test.each([
    ["support", ["What is recommended?", "Can warfarin cause"]],
    ["centrality", ["What clot?", "Why warfarin?"]],
    ["length", ["What is recommended?", "Can warfarin cause hair loss?"]],
    ["wellformedness", ["Hair loss.", "Why warfarin?"]],
  ])("breaks a tie by %s", (feature, [first, second]) => {
    expect(winner({ a: [first], b: [second] }, PLAIN)).toBe(first);
    expect(winner({ a: [first], b: [second] }, { ...PLAIN, [feature]: 0.1 })).toBe(second);
  });

  test("gives a model's likelier beams more of its vote", () => {
    const beams = drafts({ a: ["Why warfarin?", "What clot?"] }).reverse();
    expect(rerankByConsensus(TEXT, beams, "question", PLAIN)[0].text).toBe("What clot?");
    expect(rerankByConsensus(TEXT, beams, "question", { ...PLAIN, sharpness: 2 })[0].text).toBe("Why warfarin?");
  });
});

describe.each(RERANKERS)("before %s", (reranker) => {
  const untrue = "Can aspirin cause hair loss?";

  test("an untrue draft is dropped, however many models wrote it", () => {
    const written = drafts({ a: [untrue, "Why hair loss?"], b: [untrue], c: [untrue] });
    const { summary, candidates, dropped, notice } = chooseSummary(lexicon, TEXT, written, "question", reranker);
    expect([summary, candidates.length, dropped.length, notice]).toEqual(["Why hair loss?", 1, 3, undefined]);
  });

  test("with none left, the text's own question stands in, and the writer is told", () => {
    const choice = chooseSummary(lexicon, TEXT, drafts({ a: [untrue] }), "question", reranker);
    expect(choice.summary).toBe("Can warfarin cause hair loss?");
    expect(choice.candidates).toMatchObject([{ model: "extract", text: choice.summary }]);
    expect(choice.notice).toMatch(/true to the text.*own best sentence/);
  });
});

test("prose falls back to its most central sentence", () => {
  const central = "Early walking shortened the hospital stay after hip surgery.";
  const text = `Results\n\nThe ward opened in spring last year. ${central} Walking began a day after surgery. The stay was short.`;
  expect(chooseSummary(lexicon, text, [], "prose", "consensus").summary).toBe(central);
});
