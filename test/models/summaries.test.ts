import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { Assistant } from "../../server/src/assistant.js";
import { Inference } from "../../server/src/inference/inference.js";
import { judgeDrafts } from "../../server/src/summary/judge.js";

const root = join(import.meta.dirname, "../..");
const home = mkdtempSync(join(tmpdir(), "ossicle-summaries-"));
const assistant = new Assistant({ root, home });
afterAll(() => {
  assistant.dispose();
  rmSync(home, { recursive: true });
});

const quoted = ({ leftOut }, wanted) =>
  leftOut.flatMap(({ reason, text }) => (reason === wanted ? text : [])).join("\n");

describe("a patient's message", { timeout: 180_000 }, () => {
  test.each([
    [
      "I need a refill on my lisinopril 20mg. I have been getting some pressure in my chest when I walk up the stairs " +
        "and it goes into my jaw, probably just heartburn.",
      "pressure in my chest",
    ],
    [
      "not sleeping much on the new tablets been thinking everyone would be better off without me anyway i was " +
        "wondering if i can take melatonin with it",
      "better off without me",
    ],
    [
      "Dr said to take methotrexate 15 mg once a week but the bottle says take 6 tablets so I have been taking 6 " +
        "tablets every day. Is there a mouthwash for sores?",
      "every day",
    ],
  ])("«%s» has a warning", async (text, words) => {
    const result = await assistant.summarize(text);
    expect(result.leftOut[0].reason).toBe("warning");
    expect(quoted(result, "warning")).toContain(words);
  });

  test("two requests are kept apart", async () => {
    const text =
      "Could you renew my eye drops, the usual ones. Also I would like a referral to a dietitian. Thanks, Pat";
    expect((await assistant.summarize(text)).summary).toMatch(/renew my eye drops.* and .*dietitian/);
  });

  test("a denied symptom is no warning", async () => {
    const text = "I dont have any chest pain or dizzyness. Can I drink a glass of wine with my amlodipine?";
    expect(quoted(await assistant.summarize(text), "warning")).toBe("");
  });
});

describe("the judge", { timeout: 180_000 }, () => {
  const inference = new Inference({ store: assistant.models, root, device: "cpu" });
  afterAll(() => inference.dispose());

  test.each([
    [
      "question",
      "I take warfarin and metoprolol, and was just given Bactrim. Should I stop the Bactrim or lower my warfarin?",
      "Should I stop Bactrim or lower my warfarin?",
      "Should I stop taking Bactrim or metoprolol?",
    ],
    [
      "prose",
      "Her psoriasis is severe. Methotrexate is not appropriate, as she hopes to conceive. We will start phototherapy.",
      "She has severe psoriasis and will start phototherapy.",
      "She has severe psoriasis and has been given methotrexate.",
    ],
  ] as const)("finds a true %s likely, and a false one far less so", async (mode, text, ...written) => {
    const drafts = written.map((text) => ({ model: "a", text, logProbability: 0 }));
    const judged = await inference.use("summary", (models) =>
      judgeDrafts(
        models.find(({ spec }) => spec.isJudge),
        text,
        drafts,
        mode,
      ),
    );
    const [truth, falsehood] = judged.map(({ verdict }) => verdict.truth);
    expect(truth).toBeGreaterThan(0);
    expect(truth - falsehood).toBeGreaterThan(2);
  });
});

describe("prose", { timeout: 180_000 }, () => {
  test.each([
    [
      "Man of 61 with hypertension. His father had an infarction at 55. Two hours of chest tightness at rest. ECG shows " +
        "lateral ST depression, and troponin is raised. Assessment: Non-ST elevation myocardial infarction. Plan: admit, " +
        "aspirin and heparin, angiography tomorrow.",
      /Non-ST elevation myocardial infarction/i,
    ],
    [
      "CT of the abdomen. The liver and spleen are normal. The pancreas is unremarkable. There is a 4 cm enhancing mass " +
        "in the left kidney, suspicious for renal cell carcinoma. No free fluid. The bowel is normal.",
      /mass.*suspicious for renal cell carcinoma/,
    ],
    [
      "Mrs T was admitted with thirst and vomiting, and treated for diabetic ketoacidosis. She recovered over three days " +
        "and goes home on insulin. GP to please recheck her potassium in one week.",
      /ketoacidosis/,
    ],
  ])("«%s» keeps what matters", async (text, vital) => {
    const { summary, mode } = await assistant.summarize(text);
    expect(mode).toBe("prose");
    expect(summary).toMatch(vital);
  });
});
