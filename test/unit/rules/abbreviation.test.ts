import { describe, expect, test } from "vitest";
import { definitionsIn } from "../../../server/src/rules/abbreviation/definitions.js";
import { expectMarked, open } from "../marked-document.js";

test.each([
  ["We studied chronic kidney disease (CKD) here.", "CKD", "chronic kidney disease"],
  ["An electrocardiogram (ECG) was taken.", "ECG", "electrocardiogram"],
  ["in two randomised\ncontrolled trials (RCTs; n = 40)", "RCTs", "randomised controlled trials"],
  ["It was lower (odds ratio [OR] 0.5).", "OR", "odds ratio"],
  ["CABG (coronary artery bypass grafting) followed.", "CABG", "coronary artery bypass grafting"],
  ["We scored it (quality of life, QoL).", "QoL", "quality of life"],
  ["Add 3,4-diaminopyridine (DAP).", "DAP", "3,4-diaminopyridine"],
  ["with the Medical Outcomes Short Form (SF-36)", "SF-36", "Short Form"],
  ["Abbreviations: LVEF, left ventricular ejection fraction.", "LVEF", "left ventricular ejection fraction"],
])("a definition is found in %j", (text, short, long) => {
  expect(definitionsIn(text)).toMatchObject([{ short, long, start: text.indexOf(short) }]);
});

test.each([
  "The dose was fixed (Fig. 2), as for all (a), in most men (n = 12), that is, some (i.e., many).",
  "Runs were longer in SET (see Table 1), with hormone scores and flash counts (FSH, LH).",
  "It was made by a firm (Philadelphia, PA, USA). It failed. Then (IFT) came.",
])("and none in %j", (text) => expect(definitionsIn(text)).toEqual([]));

const paper = (abstract, body) => `# CKD in adults\n\n## Abstract\n\n${abstract}\n\n## Introduction\n\n${body}\n`;
const DEFINED = "Chronic kidney disease (CKD) is common, and CKD is silent.";

describe("abbreviation/undefined", () => {
  const only = "abbreviation/undefined";
  const study = "In this study, patients ";

  test("flags the first use", () =>
    expectMarked(`${study}had «NSTEMI», and the NSTEMIs were small.`, undefined, { only }));

  test.each([
    "gave DNA for PCR, and had an MRI (95% CI 1 to 2) at 5 IU.",
    "with BRCA1 in stage III were NOT in the FOURIER trial, by JASP version 2 (Acme, Boston, MA).",
    "had NSTEMI.\n\n## Abbreviations\n\nNSTEMI: non-ST elevation myocardial infarction",
    "had `NSTEMI`.\n\n## References\n\nWe saw NSTEMI in men.",
  ])("and not what readers know, a name, or what a list defines: %j", (text) =>
    expectMarked(study + text, undefined, { only }),
  );

  test("a word list vouches for one", () =>
    expectMarked(`<!-- ossicle:ignore NSTEMI -->\n\n${study}had NSTEMI.`, undefined, { only }));

  test("an abstract and its body are apart, and the title is free", async () => {
    await expectMarked(paper(DEFINED, DEFINED), undefined, { only: "abbreviation" });
    const [{ message }] = await expectMarked(paper(DEFINED, "We know «CKD» well."), undefined, { only });
    expect(message).toContain("defined in the abstract but not in the body");
    await expectMarked(paper("We know «CKD» well.", DEFINED), undefined, { only });
  });

  test("the headings of a structured abstract do not end it", () => {
    const abstract = `### Background\n\n${DEFINED}\n\n### Methods\n\nWe staged CKD.\n\n### Conclusions\n\nCKD is bad.`;
    return expectMarked(paper(abstract, DEFINED), undefined, { only: "abbreviation" });
  });

  test.each([
    "72M with COPD, CHF and CKD, now with SOB. LVEF was low, so we held the ARB.",
    "He has atrial fibrillation (AF). His AF, COPD, CHF and CKD are stable.",
    "Discharge summary\n\nHe has atrial fibrillation (AF) and COPD.",
  ])("a clinical note is left alone: %j", (text) => expectMarked(text, undefined, { only: "abbreviation" }));
});

test("an early use points to the definition", async () => {
  const text = "«RCTs» are dear. A randomised controlled trial (RCT) takes years.";
  const [{ related }] = await expectMarked(text, undefined, { only: "abbreviation" });
  expect(related).toMatchObject([{ start: text.lastIndexOf("RCT") - 2 }]);
});

test.each([
  [
    "Heart failure (HF) is common. We saw «heart failure (HF)» and HF.",
    "Heart failure (HF) is common. We saw HF and HF.",
  ],
  [
    "She has *«heart failure* (HF)», and «interleukin 6 (IL-6)» is high.",
    "She has *heart failure*, and interleukin 6 is high.",
  ],
  ["She has «heart failure (HF)».", "She has heart failure."],
])("a second or an idle definition is taken out: %j", (marked, expected) =>
  expectMarked(marked, expected, { only: "abbreviation" }),
);

test("two meanings conflict", async () => {
  const marked = "Mitral stenosis (MS) is rare, as is multiple sclerosis («MS»). MS is hard.";
  expect(await expectMarked(marked, undefined, { only: "abbreviation" })).toMatchObject([
    { rule: "abbreviation/conflict" },
  ]);
});

test.each([
  `## MRI\n\nMagnetic resonance imaging (MRI) is slow, and MRI-guided work slower.`,
  `${DEFINED}\n\nFigure 1. Stages of chronic kidney disease (CKD).\n\nCKD, chronic kidney disease.`,
  "Interleukin 6 (IL-6) rose, so we gave anti-IL6. Forced expiratory volume (FEV~1~) fell, and FEV1 with it.",
  "HDL-C rose. High-density lipoprotein (HDL) carries it, and HDL is good.",
  paper("Tumour necrosis factors (TNFs) rise, as TNF does.", "Tumor-necrosis factor (TNF) rose, as TNF does."),
])("these are in order: %j", (text) => expectMarked(text, undefined, { only: "abbreviation" }));

describe("finding one's way", () => {
  test("definitions count their uses, with plurals and of any shape, and not those in code", async () => {
    const text = "Haemoglobin (Hb) and **red cells (RCs)** fell. An RC holds Hb, not HbA, and `Hb`. RC-rich RCs.";
    expect(await open(text).abbreviations.definitions()).toEqual([
      { short: "Hb", long: "Haemoglobin", start: 13, end: 15, uses: 1 },
      { short: "RCs", long: "red cells", start: 34, end: 37, uses: 3 },
    ]);
  });

  test.each([
    ["markdown", "- AD: Alzheimer disease\n- HF: heart failure"],
    ["plaintext", "AD: Alzheimer disease\nHF: heart failure"],
    ["latex", "\\begin{itemize}\n  \\item AD: Alzheimer disease\n  \\item HF: heart failure\n\\end{itemize}"],
    ["html", "<ul>\n  <li>AD: Alzheimer disease</li>\n  <li>HF: heart failure</li>\n</ul>"],
  ])("the list in %s is sorted, and brings no finding once it is put in", async (languageId, list) => {
    const text = "Heart failure (HF) and Alzheimer disease (AD) meet, as HF and AD do.\n\n";
    expect(await open(text, { languageId }).abbreviations.list()).toBe(list);
    await expectMarked(text + list, undefined, { only: "abbreviation", languageId });
    expect(await open(text + list, { languageId }).abbreviations.list()).toBe(list);
  });
});
