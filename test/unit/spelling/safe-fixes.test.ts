import { describe, expect, it } from "vitest";
import { readLexiconFiles } from "../../../server/src/lexicon/files.js";
import { changedWhenHidden, drugNames, mendSlips } from "../../bench/spelling/drug-safety.js";
import { adviceOn, fixAll, lexiconFolder, speller } from "./marked-speller.js";

const files = readLexiconFiles(lexiconFolder);

describe("fix-all", () => {
  it.each([
    ["Give asprin.", "Give aspirin."],
    ["Started tirzepatide and apixiban.", "Started tirzepatide and apixaban."],
    ["warfrin’s dose; amoxicilin 500 mg", "warfarin’s dose; amoxicillin 500 mg"],
    ["DIAGNOSIS: PNUEMONIA, dyspnia", "DIAGNOSIS: PNEUMONIA, dyspnea"],
    ["bloodpressure, hyper tention", "blood pressure, hypertension"],
    ["She doesnt smoke.", "She doesn't smoke."],
  ])("mends %s", async (text, fixed) => expect(await fixAll(text)).toBe(fixed));

  it.each([
    ["two drugs are near", "hydroxazine 25 mg", /hydroxyzine and hydralazine/],
    ["two drugs are one edit away", "prednisoone", /more than one drug/],
    ["a drug may be new", "Started zorafatinib.", /does not know/],
    ["a drug may be an old one with a new beginning", "Started telisinopril.", /does not know/],
    ["a dose follows", "Take brillant 90 mg", /does not know/],
    ["it is a number", "fiften tablets", /number or a unit/],
    ["it is a unit", "5 miligrams", /number or a unit/],
    ["it is a negation", "witout fever", /negation/],
    ["hyper and hypo are both near", "hypetension", /hypertension and hypotension/],
    ["abduction and adduction are both near", "hip acduction", /differ in meaning/],
    ["a negating prefix is at stake", "nchanged", /differ in meaning/],
  ])("leaves the choice to the writer, and says why, where %s", async (_, text, reason) => {
    const { fix, caution } = await adviceOn(text);
    expect(fix).toBeUndefined();
    expect(caution).toMatch(reason);
  });

  it("offers each drug that its caution names", async () => {
    const offered = (await adviceOn("hydroxazine 25 mg")).suggestions.map(({ text }) => text);
    expect(offered).toEqual(expect.arrayContaining(["hydroxyzine", "hydralazine"]));
  });

  it("leaves an unknown word that is near only a rare one", async () => {
    expect(await fixAll("values were winsorized")).toBe("values were winsorized");
  });

  it("leaves a slip that is as near to one of the writer's own words", async () => {
    expect(await fixAll("apixiban", { words: ["apixiran"] })).toBe("apixiban");
  });

  it("joins a drug that a space has split", async () => expect(await fixAll("amio darone")).toBe("amiodarone"));

  it("leaves a word with two likely meanings", async () => expect(await fixAll("the pateins")).toBe("the pateins"));

  it("never changes a drug that it does not know into one that it does", () => {
    const { hidden, intoOtherDrugs } = changedWhenHidden(files, 0);
    expect(hidden).toBeGreaterThan(1500);
    expect(intoOtherDrugs).toEqual([]);
  });

  it("mends most one-letter slips in drugs, and none into another word", () => {
    const { slips, mended, intoOtherWords } = mendSlips(
      speller,
      drugNames(files, "everyday").filter((_, index) => index % 4 === 0),
    );
    expect(mended).toBeGreaterThan(slips / 2);
    expect(intoOtherWords).toEqual([]);
  });
});
