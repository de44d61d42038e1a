import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FaithfulnessCheck } from "../../../server/src/summary/faithfulness/check.js";
import { lexicon } from "./doubles.js";

function faultOf(text, summary) {
  return new FaithfulnessCheck(lexicon, text).faultOf(summary, summary.endsWith("?") ? "question" : "prose");
}

function drops(rows: [text: string, summary: string, named: string][]) {
  test.each(rows)("of «%s», drops «%s»", (text, summary, named) => expect(faultOf(text, summary)).toContain(named));
}

function keeps(rows: [text: string, summary: string][]) {
  test.each(rows)("of «%s», keeps «%s»", (text, summary) => expect(faultOf(text, summary)).toBeUndefined());
}

describe("an age", () => {
  drops([
    ["Tooth #30 has a broken filling.", "A 30-year-old has a broken filling.", "30"],
    ["She has a cough, with pulse 98 today.", "A 98-year-old woman has a cough.", "98"],
  ]);
  keeps([
    ["Seen today: 74F with a cough.", "A 74-year-old woman has a cough."],
    ["A cyclist, 26, has a broken wrist.", "A 26-year-old cyclist has a broken wrist."],
    ["A man of 61 has gout.", "A 61-year-old man has gout."],
  ]);
});

describe("drugs", () => {
  drops([
    ["I take warfarin and bruise.", "Does apixaban cause bruising?", "apixaban"],
    ["I take warfarin and bruise.", "Does Coumadin cause bruising?", "Coumadin"],
    ["I take Coumadin and bruise.", "What are warfarin's side effects?", "warfarin"],
    ["They gave me hydroxazine.", "What is hydroxyzine?", "hydroxyzine"],
    ["I take metformin.", "What is metfromin?", "metfromin"],
    ["I take a new pill.", "What is Zorvexa?", "Zorvexa"],
    ["I get an injection for psoriasis.", "Is bimekizumab safe?", "bimekizumab"],
    ["I take metoprolol tartrate.", "Is metoprolol succinate safe?", "succinate"],
    ["I take a lot of vitamin D.", "Can I take too much vitamin A?", "vitamin a"],
    ["She has BRCA1 and 2 sons.", "Is BRCA2 inherited?", "BRCA2"],
    ["I take warfarin.", "Is warfarin/aspirin safe?", "aspirin"],
  ]);
  keeps([
    ["I TAKE WARFARIN AND BRUISE", "What are Warfarin’s side effects?"],
    ["I take war\u00adfarin and Zorvexa.", "Can I take Zorvexa with warfarin?"],
    ["on metformin500mg", "Is metformin 500 mg safe?"],
    ["Are penicillins safe?", "Is penicillin safe?"],
    ["I take vit. C, D and b-12.", "Can I take vitamin D with vitamin B12?"],
    ["Does metformin use up your B12?", "Does metformin use up vitamin B12?"],
    ["Do the veins come back after the laser?", "Do the veins come back after laser treatment?"],
  ]);
});

describe("doses and numbers", () => {
  drops([
    ["I take 5 mg.", "Is 50 mg safe?", "50 mg"],
    ["I take 2.5 mg.", "Is 5 mg safe?", "5 mg"],
    ["I take 2,5 mg.", "Is 5 mg safe?", "5 mg"],
    ["I take .5 mg.", "Is 5 mg safe?", "5 mg"],
    ["I take 25 µg.", "Is 25 g safe?", "25 g"],
    ["I take 25 mcg.", "Is 25mg safe?", "25mg"],
    ["She gets 5 mg/kg.", "Is 5 mg safe?", "5 mg"],
    ["I take 15 mg a week.", "Is 15 mg daily safe?", "15 mg daily"],
    ["I take it once a week.", "Can I take it once a day?", "once a day"],
    ["I take the XL 150.", "Is 150 mg safe?", "150 mg"],
    ["It began 4 months ago.", "Why has it lasted 4 years?", "4 years"],
    ["It began two weeks ago.", "Why has it lasted three weeks?", "three weeks"],
    ["We enrolled twenty-five people.", "We enrolled twenty people.", "twenty"],
    ["I take some tablets.", "Is one tablet enough?", "one tablet"],
    ["I have type 1 diabetes.", "What is type II diabetes?", "ii"],
    ["Those under 65 years were treated.", "Those over 65 years were treated.", "65 years"],
    ["Start lisinopril 40 mg and Lasix 20 mg.", "She starts lisinopril 20 mg.", "another drug"],
    ["Give 40 mg of lisinopril and 20 mg of Lasix.", "She gets Lasix 40 mg.", "another drug"],
  ]);
  keeps([
    ["I take 500mg.", "Is 500 milligrams safe?"],
    ["I take 50,000 IUs per week.", "Is 50000 units weekly safe?"],
    ["I take 25 µg, or .50 mg.", "Is 25 mcg or 0.5 mg safe?"],
    ["I take 1½ tablets.", "Are 1.5 tablets safe?"],
    ["I take 10-20 mg.", "Is 10 mg enough?"],
    ["I take it twice daily.", "Can I take it 2 times a day?"],
    ["My son is 33.", "Can a 33-year-old get it?"],
    ["We enrolled one hundred and twenty-five people.", "We enrolled 125 people."],
    ["It affects 1.5 million people.", "It affects 1,500,000 people."],
    ["I have type II diabetes.", "What is type 2 diabetes?"],
    ["The bottle is open.", "Can one use it once it is open?"],
    ["Start furosemide (Lasix) 20 mg and lisinopril 40 mg.", "She starts furosemide 20 mg."],
    ["She gets 75 mg/m².", "She gets 75 mg/m2."],
  ]);
});

describe("negations", () => {
  drops([
    ["Aspirin did not reduce mortality.", "Aspirin reduced mortality.", "reduced"],
    ["Aspirin didn’t reduce mortality.", "Aspirin reduces mortality.", "reduces"],
    ["Aspirin reduced mortality.", "Aspirin did not reduce mortality.", "reduce"],
    ["The drug works well.", "The drug does not help.", "help"],
    ["We asked whether aspirin prevents stroke. It did not prevent stroke.", "Aspirin prevents stroke.", "prevents"],
    ["Warfarin reduced the rate of stroke. Aspirin did not reduce bleeding.", "Aspirin reduced bleeding.", "reduced"],
    ["She denies chest pain, fever, or swelling.", "She reports fever.", "fever"],
    ["There was no evidence of pneumonia.", "The scan found pneumonia.", "pneumonia"],
    ["He has a cough but no fever.", "He has no cough.", "cough"],
    ["The biopsy was negative.", "The biopsy was positive.", "biopsy"],
    ["The vaccine was ineffective.", "The vaccine was effective.", "effective"],
    ["It is unclear whether fasting is necessary.", "Fasting is not necessary.", "necessary"],
    ["He is a non-smoker.", "He is a smoker.", "smoker"],
    ["I am not pregnant. Is warfarin safe?", "Is warfarin safe while pregnant?", "pregnant"],
    ["I have a rash and no fever. What is it?", "What causes a rash with fever?", "fever"],
    ["im not allergic to penicillin, can i take this", "Can I take this if I am allergic to penicillin?", "allergic"],
    ["Can I take it with food?", "Can I take it without food?", "food"],
    ["Can I take it without food?", "Can I take it with food?", "food"],
  ]);
  keeps([
    ["Aspirin did not reduce mortality.", "Aspirin failed to reduce mortality."],
    ["Warfarin reduced stroke. Aspirin did not reduce stroke.", "Warfarin reduced stroke."],
    ["He has no fever but has a cough.", "He has a cough."],
    ["She denies chest pain, fever, or swelling.", "She has no fever."],
    ["It not only lowers glucose, it lowers weight.", "It lowers glucose."],
    ["The vaccine was ineffective.", "The vaccine was not effective."],
    ["Non-smokers were few. Smokers healed more slowly.", "Smokers healed more slowly than non-smokers."],
    ["I cannot sleep.", "How can I sleep?"],
    ["I can't find a specialist.", "Where can I find a specialist?"],
    ["I don't know if warfarin causes hair loss.", "Does warfarin cause hair loss?"],
    ["I have no appetite.", "What causes loss of appetite?"],
    ["They say there is no cure for it.", "Is there a cure for it?"],
    ["I have a persistent cough.", "What causes a cough that will not go away?"],
  ]);
});

test("a sentence of the text is always true to it", () => {
  const words =
    "no not without denies but or , warfarin Lasix fever pain 5 2.5 two mg days daily if is negative unsafe <";
  const sentence = fc
    .array(fc.constantFrom(...words.split(" ")), { minLength: 1, maxLength: 12 })
    .map((each) => `Then ${each.join(" ")} followed.`);
  fc.assert(
    fc.property(fc.array(sentence, { minLength: 1, maxLength: 4 }), (sentences) => {
      for (const each of sentences) expect(faultOf(sentences.join(" "), each)).toBeUndefined();
    }),
    { seed: 6, numRuns: 300 },
  );
});
