import { describe, expect, test } from "vitest";
import { RERANKERS } from "../../../server/src/summary/choose.js";
import { extract } from "../../../server/src/summary/extract.js";
import { judgeDrafts, LEAST_TRUTH } from "../../../server/src/summary/judge.js";
import { tagWords } from "../../../server/src/summary/salience/tagger.js";
import { summarize } from "../../../server/src/summary/summarize.js";
import { lexicon, markedText, scriptedJudge, scriptedModel } from "./doubles.js";

const GENERAL = "I take steroids for my chest. «request:What can protect my bones?» Thanks.";
const TRUE = "What can protect my bones on steroids?";
const FALSE = "What steroids can protect my bones?";
const [SURE, UNSURE, LIKELY, UNLIKELY, HOPELESS] = [8, 4.5, 0.5, LEAST_TRUTH.question, -8];

function summaryOf(marked: string, odds: Record<string, number>, options = {}) {
  const { text, tagger } = markedText(marked, "message");
  const writers = [..."abc"].map((name) => scriptedModel(name, () => Object.keys(odds)));
  return summarize([...writers, tagger, scriptedJudge((draft) => odds[draft])], lexicon, text, options);
}

describe("a draft of the text's own words, which no rule faults", () => {
  test.each(RERANKERS)("is dropped on the judge's word, before %s", async (rerank) => {
    const result = await summaryOf(GENERAL, { [FALSE]: HOPELESS, [TRUE]: SURE }, { rerank });
    expect(result).toMatchObject({ summary: TRUE, leftOut: [] });
    expect(result.dropped).toMatchObject(
      Array(3).fill({ text: FALSE, reason: expect.stringContaining("does not ask") }),
    );
    expect(result).not.toHaveProperty("notice");
  });

  test("ranks below a surer one, though every model likes it better", async () => {
    const { summary, candidates } = await summaryOf(GENERAL, { [FALSE]: UNSURE, [TRUE]: SURE });
    expect(summary).toBe(TRUE);
    expect(candidates.at(-1)).toMatchObject({ text: FALSE, reason: expect.stringContaining("check it") });
  });

  test("stands with a notice where it is the best and in doubt, and the request and its subject are quoted", async () => {
    expect(await summaryOf(GENERAL, { [FALSE]: UNSURE })).toMatchObject({
      summary: FALSE,
      notice: expect.stringContaining("check it"),
      leftOut: [
        { reason: "request", text: "What can protect my bones?" },
        { reason: "request", text: "I take steroids for my chest." },
      ],
    });
  });

  test("gives way to the text's own request where it is unlikely", async () => {
    const result = await summaryOf(GENERAL, { [FALSE]: UNLIKELY });
    expect(result).toMatchObject({ summary: expect.stringContaining("What can protect my bones?"), leftOut: [] });
    expect(result.candidates.slice(0, 2)).toMatchObject([{ model: "extract" }, { text: FALSE }]);
    expect(result.notice).toContain("own words");
  });

  test.each([
    ["What can protect my bones?", "extract"],
    ["what can protect my bones", "extract"],
    ["I want something to protect my bones.", "a"],
  ])("that is only likely gives way to a plain question, and not to a plea: %s", async (request, model) => {
    const { candidates } = await summaryOf(`I take steroids for my chest. «request:${request}»`, { [FALSE]: LIKELY });
    expect(candidates[0].model).toBe(model);
  });

  test("gives way sooner in a message to a clinic", async () => {
    const message = "«request:Could you refill my inhaler?» The weather is cold. «request:I need a letter for work.»";
    const { summary } = await summaryOf(message, { "Could you refill my inhaler?": UNSURE });
    expect(summary).toBe("Could you refill my inhaler? … I need a letter for work.");
  });
});

test("of a text that is too long for it, the judge reads what the drafts draw on", async () => {
  const asked = "Can warfarin thin my hair?";
  const judge = scriptedJudge(() => SURE);
  const writer = scriptedModel("a", () => [asked], { window: 4000 });
  await summarize([writer, judge], lexicon, `${"The garden is looking fine this year. ".repeat(200)}${asked}`);
  expect(judge.texts).toEqual([expect.stringMatching(/fine this year\. Can warfarin thin my hair\?$/)]);
  expect(judge.texts[0].split(" ").length).toBeLessThanOrEqual(400);
});

test("drafts that do not fit beside the text at once are judged in turns, and each keeps its verdict", async () => {
  const drafts = Array.from({ length: 12 }, (_, index) => ({ text: `${index} ${"fine ".repeat(40)}`.trim() }));
  const judge = scriptedJudge((draft) => parseInt(draft));
  const judged = await judgeDrafts(judge, "The garden is looking fine this year. ".repeat(200), drafts, "prose");
  expect(judged.map(({ verdict }) => verdict.truth)).toEqual([...drafts.keys()]);
  expect(judge.texts).toHaveLength(6);
});

test("a notice of doubt does not hide that the text was summarized in parts", async () => {
  const asked = "Can warfarin thin my hair?";
  const writer = scriptedModel("a", () => [asked], { window: 100 });
  const text = `${"The garden is looking fine this year. ".repeat(30)}${asked}`;
  const { notice } = await summarize([writer, scriptedJudge(() => UNSURE)], lexicon, text, { mode: "question" });
  expect(notice).toMatch(/check it\..* in parts\./);
});

test("a text that is all requests is not its own summary", async () => {
  const { text, tagger } = markedText("«request:Please renew my blue inhaler today. May I swim?»", "message");
  expect(extract(text, await tagWords(tagger, lexicon, text), "question")).toBe("Please renew my blue inhaler today.");
});

test("a request that does not name its subject comes with the clause that the drafts draw on", async () => {
  const marked = "Hello all. I pulled a tick off my knee. We were camping. «request:Should I get antibiotics now?»";
  const { text, tagger } = markedText(marked, "message");
  const drafts = ["Do ticks need antibiotics?", "Should I get antibiotics for a tick?", "Is camping safe?"];
  expect(extract(text, await tagWords(tagger, lexicon, text), "question", drafts)).toBe(
    "I pulled a tick off my knee. … Should I get antibiotics now?",
  );
});

test("what follows a warning in a long sentence is quoted too", async () => {
  const { leftOut } = await summaryOf(
    "I must have walked too far on our long holiday because «warning:my left calf is hot and swollen», and I get " +
      "puffed on the stairs now, so much for being fit. «request:What can protect my bones?»",
    { "What can protect my bones?": SURE },
  );
  expect(leftOut).toMatchObject([{ reason: "warning" }, { reason: "caveat", text: expect.stringContaining("puffed") }]);
});

test.each(["Is that safe?", "Can I safely swallow the two tonight?"])(
  "«%s» is never parted from what it refers to",
  async (asked) => {
    const { text, tagger } = markedText(`Hello. I take warfarin. I was given aspirin. «request:${asked}»`, "message");
    expect(extract(text, await tagWords(tagger, lexicon, text), "question")).toContain(`given aspirin. ${asked}`);
  },
);

test("a summary that does not name its subject has that quoted beside it", async () => {
  const { summary, leftOut } = await summaryOf(
    "We live on a farm. My wife has vitiligo. «request:How do I find a trial?»",
    { "How do I find a trial?": SURE, "Is vitiligo on trial?": HOPELESS },
  );
  expect(summary).toBe("How do I find a trial?");
  expect(leftOut).toMatchObject([{ reason: "request", text: "My wife has vitiligo." }]);
});
