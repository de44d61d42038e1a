import { describe, expect, it } from "vitest";
import { fixed, newAssistant, open } from "../marked-document.js";
import { speller } from "./marked-speller.js";

const using = newAssistant({ speller });
const FILLER = "The patient was seen in the clinic, and all was well.\n\n".repeat(300);

describe("Fix All leaves", () => {
  it.each([
    ["rare right words", "It was evacuable by the fascia lata on heliox, in euvolaemia; the estimand was fpkm."],
    ["a word that is near two medical words", "He had a corpus callostomy."],
    ["a word that differs by a prefix or an ending", "The lesion was aplanar after a ventriculocisternotomy."],
    ["brands", "Serenace was started.\n\n- Galfer one capsule twice daily\n- Trajenta 5 mg"],
    ["a word that has a dose after it far away", `Take pneumonis 5 mg.\n\n${FILLER}She has pneumonis.`],
    ["references", "1. Tapson A. Clots. Transfus Med Rev. 2008.\n2. Feaver J. Managment of pain. Lancet 2001;3:12-9."],
    ["names in forms", "Surname: Feaver"],
    ["trials and tools", "In the CHAARTED trial we used mothur (v1.44)."],
    ["another language", "Gracias a mi directora por la investigación."],
    ["a document that is marked as in another language", `---\nlang: es\n---\n\n${FILLER}pnuemonia`],
    ["parts of words", '"[d]iabetes runs", tumo?r OR arthroscop*'],
    ["quotations", 'He wrote diabeties [sic], and "my pnuemonia is beter" [sic].'],
    ["links' labels", "See [guidline], [the guidline][] and [[chest pain asessment]].\n\n[guidline]: a.html"],
  ])("%s", async (_, text) => expect(await fixed(text, { using })).toBe(text));

  it.each([
    ["British words", "phaeochromocytoma, neurones, fibreoptic"],
    ["other senses", "He had 60 gray, and rigors."],
    ["names", "Gray was seen.\n\nCenters for Disease Control and the Society of Hematology"],
  ])("%s under en-GB", async (_, text) => expect(await fixed(text, { using, dialect: "en-GB" })).toBe(text));

  it.each(["en-US", "en-GB"])("words that only look like the other dialect's, under %s", async (dialect) => {
    const text = "cancellous bone, dialysate, leucovorin, annuloplasty, defecation";
    expect(await fixed(text, { using, dialect })).toBe(text);
  });

  it("a format that is not read", async () => {
    const [finding] = await open("She has pnuemonia.", { using, languageId: "bibtex" }).check();
    expect([finding.fix, finding.caution]).toEqual([undefined, expect.stringContaining("does not read this format")]);
  });
});

it.each([
  ["She took teh tablets adn left.", "She took the tablets and left."],
  ["It was a pulmonary embolsim.", "It was a pulmonary embolism."],
  ["Seen on Wendesday, and again in Febuary.", "Seen on Wednesday, and again in February."],
  ["She has oedema, diarrhoea and aneamia.", "She has oedema, diarrhoea and anaemia."],
])("mends what nobody would doubt: %s", async (text, mended) => expect(await fixed(text, { using })).toBe(mended));

it("writes no US form under en-GB", async () => {
  const text = await fixed("Anemia with esophagel varices, 20 meters", { using, dialect: "en-GB" });
  expect(text).toMatch(/^Anaemia with (?:oesophageal|esophagel) varices, 20 metres$/);
});

it("says of each flag why it is not fixed, and counts them", async () => {
  const document = open("The pateins was evacuable, zzqxvk and had pnuemonia.", { using });
  const left = (await document.check()).filter(({ fix }) => fix === undefined);
  expect(left.map(({ message, caution }) => message.endsWith(caution))).toEqual([true, true, true]);
  expect((await document.fixPlan()).wordsLeft).toBe(3);
});

describe("another language gets one note", () => {
  const spanish = "Los pacientes fueron tratados con antibióticos durante una semana en el hospital.\n\n";
  const rulesIn = async (text, languageId = "markdown") =>
    (await open(text, { using, languageId }).check()).map(({ rule }) => rule);

  it("however long the passage is, and the English beside it is checked", async () => {
    const text = `She has pnuemonia, and was sent home.\n\n${spanish.repeat(200)}${FILLER}`;
    expect(await rulesIn(text)).toEqual(["spelling", "spelling/other-language"]);
  });

  it.each([
    ["quarto", "---\ntitle: Resumen\nlang: es\n---\n\nIntroducción"],
    ["latex", "\\usepackage[spanish]{babel}\n\\section{Introducción}"],
    ["html", '<html lang="es"><h1>Introducción</h1>'],
    ["typst", '#set text(lang: "es")\n= Introducción'],
  ])("where %s marks it", async (languageId, text) => {
    expect(await rulesIn(text, languageId)).toEqual(["spelling/other-language"]);
  });

  it("but not English that is full of shorthand and slips", async () => {
    expect(await rulesIn("pt de novo AF, on po abx od, es pnuemonia in situ")).not.toContain("spelling/other-language");
  });
});
