import { describe, expect, test } from "vitest";
import { reportOf } from "../../../server/src/summary/prose/study-results.js";
import { withoutStatistics } from "../../../server/src/summary/prose/statistics.js";
import { restoreGreek } from "../../../server/src/summary/prose/symbols.js";
import { summarize } from "../../../server/src/summary/summarize.js";
import { flawOfForm } from "../../../server/src/summary/well-formed.js";
import { lexicon, markedText, scriptedModel } from "./doubles.js";

const BACKGROUND = "Falls are common in old age. Earlier trials reduced them with exercise.";
const AIM = "We tested whether a balance class prevents falls.";
const METHODS = "In all, 300 adults were randomized. The primary outcome was the number of falls.";
const SIDE_RESULT = "Confidence was higher after the class (P = 0.01).";
const SUBGROUP = "In a post hoc analysis, women fell less (P = 0.04).";
const MAIN_RESULT = "The number of falls did not differ between the groups (P = 0.6).";
const REPORT = [BACKGROUND, AIM, METHODS, SUBGROUP, SIDE_RESULT, MAIN_RESULT].join(" ");

describe("a study's findings", () => {
  test("come with the primary outcome first and a subgroup last", () => {
    const found = reportOf(REPORT).results.map(({ start, end }) => REPORT.slice(start, end).trim());
    expect(found).toEqual([MAIN_RESULT, SIDE_RESULT, SUBGROUP]);
  });

  test("are found in a report that never says it is a trial", () => {
    const result = "The primary outcome, days ill, was 5.1 and 5.3 (P = 0.3).";
    const text = `We gave 90 children syrup or honey. ${result} Sleep was better with honey.`;
    const [{ start, end }] = reportOf(text).results;
    expect(text.slice(start, end).trim()).toBe(result);
  });

  test.each([
    "Her pain was worse than last week. She has gout. We will start colchicine.",
    "We will randomize 300 adults. The primary outcome will be the number of falls.",
  ])("are none in «%s»", (text) => {
    expect(reportOf(text)).toBeUndefined();
  });

  test("are read, and the main one is quoted, though the tagger marks the aim alone", async () => {
    const { text, tagger } = markedText(REPORT.replace(AIM, `«source:${AIM}»`));
    const writer = scriptedModel("writer", () => ["Confidence was higher after the balance class in these adults."]);
    const { leftOut } = await summarize([tagger, writer], lexicon, text);
    expect(writer.inputs[0].text).toContain(`${AIM} In a post hoc`);
    expect(writer.inputs[0].text).toContain("The number of falls did not differ between the groups (not significant).");
    expect(writer.inputs[0].text).not.toContain("Falls are common");
    expect(leftOut[0]).toMatchObject({ reason: "result", text: MAIN_RESULT });
  });

  test("are quoted while there is room, though the primary one is in the summary", async () => {
    const lesser = "Grip was also stronger (P = 0.03).";
    const { text, tagger } = markedText([AIM, METHODS, MAIN_RESULT, SIDE_RESULT, lesser, SUBGROUP].join(" "));
    const writer = scriptedModel("writer", () => [MAIN_RESULT]);
    const { leftOut } = await summarize([tagger, writer], lexicon, text, { rerank: "coverage" });
    expect(leftOut.map(({ text }) => text)).toEqual([SIDE_RESULT, lesser]);
  });
});

test("a conclusion is not taken for the primary result", () => {
  const text = `${REPORT}\nConclusions: The balance class did not significantly reduce the number of falls.`;
  const [{ start, end }] = reportOf(text).results;
  expect(text.slice(start, end)).toBe(MAIN_RESULT);
});

test.each([
  ["(risk ratio 0.94; 95% CI 0.71 to 1.24)", " (not significant)"],
  ["(HR, 1·10 [95% CI, 0·90–1·35])", " (not significant)"],
  ["(adjusted odds ratio 1.31, 95% CI 1.14-1.50)", ""],
  ["(mean difference 0.9; 95% CI 0.4 to 1.4)", ""],
  ["(95% CI -0.05 to 0.17)", " (not significant)"],
  ["(difference −2%; 95% CI, −9% to +5%)", " (not significant)"],
  ["(difference -2; 95% CI -3.1 to -0.9)", ""],
  ["(difference -2; 95% CI -3.1 to 0.0)", ""],
])("a result keeps the sense of %s", (statistics, kept) => {
  expect(withoutStatistics(`Falls were 18% and 20% ${statistics}.`)).toBe(`Falls were 18% and 20%${kept}.`);
});

test.each(["6.9 mmol/L (3.5-5.1) CRITICAL", "6.9 HH 3.5-5.1", "2.1 mmol/L *CRITICAL LOW*"])(
  "a value of %s is in the summary, though the tagger marks another",
  async (value) => {
    const { text, tagger } = markedText(
      `Sodium 136 mmol/L\nPotassium ${value}\n«vital:Urea 9 mmol/L»\nChloride 101 mmol/L`,
    );
    const { summary } = await summarize([tagger], lexicon, text, { mode: "prose" });
    expect(summary).toContain(`Potassium ${value}`);
    expect(summary).not.toContain("Sodium");
  },
);

test("a value that is flagged high is shown, and litres are no flag", async () => {
  const { text, tagger } = markedText(
    "«vital:Sodium 121 mmol/L»\nUrea 21 mmol/L (3-8) H\nChloride 101 mmol/L\nUrine output 2 L",
  );
  const { summary, leftOut } = await summarize([tagger], lexicon, text, { mode: "prose" });
  expect([summary, ...leftOut.map((each) => each.text)].join(" ")).toBe("Sodium 121 mmol/L. Urea 21 mmol/L (3-8) H.");
});

test("an aim is no statement", () => {
  expect(flawOfForm("To compare two splints in children with wrist fractures.", "prose")).toContain("aim");
  expect(flawOfForm("To ease her pain, she was given a splint.", "prose")).toBeUndefined();
});

test.each([
  ["Are I allowed to give blood?", true],
  ["How long do it last?", true],
  ["Am I allowed to give blood?", false],
  ["How long does it last?", false],
])("«%s» has a verb that does not fit its subject: %s", (question, isFlawed) => {
  expect(flawOfForm(question, "question")).toEqual(isFlawed ? expect.stringContaining("verb") : undefined);
});

test("a stutter is no statement", () => {
  expect(flawOfForm("Acute kidney injury with gout and acute kidney injury.", "prose")).toContain("repeats");
  expect(flawOfForm("Pain fell in the splint group and rose in the cast group.", "prose")).toBeUndefined();
});

test("a Greek letter that was spelled out for the model comes back", () => {
  expect(restoreGreek("A beta2-agonist and TNF-alpha.", "β2-agonists lower TNF-α")).toBe("A β2-agonist and TNF-α.");
  expect(restoreGreek("A beta blocker.", "A beta blocker, and a β of 0.2")).toBe("A beta blocker.");
});

test.each([
  ["She had anaphylaxis after the contrast.", true],
  ["The study was not blinded.", true],
  ["Bleeding was more frequent on the new drug.", true],
  ["She refused a blood transfusion.", true],
  ["There were no serious adverse events.", false],
])("«%s» is quoted as a caveat, though the tagger passes over it: %s", async (sentence, isQuoted) => {
  const { text, tagger } = markedText(`The scan shows «vital:a kidney stone» on the left side. ${sentence}`);
  const writer = scriptedModel("writer", () => ["The scan shows a kidney stone on the left side."]);
  const { leftOut } = await summarize([tagger, writer], lexicon, text);
  expect(leftOut.map(({ reason, text }) => [reason, text])).toEqual(isQuoted ? [["caveat", sentence]] : []);
});

test("a section's name is not quoted, in small letters either", async () => {
  const { text, tagger } = markedText(
    "The scan shows «vital:a kidney stone» on the left side.\n\n«plan:Assessment and plan»\n\n«plan:Drink more.»",
  );
  const writer = scriptedModel("writer", () => ["The scan shows a kidney stone on the left side."]);
  const { leftOut } = await summarize([tagger, writer], lexicon, text, { rerank: "coverage" });
  expect(leftOut.map(({ text }) => text)).toEqual(["Drink more."]);
});

test("a long sentence is not cut inside its brackets", async () => {
  const result =
    "Over the two years of the study «vital:the score fell» in the treated group by a little (difference 0.1; 95% CI 0 to 0.2)";
  const { text, tagger } = markedText(`${result} and this was seen at each of the twelve centres.`);
  const { leftOut } = await summarize(
    [tagger, scriptedModel("writer", () => ["There were twelve centres in all in it."])],
    lexicon,
    text,
    { rerank: "coverage" },
  );
  expect(leftOut[0].text).toContain("(difference 0.1; 95% CI 0 to 0.2)");
});
