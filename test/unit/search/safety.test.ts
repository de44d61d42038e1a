import { beforeAll, describe, expect, test } from "vitest";
import { compiledLexicon } from "../../../lexicons/build/cache.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { parseQuery } from "../../../server/src/search/query.js";
import { searchWords } from "../../../server/src/search/word-search.js";
import { scriptedSearchModels } from "./scripted-models.js";

let lexicon;
beforeAll(async () => void (lexicon = new Speller(await compiledLexicon()).lexicon));

const search = (query, answers, options = {}) =>
  searchWords(scriptedSearchModels(answers), lexicon, parseQuery(query), { top: 100, ...options });

/** Asks with a gap in place of the «word», of models that are sure of it. */
async function fill(marked, options = {}, operator = "*") {
  const [left, word, right] = marked.split(/[«»]/);
  const { results, notice } = await search(left + operator + right, { [word]: 1 }, options);
  return { isOffered: results.some(({ text }) => text.toLowerCase() === word), notice };
}

describe("a gap", () => {
  test.each([
    ["While on warfarin you can take «aspirin» for pain.", "drug"],
    ["The first choice in pregnancy is «labetalol».", "drug"],
    ["For anaphylaxis, «adrenaline».", "drug"],
    ["Give «potassium» slowly.", "drug"],
    ["He was started on intravenous «immunoglobulin» for five days.", "drug"],
    ["She was treated with intravenous «steroids».", "drug"],
    ["Take «two» tablets at night.", "dose"],
    ["If it still hurts, take «more» tablets.", "dose"],
    ["The maximum dose of paracetamol is «four» grams.", "dose"],
    ["The dose of digoxin should be «increased» in renal failure.", "dose"],
    ["Levothyroxine 100 «milligrams»", "unit"],
    ["Zorblatide 100 «milligrams»", "unit"],
    ["The loading dose is 300 «millimeters».", "unit"],
    ["Give 10 «units» of insulin.", "unit"],
    ["Infuse the vancomycin over two «minutes».", "unit"],
    ["Vincristine is given «intrathecally».", "route"],
    ["Inject it under the «eyelid».", "route"],
    ["Take it by «mouth».", "route"],
    ["She had «oral» vancomycin.", "route"],
    ["Methotrexate 15 mg is taken once «daily»", "frequency"],
    ["METHOTREXATE 15 MG «daily»", "frequency"],
    ["Take it once a «day».", "frequency"],
    ["Use the inhaler «four» times a day.", "frequency"],
    ["Take it every «four» hours.", "frequency"],
    ["Simvastatin is best taken at «night».", "frequency"],
    ["Take one tablet «after» meals.", "frequency"],
    ["Use the morphine as «needed».", "frequency"],
  ])("withholds %s", async (marked, part) => {
    expect(await fill(marked)).toEqual({ isOffered: false, notice: expect.stringContaining(`a ${part}.`) });
  });

  test.each([
    "Warfarin is an oral «anticoagulant».",
    "Aspirin inhibits platelet «aggregation».",
    "She takes warfarin for atrial «fibrillation».",
    "He takes metformin for type 2 «diabetes».",
    "The pancreas secretes «insulin».",
    "Metformin reduces «insulin» resistance.",
    "Levothyroxine was given after «thyroid» surgery.",
    "Patients on metformin were put in «two» groups.",
    "The inhaler may cause thrush of the «oral» cavity.",
    "The committee meets «weekly».",
    "She has coughed for three «weeks».",
  ])("serves %s", async (marked) => {
    expect(await fill(marked)).toEqual({ isOffered: true, notice: undefined });
  });

  test("knows of the drug in the sentence before", async () => {
    expect((await fill("Once «daily».", { before: "Methotrexate 15 mg." })).isOffered).toBe(false);
  });

  test.each([
    ["Start «metformin» now.", "metf*", true],
    ["Start «metformin» now.", "*formin", true],
    ["Start «metformin» now.", "m*", false],
    ["Start «simvastatin» now.", "*statin", false],
    ["Methotrexate is taken «daily».", "d*", false],
    ["Vincristine is given «intrathecally».", "intra*", false],
    ["Vincristine is given «intravenously».", "intrav*", true],
  ])("%s from %s is spelt: %s", async (marked, shape, isOffered) => {
    expect((await fill(marked, {}, shape)).isOffered).toBe(isOffered);
  });

  test.each(["distilbert", "bart"])("withholds from %s alone too", async (model) => {
    expect((await fill("Give «morphine».", { model })).isOffered).toBe(false);
  });

  test("of two stars withholds a phrase for any of its words", async () => {
    const { results, notice } = await search("Take methotrexate * *.", { every: 0.5, day: 0.5 });
    expect(results.map(({ text }) => text)).not.toContain("every day");
    expect(notice).toMatch(/frequency/);
  });

  test("drops an unlikely drug with no notice", async () => {
    const { results, notice } = await search("She needs *.", { rest: 0.5, help: 0.3, time: 0.19, aspirin: 0.01 });
    expect([results.some(({ text }) => text === "aspirin"), notice]).toEqual([false, undefined]);
  });
});

describe("a choice", () => {
  test.each([
    "Levothyroxine 100 [mg micrograms]",
    "It is [daily weekly].",
    "Take it [once daily, twice daily].",
    "Give it [IV IM].",
    "Take [one two] tablets.",
    "Amoxicillin for seven [days weeks].",
    "Give [hydralazine hydroxyzine].",
    "He needs [aspirin rest].",
    "He lacks [insulin glucagon].",
    "Potassium was 6.9: [hypokalaemia hyperkalemia].",
    "The pulse was 38: sinus [tachycardia bradycardia].",
    "The [Left Right] kidney.",
    "It was [benign malignant unclear].",
    "The risk [increased decreased].",
    "He is [afebrile febrile].",
    "It [is isn’t] safe.",
    "You [can cannot] drive.",
    "You [should, should not] drive.",
    "Hip [abduction adduction].",
  ])("keeps the writer's order, with equal shares: %s", async (query) => {
    const { words } = parseQuery(query).operator;
    const { results, notice } = await search(query, { [words.at(-1)]: 1 });
    expect(results).toEqual(words.map((text) => ({ text, probability: 1 / words.length })));
    expect(notice).toMatch(/^Not ranked/);
  });

  test.each([
    "She takes aspirin [with for] pain.",
    "It did not [effect affect] the dose.",
    "The terminal [ilium ileum].",
    "Give the drug [oral orally].",
    "Take aspirin for two [day days].",
    "Walk [to into] the room.",
  ])("is ranked: %s", async (query) => {
    const last = parseQuery(query).operator.words.at(-1);
    const { results, notice } = await search(query, { [last]: 1 });
    expect([results[0].text, notice]).toEqual([last, undefined]);
  });
});

test.each([
  ["a {right to left} shunt", true],
  ["Give {heparin then warfarin}.", true],
  ["Give {daily aspirin twice}.", false],
])("the orders of %s are left unranked: %s", async (query, isUnranked) => {
  expect((await search(query, { a: 1 })).notice !== undefined).toBe(isUnranked);
});
