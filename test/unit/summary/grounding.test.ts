import { describe, expect, test } from "vitest";
import { FaithfulnessCheck } from "../../../server/src/summary/faithfulness/check.js";
import { Matters } from "../../../server/src/summary/faithfulness/matters.js";
import { NewWords } from "../../../server/src/summary/faithfulness/new-words.js";
import { Tracing } from "../../../server/src/summary/faithfulness/tracing.js";
import { excerptOf } from "../../../server/src/summary/prose/excerpt.js";
import { tagWords } from "../../../server/src/summary/salience/tagger.js";
import { summarize } from "../../../server/src/summary/summarize.js";
import { wordsOf } from "../../../server/src/summary/words.js";
import { lexicon, markedText, scriptedModel } from "./doubles.js";

const NOTE =
  "Boy of 9 with earache. The left drum is red. Impression: untreated otitis media. Stop the drops and start " +
  "penicillin. Mastoiditis is unlikely. I have booked a hearing test. If the fever lasts, come back on Monday.";
const TRIAL =
  "We tested whether a balance class prevents falls. In all, 300 adults were randomized. Falls were more frequent " +
  "with leaflets than with the class (P = 0.01). All groups, except the oldest, walked further. Pain fell (P = 0.4).";

describe("a statement is traced to its text", () => {
  test.each([
    [NOTE, "A boy of 9 has untreated otitis media."],
    [NOTE, "He has otitis media. Stop the drops."],
    [TRIAL, "In this trial, falls were more frequent with leaflets than with the class."],
  ])("in «%s»: %s", (text, summary) => expect(new Tracing(text).allows(summary)).toBe(true));

  test.each([
    ["a new word", NOTE, "He has acute otitis media."],
    ["a word from elsewhere", NOTE, "He has left otitis media."],
    ["one order's verb on another's drug", NOTE, "Stop the drops and penicillin."],
    ["a lost doubt", NOTE, "He has mastoiditis."],
    ["a lost site", "Stomach, biopsy: normal. Rectum, biopsy: polyp.", "Stomach, biopsy: polyp."],
    ["a lost condition", NOTE, "Come back on Monday."],
    ["the writer's act as the patient's", NOTE, "He has booked a hearing test."],
    ["a plan as done", "She has vertigo. Stop the tablets.", "She has stopped the tablets."],
    ["a drug from elsewhere", "He was treated with insulin. Home on: aspirin.", "He was treated with aspirin."],
    ["two sentences made one", "He was treated for gout. Asthma is quiet.", "He was treated for gout and asthma."],
    [
      "a past illness as a present one",
      "Diagnosis: appendicitis. Discharged on day 3.",
      "The patient has appendicitis.",
    ],
    ["a finding on admission as a present one", "He was admitted. The film showed a clot.", "He has a clot."],
    ["an aim as a result", TRIAL, "A balance class prevents falls."],
    ["swapped groups", TRIAL, "Falls were more frequent with the class than with leaflets."],
    ["a lost exception", TRIAL, "All groups walked further."],
    ["a lost P value", TRIAL, "Pain fell."],
  ])("unless it has %s", (_, text, summary) => expect(new Tracing(text).allows(summary)).toBe(false));
});

describe("a question keeps to its message", () => {
  const MESSAGE = "Please renew my eye drops. Also could you refer me to a dietitian? Could I see the letter first?";

  test.each([
    [MESSAGE, "Can you renew my eye drops and refer me to a dietitian?", true],
    [MESSAGE, "Can you refer me to a dietitian for my eye drops?", false],
    [MESSAGE, "Can I see the letter?", true],
    [MESSAGE, "Can you see the letter?", false],
    ["Should my son stop his inhaler?", "Should I stop the inhaler?", false],
    [MESSAGE, "Can you renew my drops after eye surgery?", false],
    ["I cut my hand. Do I need stitches?", "What stitches are needed for a cut hand?", false],
    ["I cut my hand. Do I need stitches?", "Are stitches needed for a cut hand?", true],
    ["What helps gout? Also, is it hereditary?", "Is gout hereditary?", true],
  ])("«%s»: %s %s", (text, question, isKept) => expect(new Matters(text).allows(question)).toBe(isKept));
});

test.each([
  ["What are the treatments for diarrhea?", true],
  ["What are the treatments for colitis?", false],
])("a question may mend a spelling and bring in a usual word, and no illness: %s %s", (question, isAllowed) => {
  expect(new NewWords("I have had diarhea all month, please help").allows(question)).toBe(isAllowed);
});

test.each([
  ["I have a cold. Should I stop my tablets?", "How should I stop my tablets?", true],
  ["I have a cold. Can I pass it on?", "How can I pass on a cold?", true],
  ["I have a cold. Can I pass it on, and how would that happen?", "How can I pass on a cold?", false],
  ["I have a cold. What can I take for it?", "When can I take something for a cold?", false],
])("«%s» is not answered in advance by «%s»: %s", (text, question, isDropped) => {
  const fault = new FaithfulnessCheck(lexicon, text).faultOf(question, "question") ?? "";
  expect(fault.includes("where the text asks whether")).toBe(isDropped);
});

test("a drug that was switched from is not the one asked about", () => {
  const check = new FaithfulnessCheck(lexicon, "I was switched from warfarin to apixaban. Do I take it with food?");
  expect(check.faultOf("Do I take warfarin with food?", "question")).toContain("apixaban");
  expect(check.faultOf("Do I take apixaban with food?", "question")).toBeUndefined();
});

describe("the summary of prose", () => {
  const summaryOf = async (marked: string, draft = "Nothing of note was seen at any time.") => {
    const { text, tagger } = markedText(marked);
    const writers = [..."abc"].map((name) => scriptedModel(name, () => [draft]));
    return summarize([tagger, ...writers], lexicon, text, { mode: "prose" });
  };

  test("is the text's own where no draft can be traced, however many models agree", async () => {
    const draft = "Falls were more frequent with the class than with leaflets.";
    const { summary, candidates } = await summaryOf(TRIAL, draft);
    expect(summary).toBe(
      "We tested whether a balance class prevents falls. Falls were more frequent with leaflets than with the class. " +
        "Pain fell (not significant).",
    );
    expect(candidates[0].model).toBe("extract");
    expect(candidates[1]).toMatchObject({ text: draft, reason: expect.stringContaining("check it") });
  });

  test("has the diagnosis under a note's heading, though the tagger marks the examination", async () => {
    const { summary } = await summaryOf(
      "EXAM\n«vital:Pulse 88 and regular.» Chest is clear.\nASSESSMENT\nGout of the left foot.",
    );
    expect(summary).toContain("Gout of the left foot.");
    expect(summary).not.toContain("ASSESSMENT");
  });

  test("is no true draft that loses the diagnosis", async () => {
    const rest = "She recovered fully at home on the usual tablets.";
    const { summary } = await summaryOf(
      `She was tired for months. Tests confirmed «vital:coeliac disease.» ${rest}`,
      rest,
    );
    expect(summary).toContain("coeliac disease");
  });

  test("is no draft that has lost the name of a drug", async () => {
    const order = "Take the first tablet a day after your last warfarin dose.";
    const { summary } = await summaryOf(`Thanks for your call. «vital:${order}»`, order.replace("warfarin ", ""));
    expect(summary).toContain(order);
  });

  test("shows a diagnosis that is given with its cause, in any shorthand", async () => {
    const { summary, leftOut } = await summaryOf(
      "Seen on the ward. AKI 2/2 sepsis. Slept well. «vital:Repeat bloods at six.»",
    );
    expect([summary, ...leftOut.map(({ text }) => text)].join(" ")).toContain("AKI 2/2 sepsis.");
  });

  test("has what a protocol says that it is about", async () => {
    const { summary } = await summaryOf("Title: Splints for wrist pain\n\n«vital:The outcome is pain at a year.»");
    expect(summary).toContain("Splints for wrist pain");
  });

  test("has what takes the main result back", async () => {
    const { summary } = await summaryOf(
      "We followed a cohort of 900 adults. Tea was associated with less gout (P = 0.01). «vital:Tea drinkers were slimmer.» " +
        "After adjustment the association disappeared.",
    );
    expect(summary).toMatch(/less gout\..*the association disappeared\.$/);
  });

  test("never parts a sentence from the one that it refers to", async () => {
    const { summary } = await summaryOf(
      "We randomized 80 adults. Pain was lower with the splint (P = 0.01). Swelling was also lower. «vital:This was not significant.»",
    );
    expect(summary).not.toMatch(/(?<!Swelling was also lower\. )This was not/);
    expect(summary).toContain("This was not significant.");
  });

  test("cuts a long aim short with an ellipsis, and keeps the result whole", async () => {
    const aim = `The aim of this study was to compare two splints${" in adults with wrist pain".repeat(10)}.`;
    const result = "Pain was lower with the soft splint than with the hard one.";
    const { summary } = await summaryOf(`${aim} In all, 80 adults were randomized. ${result}`);
    expect(summary).toMatch(/^Aim: to compare two splints in adults .*(?:pain|adults) … Pain was lower/);
    expect(summary.endsWith(result)).toBe(true);
    expect(wordsOf(summary).length).toBeLessThanOrEqual(50);
  });
});

test.each([
  ["My mother has gout. A neighbour gave her some aspirin. Is it safe?", false],
  ["My mother has gout. My sister takes her aspirin daily. Is it safe?", true],
])("in «%s» the aspirin is someone else's: %s", (text, isDropped) => {
  const fault = new FaithfulnessCheck(lexicon, text).faultOf("Is my mother's aspirin safe?", "question");
  expect(fault).toEqual(isDropped ? expect.stringContaining("Gives") : undefined);
});

test.each([
  ["Do I need a tetanus shot after a dog bite?", true],
  ["Do I need a tetanus shot after a dog scratched me?", false],
])("«%s» takes for granted an event that the text does not tell of: %s", (question, isDropped) => {
  const check = new FaithfulnessCheck(lexicon, "A dog scratched my arm. Do I need a tetanus shot?");
  expect(check.faultOf(question, "question")).toEqual(isDropped ? expect.stringContaining('"bite"') : undefined);
});

test("a sentence is never cut between a number and its bound", async () => {
  const lengths = Array.from({ length: 12 }, (_, extra) => 40 + extra);
  const excerpts = await Promise.all(
    lengths.map(async (length) => {
      const { text, tagger } = markedText(
        `«vital:${"Many ".repeat(length)}adults aged 70 years or older took tablets daily.»`,
      );
      return excerptOf(text, await tagWords(tagger, lexicon, text));
    }),
  );
  expect(excerpts).toContainEqual(expect.stringMatching(/older …$/));
  expect(excerpts).not.toContainEqual(expect.stringMatching(/70(?: years)? …$/));
});

test("a result that opens with «This occurred» keeps the sentence that names its outcome", async () => {
  const { text, tagger } = markedText("Adults took part. The outcome was a fall. «vital:This occurred in 7% of them.»");
  expect(excerptOf(text, await tagWords(tagger, lexicon, text))).toContain("The outcome was a fall. This occurred");
});
