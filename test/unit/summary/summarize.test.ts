import { describe, expect, test } from "vitest";
import { summarize } from "../../../server/src/summary/summarize.js";
import { lexicon, markedText, scriptedModel } from "./doubles.js";

const QUESTION = " warfarin\r\nI take 5 µg,\u00a0 and my hair is thin.  Could it be the cause? ";
const PROSE =
  "The ward tried early walking after hip surgery. Those who walked went home sooner, and few of them fell.";
const STATEMENT = "Those who walked early after hip surgery on the ward went home sooner.";

function ensemble(script, spec = {}) {
  return ["a", "b", "c"].map((name) => scriptedModel(name, script, spec));
}

test("a question is read as the adapters were trained, and answered from the beams of all three models", async () => {
  const models = ensemble(() => ["Can warfarin thin hair?", "Does aspirin thin hair?", "Why is my hair thin?"], {
    architecture: "t5",
  });
  const result = await summarize([...models, markedText(QUESTION, "message").tagger], lexicon, QUESTION);
  for (const { inputs } of models) {
    expect(inputs).toMatchObject([
      { text: "ask: warfarin I take 5 µg, and my hair is thin. Could it be the cause?", tuned: true },
    ]);
  }
  expect(result).toMatchObject({ summary: "Can warfarin thin hair?", mode: "question" });
  expect(result.candidates.map(({ model }) => model).sort()).toEqual([..."aabbcc"]);
  expect(result.dropped.map(({ reason }) => reason)).toEqual(Array(3).fill(expect.stringContaining("aspirin")));
  expect(result).not.toHaveProperty("notice");
});

test.each([
  ["Could you refill my inhaler? Also I need a letter for work.", "clinic", "ask: Patient portal: Could you"],
  ["What causes gout, and is there a cure for it?", true, "ask: What causes"],
])("«%s» is read with the adapter for its kind", async (text, tuned, opening) => {
  const model = scriptedModel("a", () => ["What is it?"], { hasClinicAdapter: true });
  await summarize([model], lexicon, text);
  expect(model.inputs).toMatchObject([{ tuned, text: expect.stringContaining(opening) }]);
});

test("prose is read with its own adapters, and the mode can be forced", async () => {
  const models = ensemble(() => [STATEMENT]);
  expect(await summarize(models, lexicon, PROSE)).toMatchObject({ summary: STATEMENT, mode: "prose" });
  await summarize(models, lexicon, PROSE, { mode: "question" });
  expect(models[0].inputs).toMatchObject([
    { text: `state: ${PROSE}`, tuned: "prose" },
    { text: `ask: ${PROSE}`, tuned: true },
  ]);
});

test("the models read the sentences of prose that matter, wherever they stand, and none of their statistics", async () => {
  const { text, tagger } = markedText(
    `Her father had a stroke. «source:Walking saved 2.5 days (95% CI 1 to 4, p = 0.01).» ${"The ward was full. ".repeat(300)}` +
      "Falls were «vital:as common in both groups» (p = 0.6).",
  );
  const models = ensemble(() => ["Walking saved 2.5 days, and falls were as common in both groups."]);
  const result = await summarize([...models, tagger], lexicon, text);
  expect(models[0].inputs).toMatchObject([
    { text: "state: Walking saved 2.5 days. Falls were as common in both groups (not significant)." },
  ]);
  expect(result).not.toHaveProperty("notice");
});

test.each([
  ["", "prose", "Her sodium is now 133. GP to please recheck it in one week. Could you also review her tablets?"],
  ["message", "question", "Two weeks of knee pain after a fall, worse on the stairs and at night."],
  ["message=0.5", "question", "Is it safe to take warfarin with aspirin after a fall?"],
])("with the tag «%s» on every word, the mode is %s", async (everywhere, mode, marked) => {
  const { text, tagger } = markedText(marked, everywhere);
  expect(await summarize([...ensemble(() => []), tagger], lexicon, text)).toMatchObject({ mode });
});

test.each([
  ["message", "I feel fine. «request:Can I drive after the scan?» It is on Monday.", "Can I drive after the scan?"],
  [
    "",
    "She is a cook. «vital diagnosis:This is gout.» She has a dog. «vital:Start aspirin.»",
    "This is gout. Start aspirin.",
  ],
])("where no draft is true, what matters is quoted in its place", async (everywhere, marked, summary) => {
  const { text, tagger } = markedText(marked, everywhere);
  const models = ensemble(() => ["Is insulin the right drug for a cook who has gout and a dog?"]);
  expect(await summarize([...models, tagger], lexicon, text)).toMatchObject({ summary, leftOut: [] });
});

test("without the tagger, the result says that nothing is quoted", async () => {
  const result = await summarize(
    ensemble(() => [STATEMENT]),
    lexicon,
    PROSE,
  );
  expect(result).toMatchObject({ leftOut: [], notice: expect.stringContaining("not even a warning") });
});

test("T5 is given words for the symbols of prose that it cannot read", async () => {
  const models = ensemble(() => [STATEMENT], { architecture: "t5" });
  await summarize(models, lexicon, `${PROSE} They got <5 µg.`);
  expect(models[0].inputs[0].text).toMatch(/They got less than 5 mcg\.$/);
});

test("models that never finish a sentence leave the text's own", async () => {
  const rambling = Array.from({ length: 90 }, (_, index) => "w".repeat(index + 1)).join(" ");
  const result = await summarize(
    ensemble(() => [rambling]),
    lexicon,
    PROSE,
  );
  expect(PROSE).toContain(result.summary);
  expect(result.notice).toMatch(/No model wrote a complete sentence/);
});

test("a refused text reaches no model", async () => {
  const models = ensemble(() => [STATEMENT]);
  await expect(summarize(models, lexicon, "chest pain")).rejects.toThrow(/few words/);
  expect(models[0].inputs).toEqual([]);
});

describe("a text longer than the window", () => {
  const window = 80;
  const beds = Array.from({ length: 200 }, (_, index) => `bed${index}`);
  const sentences = beds.map((bed) => `The patient in ${bed} walked early.`).join(" ");
  const long = `${sentences} ${PROSE}`;

  test.each([
    ["in sentences", long, STATEMENT],
    ["with no full stop", long.replaceAll(".", ""), STATEMENT],
    [
      "whose parts get only untrue summaries",
      long,
      "Aspirin let the patients of the ward go home sooner after hip surgery.",
    ],
  ])("%s is read whole, in parts that fit", async (_, text, written) => {
    const models = ensemble(() => [written], { window });
    const result = await summarize(models, lexicon, text);
    for (const { inputs } of models) {
      const read = new Set(inputs.flatMap((input) => input.text.split(" ")));
      expect(beds.filter((bed) => !read.has(bed))).toEqual([]);
      expect(Math.max(...inputs.map(({ tokens }) => tokens))).toBeLessThanOrEqual(window - 2);
      expect(read).not.toContain("Aspirin");
    }
    expect(result.notice).toMatch(written === STATEMENT ? /in parts/ : /own best sentence/);
  });

  test("keeps a question that comes at its very end", async () => {
    const asked = "Can warfarin thin my hair?";
    const models = ensemble((input) => [input.includes("warfarin") ? asked : STATEMENT], { window });
    const result = await summarize(models, lexicon, `${sentences} ${asked}`, { mode: "question" });
    expect(result.summary).toBe(asked);
    expect(models[0].inputs[0].tuned).toBe("prose");
  });

  test("reports progress that only goes forward", async () => {
    const reports: [string, number][] = [];
    await summarize(
      ensemble(() => [STATEMENT], { window }),
      lexicon,
      long,
      { onProgress: (...report) => reports.push(report) },
    );
    const shares = reports.map(([, share]) => share);
    expect(shares).toEqual(shares.toSorted((first, second) => first - second));
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
    expect(reports.map(([message]) => message)).toContainEqual(expect.stringMatching(/^Reading part 2 of \d+ with b$/));
  });

  test("starts no more work once cancelled", async () => {
    const controller = new AbortController();
    const models = ensemble(() => (controller.abort(), [STATEMENT]), { window });
    await expect(summarize(models, lexicon, long, { signal: controller.signal })).rejects.toThrow(/abort/);
    expect(Math.max(...models.map(({ inputs }) => inputs.length))).toBe(1);
  });
});

test("a character that a tokenizer lost is taken from the text, or else the draft is left out", async () => {
  const models = ensemble(() => ["Is 5 \ufffdg safe?", "Is a \ufffdblocker safe?"]);
  const { candidates } = await summarize(models, lexicon, QUESTION);
  expect(candidates.map(({ text }) => text)).toEqual(Array(3).fill("Is 5 µg safe?"));
});
