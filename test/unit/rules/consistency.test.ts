import { expect, test } from "vitest";
import { expectMarked, open } from "../marked-document.js";

const only = "consistency";

test.each([
  ["«Edema» and anaemia followed the tumour.", "Oedema and anaemia followed the tumour."],
  ["We randomized, «minimised» and standardized the colour.", "We randomized, minimized and standardized the colour."],
  [
    "Follow-up ended. At «followup», or lost to «follow up», no follow-up.",
    "Follow-up ended. At follow-up, or lost to follow-up, no follow-up.",
  ],
  ["«Non-smokers», nonsmokers and nonsmokers", "Nonsmokers, nonsmokers and nonsmokers"],
  ["5 mL, 2 mg/«ml», 7mL; 3 mmol/L, 4 mmol«/l»", "5 mL, 2 mg/mL, 7mL; 3 mmol/L, 4 mmol/L"],
  ["120 mm Hg and 80 «mmHg»", "120 mm Hg and 80 mm Hg"],
  ["(*p* = .01, *«P»* < 0.05, p>0.2). P values are exact.", "(*p* = .01, *p* < 0.05, p>0.2). P values are exact."],
])("the rarer form gives way to the commoner: %j", (marked, expected) => expectMarked(marked, expected, { only }));

test("a finding points to the commoner form, and is never fixed unasked", async () => {
  const [{ related, fix }] = await expectMarked("«color», tumour and odour", undefined, { only });
  expect([related, fix]).toMatchObject([[{ start: 7, end: 13 }], undefined]);
});

test.each([
  "The follow-up is done, and we will follow up, or try to followup, again.",
  "We advise exercise, and randomized them; the analyses of the program showed color.",
  "The World Health Organization and the Centers for Disease Control recognised the tumour and its colour.",
  "The tumour had an odour, which she called “a bad color”.",
  "The tumour had an odour.\n\n## References\n\n1. Li A. The color of a tumor with edema.",
  "They recover, and we re-cover the wound.",
  "We gave 5 mL and measured 4 mmol/l, in group P and on p 4.",
])("these agree: %j", (text) => expectMarked(text, undefined, { only }));

test("where a dialect is set, its own rule speaks alone", () =>
  expectMarked("The tumour, its odour and its color", undefined, { only, dialect: "en-US" }));

test("an edit in one block changes the verdict in another", async () => {
  const filler = "\n\nNothing much is said here.".repeat(500);
  const document = open(`Give 5 ml.${filler} Give 6 mL.`, { only });
  expect(await document.check()).toMatchObject([{ word: "mL" }]);
  document.update(`${document.text} Give 7 mL.`);
  expect(await document.check()).toMatchObject([{ word: "ml", start: 7 }]);
});

test.each([
  "See Fig. 1a and «Figure 3».\n\n**Figure 1.** Flow\n\n«Figure 2»: Survival",
  "See «Tables 1–3».\n\nTable 1. Patients\n\nTable 3 Harms",
])("a figure or a table is missing or uncited: %j", (marked) => expectMarked(marked, undefined, { only }));

test.each([
  "See Figure 1 and Table 2.",
  "Figure 1. Flow\n\nFigure 2. Survival",
  "See Table 1, Table S2, Supplementary Table 3, eTable 4 and Table 5 of Lee et al.\n\nTable 1. Patients",
  "Table 1 shows all, as does\nTable 2. So it is.\n\nTable 1. Patients\n\nTable 2. Harms",
  "See Figure 1 and Figure `ref`.\n\n![Figure 1. Flow](a.png)\n\nFigure 2. Survival",
])("and here none is: %j", (text) => expectMarked(text, undefined, { only }));
