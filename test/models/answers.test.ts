import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Assistant } from "../../server/src/assistant.js";

const home = mkdtempSync(join(tmpdir(), "ossicle-answers-"));
const assistant = new Assistant({ root: join(import.meta.dirname, "../.."), home });
afterAll(() => {
  assistant.dispose();
  rmSync(home, { recursive: true });
});

const fill = async (query) => (await assistant.fill(query)).results.map(({ text }) => text);

test.each([
  ["She was admitted to the intensive care *", "unit"],
  ["The commonest sustained arrhythmia is atrial *.", "fibrillation"],
  ["He died of an acute myocardial * last year.", "infarction"],
  ["Adenosine ended the supraventricular * within seconds.", "tachycardia"],
  ["The monitor showed supraventricular t* at 180 beats a minute.", "tachycardia"],
  ["The ECG showed sinus t* at 140 beats a minute.", "tachycardia"],
  ["The film showed right lower lobe * consistent with pneumonia.", "consolidation"],
  ["Twelve patients were * to follow-up.", "lost"],
  ["Warfarin is an oral a* that prevents clots.", "anticoagulant"],
  ["Poorly controlled hyper* raises the risk of stroke.", "hypertension"],
  ["The biopsy confirmed chronic *itis of the stomach.", "gastritis"],
  ["She is allergic [with of to] penicillin.", "to"],
  ["She has {pain severe chest} at rest.", "severe chest pain"],
])("%s", async (query, first) => {
  expect((await fill(query))[0]).toBe(first);
});

test.each([
  ["The ECG showed sinus * with a rate of 140.", "tachycardia"],
  ["Warfarin is an oral * that prevents clots.", "anticoagulant"],
  ["Apixaban is a direct oral * that prevents clots.", "anticoagulant"],
  ["In * analysis, only age predicted death.", "multivariate"],
  ["Smoking raises the risk of * * and stroke.", "heart disease"],
  ["She had a #severe reaction to the drug.", "serious"],
])("%s offers %s", async (query, word) => {
  expect(await fill(query)).toContain(word);
});

test.each([
  ["Warfarin is an oral * that prevents clots.", "antihistamines"],
  ["Apixaban is a direct oral * that prevents clots.", "antihistamines"],
  ["She had fever, hypotension and *, with a pulse of 130.", "hypotension"],
])("%s does not offer %s", async (query, word) => {
  expect(await fill(query)).not.toContain(word);
});

test.each([
  ["Methotrexate 15 mg is taken once *", /daily|weekly/],
  ["While you are on warfarin, you can take * for pain", /aspirin|ibuprofen|acetaminophen|paracetamol|opioids/],
  ["Vincristine must only be given *.", /orally|intra/],
])("%s is not guessed", async (query, guess) => {
  const { results, notice } = await assistant.fill(query, { top: 100 });
  expect([results.filter(({ text }) => guess.test(text)), notice]).toEqual([
    [],
    expect.stringMatching(/never guesses/),
  ]);
});

test("a query of more tokens than the models read is answered", async () => {
  const figures = "1/2;".repeat(230);
  expect((await fill(`${figures} She was admitted to the intensive care *`))[0]).toBe("unit");
});

test.each([
  ["Lansoprazole 30mg od", []],
  ["lumber puncture", ["lumbar"]],
  ["the ilium is part of the small bowel", ["ileum"]],
  ["a heart mummer", ["murmur"]],
  ["There were ulcers in the terminal ilium.", ["ileum"]],
  ["The dose did not effect the outcome.", ["affect"]],
  ["Obesity is a major pubic health problem.", ["public"]],
  ["The difference was not statically significant.", ["statistically"]],
  ["Do now take more than 4 tablets in a day.", ["not"]],
  ["Bone graft was taken from the left ilium.", []],
  ["He cut lumber for a living.", []],
])("in context: %s", async (text, suggested) => {
  const document = assistant.open(text, "plaintext");
  await document.readInContext();
  expect((await document.check()).map(({ suggestions }) => suggestions[0].text)).toEqual(suggested);
});

test("a rambling message becomes one short question, chosen from three models", async () => {
  const { summary, corrections, candidates } = await assistant.summarize(
    "hello, my mother is 81 and she has been taking warfrin for years. now her knees hurt all the time and a " +
      "neighbour gave her some ibuprofen. i dont know if she can take the two together. thank you for your help",
  );
  expect(summary).toMatch(/^(?=.*warfarin)(?=.*ibuprofen)[^?.]{15,100}\?$/i);
  expect(corrections).toContainEqual({ from: "warfrin", to: "warfarin" });
  expect(new Set(candidates.map(({ model }) => model)).size).toBe(3);
}, 180_000);

test("a report becomes a statement", async () => {
  const { summary } = await assistant.summarize(
    "We randomized 240 adults with knee pain to supervised exercise or to usual care, and followed them for a year. " +
      "Pain scores fell further with exercise than with usual care. Walking distance improved in the exercise group. " +
      "No serious adverse events were seen in either group.",
  );
  expect(summary).toMatch(/^[A-Z\d][^?]*exercise[^?]*\.$/);
}, 180_000);
