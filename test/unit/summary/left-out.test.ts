import { describe, expect, test } from "vitest";
import { clausesOf } from "../../../server/src/summary/salience/clauses.js";
import { tagWords } from "../../../server/src/summary/salience/tagger.js";
import { summarize } from "../../../server/src/summary/summarize.js";
import { lexicon, markedText, scriptedModel } from "./doubles.js";

async function quoted(marked: string, summary: string, everywhere = "message") {
  const { text, tagger } = markedText(marked, everywhere);
  // The paper's reranker takes the one draft, where ours might prefer the text's own words.
  const result = await summarize([scriptedModel("a", () => [summary]), tagger], lexicon, text, { rerank: "coverage" });
  expect(result.summary).toBe(summary);
  for (const { start, end, text: quotation } of result.leftOut) expect(text.slice(start, end)).toBe(quotation);
  return result.leftOut.map(({ reason, text }) => `${reason}: ${text}`);
}

describe("beside a question", () => {
  const REFILL = "Can I have a refill of lisinopril?";

  test("a warning comes first, then a request that the summary lacks, and not one that it has", async () => {
    const marked =
      "I need a «request:refill of lisinopril». Can you «request:send the form»? The garden is fine. " +
      "I get «warning:pressure in my chest» on the stairs.";
    expect(await quoted(marked, REFILL)).toEqual([
      "warning: I get pressure in my chest on the stairs.",
      "request: Can you send the form?",
    ]);
  });

  test("a warning is quoted though the summary has its words", async () => {
    const marked = "Hello there. Why do I have «warning:black stools»?";
    expect(await quoted(marked, "Why do I have black stools?")).toEqual(["warning: Why do I have black stools?"]);
  });

  test("the likelier warning comes first", async () => {
    const marked = "I feel «warning=0.7:very faint». Refill my lisinopril. I «warning=0.9:coughed up blood».";
    expect(await quoted(marked, REFILL)).toEqual(["warning: I coughed up blood.", "warning: I feel very faint."]);
  });

  test("a warning in a short sentence brings the rest of it along", async () => {
    const sentence =
      "It may be nothing but my «warning:stools have been black» since Sunday and I got a bit dizzy on the stairs.";
    expect(await quoted(`Refill my lisinopril. ${sentence}`, REFILL)).toEqual([
      `warning: ${markedText(sentence).text}`,
    ]);
  });

  test("a text with no stops is cut where its subject changes", async () => {
    const marked =
      "hi i need a «request:refill of lisinopril» from the usual place this week also my left «warning:calf is hot and swollen» " +
      "since the flight anyway the holiday was lovely and the weather stayed fine";
    expect(await quoted(marked, REFILL)).toEqual(["warning: also my left calf is hot and swollen since the flight"]);
  });

  test.each([
    ["the pain has been coming on and off for a week", 1],
    ["last week at dinner me and my sister were sick", 1],
    ["can my husband fetch the form or does it have to be me", 1],
    ["the pain has been bad and my sister was sick", 2],
  ])("«%s» has %i clauses", async (marked, count) => {
    const { text, tagger } = markedText(marked, "message");
    expect(clausesOf(await tagWords(tagger, lexicon, text), 8)).toHaveLength(count);
  });

  test("a quotation is never cut off from the word that denies it", async () => {
    const denied =
      "I have had no fever, no rash, cough, cold, headache, sickness, cramps, «warning:chest pain» or falls.";
    expect(await quoted(`Refill my lisinopril. ${denied}`, REFILL)).toEqual([`warning: ${markedText(denied).text}`]);
  });

  test.each(["My period is three weeks late.", "The reading was 38.6."])(
    "«%s» is quoted beside a warning, and not without one",
    async (sentence) => {
      const marked = `Refill my lisinopril. ${sentence} I «warning:nearly fainted».`;
      expect(await quoted(marked, REFILL)).toEqual(["warning: I nearly fainted.", `caveat: ${sentence}`]);
      expect(await quoted(marked.replace("warning:", "message:"), REFILL)).toEqual([]);
    },
  );

  test("another drug that the writer takes is quoted", async () => {
    const marked = "I need a «request:refill of lisinopril» before we go away next month. I take warfarin too.";
    expect(await quoted(marked, REFILL)).toEqual(["medication: I take warfarin too."]);
  });

  test("warnings are quoted however much of the text they are", async () => {
    const marked = Array.from({ length: 60 }, (_, day) => `On day ${day} I «warning:fainted».`).join(" ");
    expect(await quoted(marked, "Why have I fainted?")).toHaveLength(60);
  });

  test("the warnings are told before any model writes", async () => {
    const { text, tagger } = markedText("Refill my lisinopril. I «warning:coughed up blood».", "message");
    const writer = scriptedModel("a", () => [REFILL]);
    const told = [];
    const onWarnings = (warnings) => told.push({ warnings, textsRead: writer.inputs.length });
    const { leftOut } = await summarize([writer, tagger], lexicon, text, { onWarnings });
    expect(told).toEqual([{ warnings: leftOut, textsRead: 0 }]);
    expect(leftOut).toHaveLength(1);
  });
});

describe("beside a statement", () => {
  const BACKGROUND = "She is a retired cook who lives with her sister and walks to the shops on most days of the week.";
  const marked = `${BACKGROUND} This is «vital diagnosis:acute gout» of the toe. ${BACKGROUND} «vital=0.8 medication:Stop aspirin» today.`;

  test("what is vital and missing is quoted, with its kind", async () => {
    expect(await quoted(marked, "She is a retired cook who lives with her sister.", "")).toEqual([
      "diagnosis: This is acute gout of the toe.",
      "medication: Stop aspirin today.",
    ]);
  });

  test("a phrase that the tagger only half takes for a diagnosis is not called one", async () => {
    const unsure = `${BACKGROUND} She «vital=0.2 diagnosis=0.2:smokes daily». ${BACKGROUND}`;
    expect(await quoted(unsure, "She is a retired cook who lives with her sister.", "")).toEqual([
      "result: She smokes daily.",
    ]);
  });

  test.each([
    ["He has sickle cell disease.", "diagnosis"],
    ["He is followed for sarcoidosis.", "diagnosis"],
    ["He has COPD.", "diagnosis"],
    ["He was told he has celiac.", "diagnosis"],
    ["Do not flush the line.", "caveat"],
    ["He was told he has to rest.", undefined],
    ["The gain was not sustained.", "caveat"],
    ["He has no kidney disease.", undefined],
    ["Query lymphoma.", undefined],
    ["Triaged as gastritis.", undefined],
    ["The prognosis is good.", undefined],
  ])("«%s», which the tagger passes over, is quoted as %s", async (sentence, reason) => {
    expect(await quoted(`${sentence} ${BACKGROUND}`, "She is a retired cook who lives with her sister.", "")).toEqual(
      reason ? [`${reason}: ${sentence}`] : [],
    );
  });

  test("what the summary carries is not", async () => {
    expect(await quoted(marked, "This is acute gout of the toe in a cook.", "")).toEqual([
      "medication: Stop aspirin today.",
    ]);
  });
});
