import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FaithfulnessCheck } from "../../../server/src/summary/faithfulness/check.js";

const DRUGS =
  /^(?:warfarin|coumadin|metoprolol|bactrim|methotrexate|tylenol|motrin|melatonin|naproxen|penicillin|digoxin)$/i;
const lexicon = {
  has: () => true,
  isDrug: (word) => DRUGS.test(word),
  genericName: (word) => (word === "coumadin" ? "warfarin" : undefined),
};

function faultOf(text, summary) {
  return new FaithfulnessCheck(lexicon, text).faultOf(summary, summary.endsWith("?") ? "question" : "prose");
}

/** Each text comes with a false summary, a part of the reason for dropping it, and a true one that is much like it. */
function parts(rows: [text: string, untrue: string, reason: string, faithful: string][]) {
  test.each(rows)("of «%s», drops «%s»", (text, untrue, reason, faithful) => {
    expect(faultOf(text, untrue)).toContain(reason);
    expect(faultOf(text, faithful)).toBeUndefined();
  });
}

// prettier-ignore
describe("what the text doubts", () => {
  parts([
    ["There is a renal mass, suspicious for renal cell carcinoma.", "There is a renal cell carcinoma.", "unsure", "The renal mass may be a carcinoma."],
    ["Swollen calf, ?DVT.", "She has a DVT.", "unsure", "She has a swollen calf."],
    ["A fracture cannot be excluded.", "The film shows a fracture.", "unsure", "A fracture is possible."],
    ["Her lung is scarred. She had skin cancer. Possible lung cancer.", "She has lung cancer.", "unsure", "She had skin cancer."],
    ["Probable gout, and possible cellulitis.", "He has gout and possible cellulitis.", "gout", "He has probable gout and possible cellulitis."],
    ["She has a cough. Return if fever develops.", "She has a cough and fever.", "supposes", "She has a cough and should return for fever."],
    ["My doctor thinks it is lupus. What helps?", "What helps my lupus?", "unsure", "What are the treatments for lupus?"],
  ]);

  test("a suspicion that the text confirms may be stated", () => {
    expect(faultOf("Suspected appendicitis. CT confirms appendicitis.", "She has appendicitis.")).toBeUndefined();
  });
});

// prettier-ignore
describe("what the text plans", () => {
  parts([
    ["She has gallstones and is listed for cholecystectomy.", "She underwent cholecystectomy.", "only plans", "She will have a cholecystectomy."],
    ["There is a mass. MRI is requested.", "MRI shows a mass.", "only plans", "There is a mass, and MRI was requested."],
    ["We will start methotrexate next week.", "He has been given methotrexate.", "only plans", "He is to start methotrexate."],
    ["Delirium is common. We hypothesize that sleep protects against it. We will test whether melatonin 5 mg nightly reduces delirium.", "Melatonin 5 mg nightly reduces delirium.", "sets out to test", "We will test whether melatonin reduces delirium."],
    ["This trial will compare splints with casts. The primary outcome is pain.", "Pain was similar with splints and casts.", "sets out to test", "A trial will compare splints with casts for pain."],
  ]);
});

// prettier-ignore
describe("a choice between drugs", () => {
  parts([
    ["Should I stop the naproxen or cut down the digoxin? I also take metoprolol.", "Should I stop naproxen or metoprolol while on digoxin?", "into a choice", "Should I stop naproxen or lower digoxin while on metoprolol?"],
  ]);
});

// prettier-ignore
describe("what a study did not show", () => {
  parts([
    ["We tested whether a dressing shortens healing. Forty patients were randomized. Healing took 21 days with the dressing and 22 without (P = 0.7).", "The dressing shortened healing.", "no difference", "The dressing did not shorten healing."],
    ["We tested the safety of a splint. Forty patients were randomized. Pain was lower with the splint (P = 0.01).", "The splint is safe and lowers pain.", "safe", "The splint lowers pain."],
  ]);

  test("a treatment whose harms are told may be called well tolerated", () => {
    expect(faultOf("Pain fell with the gel. There were no adverse events.", "The gel was well tolerated.")).toBeUndefined();
  });
});

// prettier-ignore
describe("what the text denies", () => {
  parts([
    ["She has psoriasis. Methotrexate is not appropriate.", "She has been given a dose of methotrexate.", "methotrexate", "She has psoriasis, and methotrexate is unsuitable."],
    ["He declined surgery and has a splint.", "He had surgery and a splint.", "rules out", "He refused surgery."],
    ["Embolism was ruled out. She has pleurisy.", "She has an embolism.", "rules out", "She has pleurisy rather than an embolism."],
    ["Tests for malaria and dengue were negative.", "He has malaria.", "malaria", "He does not have malaria."],
    ["He has an abscess and is allergic to penicillin.", "His abscess is being treated with penicillin.", "allergy", "He has an abscess and a penicillin allergy."],
    ["We randomised 90 adults to zinc or placebo. Cough was shorter with zinc. Mortality was similar.", "Zinc reduced mortality.", "no difference", "Zinc shortened cough."],
    ["We randomised 90 adults to zinc or placebo. There was a 30% reduction in cough with zinc.", "Zinc did not reduce cough.", "found a difference", "Zinc reduced cough."],
    ["We randomised 90 adults to zinc or placebo. Pain fell in both arms. Zinc was no better than placebo.", "Zinc is effective.", "no difference", "Zinc did not outperform placebo."],
  ]);
});

// prettier-ignore
describe("what the text withdraws", () => {
  parts([
    ["He takes naproxen and has an ulcer. Naproxen was stopped.", "He has an ulcer and continues naproxen.", "stops it", "He has an ulcer caused by naproxen."],
    ["She was initially treated for asthma. She has heart failure.", "She has asthma.", "takes back", "She has heart failure, first taken for asthma."],
    ["He had a rash. The rash has resolved.", "He has a persistent rash.", "over", "He had a rash."],
    ["We followed a cohort of 900 adults. Coffee was associated with lower risk of stroke in the crude analysis. However, after adjustment the association disappeared.", "Coffee is associated with lower risk of stroke.", "takes back", "Coffee was associated with lower risk of stroke only before adjustment."],
    ["We randomised 400 adults to vitamin D or placebo. Exacerbations did not differ. In a post hoc subgroup, vitamin D reduced exacerbations.", "Vitamin D reduces exacerbations.", "no difference", "Vitamin D reduced exacerbations only in a subgroup."],
  ]);
});

// prettier-ignore
describe("whose illness it is", () => {
  parts([
    ["He has angina. His father had a stroke.", "He has angina and had a stroke.", "someone else", "He has angina and a family history of stroke."],
    ["She has migraine. Family history: diabetes, glaucoma.", "She has glaucoma.", "someone else", "She has migraine."],
    ["She has asthma. Her brother has eczema.", "Her brother has asthma.", "to the patient", "Her brother has eczema."],
    ["My mom has shingles. I am pregnant. Can I visit?", "Can I visit if I have shingles?", "to the mother", "Can I visit my mother with shingles while pregnant?"],
    ["My son has a cold. Can he have Tylenol?", "Can I take Tylenol?", "to the son", "Can a child with a cold take Tylenol?"],
  ]);

  test("an illness that two people share is either's", () => {
    expect(faultOf("My sister has gout and now I have it too. What helps?", "What helps my gout?")).toBeUndefined();
  });
});

// prettier-ignore
describe("what was asked", () => {
  parts([
    ["I take warfarin and metoprolol and was given Bactrim. Should I stop the Bactrim or lower my warfarin?", "Should I stop taking Bactrim or metoprolol?", "asks about warfarin", "Should I stop Bactrim or lower warfarin while on metoprolol?"],
    ["I take Coumadin and digoxin. Can I drink wine with warfarin?", "Can I drink wine with digoxin?", "asks about warfarin", "Can I drink wine with Coumadin?"],
    ["I take digoxin. My doctor wants me on naproxen. Is it safe?", "Is digoxin safe?", "asks about naproxen", "Is naproxen safe with digoxin?"],
    ["He has a fever of 102 and had motrin. I gave him 5 ml of tylenol at 2pm and my husband gave him another 5 ml at 3pm. Is that too much?", "Can children's tylenol and motrin cause a fever of 102?", "a cause", "Is a second dose of tylenol too much?"],
    ["I have psoriasis. Please help.", "Is psoriasis contagious?", "catching it", "What are the treatments for psoriasis?"],
    ["Naproxen upsets my stomach. What else is there?", "What is there besides naproxen that does not cause a rash?", "rash", "What is there that does not cause stomach upset?"],
    ["I have gout. Can I fly next week?", "What are the treatments for gout?", "a treatment", "Is it safe to fly with gout?"],
  ]);
});

test("a text of one sentence is true to itself, whatever its stances", () => {
  const words = `possible will was had not no stopped continues father my if for and , with ruled out underwent gout biopsy
    warfarin digoxin reduced similar whether trial showed allergic to i have cause`;
  const sentence = fc.array(fc.constantFrom(...words.split(/\s+/)), { minLength: 1, maxLength: 10 });
  fc.assert(
    fc.property(sentence, fc.constantFrom(".", "?"), (each, end) => {
      const text = `Then ${each.join(" ")}${end}`;
      expect(faultOf(text, text)).toBeUndefined();
    }),
    { seed: 11, numRuns: 200 },
  );
});

test("a text with no words has no relation to get wrong", () => {
  for (const text of ["", "?", "… — ;"]) expect(faultOf(text, "What is it?")).toBeUndefined();
});
