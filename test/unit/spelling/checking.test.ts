import { describe, expect, it } from "vitest";
import { adviceOn, check, speller } from "./marked-speller.js";

describe("right text is left alone", () => {
  it.each([
    [
      "units and doses",
      "500mg q8h, 25 mcg, 5 µg/kg, 5 μg, 120 mmHg, 75 mg/m², 10 u, 1.5 mL/kg/hr, 2 tabs p.o. b.i.d. prn",
    ],
    [
      "abbreviations",
      "NSTEMI, SSRIs, HFpEF, eGFR, HbA1c, BRCA1, CHA₂DS₂-VASc, TNFα, IL-6, COVID-19, pt c/o sob, hx of copd",
    ],
    [
      "variants and sequences",
      "BRAF p.Val600Glu, c.1521_1523delCTT, rs12913832, 5'-acgtacgtggca-3', stage iiib, (viii)",
    ],
    ["accents", "Sjögren, Sjogren, Ménière, Me\u0301nie\u0300re, Behçet's, Guillain-Barré, naïve, café au lait"],
    ["typography", "hyper\u00ADtension, ﬁbrosis, œdema, ‘asthma’, “gout”—and pain…fever"],
    ["apostrophes", "She doesn’t have Crohn’s disease; Graves' disease; the patients' notes; d/c'd; O'Driscoll; it´s"],
    [
      "names",
      "Dr. Okonkwo saw Mrs. Shimada. Prof Adeyemi and J. Pateint agreed with Nakagawa et al. Seen by Priya Raghunathan.",
    ],
    [
      "new drugs and brands",
      "Started tirzepatide, lecanemab, suzetrigine, Mounjaro and Paxlovid; stopped percocet and LASIX.",
    ],
    [
      "addresses",
      "See https://exampel.org/asprin?x=1, www.asprin.com, (asprin.org), jo.asprin@exampel.org or doi:10.1000/asprin.",
    ],
    [
      "paths and identifiers",
      "Open /usr/shre/notse, ~/notse, C:\\Usres\\notse, notse.txt, data/notse.csv, max_dosee, getDosee, --dosee.",
    ],
    [
      "derived words",
      "nonhemorrhagic, pretracheostomy, postcholecystectomy, hepatojejunostomies, periampullary, fistulae, sonographically",
    ],
    [
      "parts before a hyphen",
      "non-insulin-dependent, pre- and post-operative, cardio-oncology, β-blocker, hypo/hyperglycemia",
    ],
    [
      "the language of wards and papers",
      "melaena, bibasal, inotropy, proning, renally, resecting, uncal, deprescribed, winsorized, abdo",
    ],
    ["short words in their terms", "fascia lata, vas deferens, a thumb spica cast"],
    ["names near an eponym", "South Africa, African Americans, the Pearson correlation"],
    ["species", "S. lugdunensis and Kluyvera cryocrescens"],
    ["international names of drugs", "clomifene, cefalexin, chlorphenamine, indometacin, co-codamol, paracetamol"],
    ["other scripts", "高血圧 аспирин ασπιρίνη"],
    ["both dialects", "oedema, haemorrhage, anemia, paediatric, tumour, randomised, esophagus"],
  ])("%s", (_, text) => check(text));
});

describe("misspellings are flagged and mended", () => {
  it.each([
    [
      "the paper's examples",
      "«folliculitus», «ureatha», Xeroderma «Pigmentousim», «preagnet»",
      "folliculitis, urethra, Xeroderma Pigmentosum, pregnant",
    ],
    ["a possessive", "«warfrin»’s dose, «warfrin»'s dose", "warfarin’s dose, warfarin's dose"],
    ["one part of a compound", "steroid-«resistent», nausea/«vomitting»", "steroid-resistant, nausea/vomiting"],
    ["capitals", "DISCHARGE DIAGNOSIS: «PNUEMONIA»", "DISCHARGE DIAGNOSIS: PNEUMONIA"],
    [
      "a capital",
      "«Pnuemonia» was treated with «Asprin» and «Lipiter» 20 mg",
      "Pneumonia was treated with Aspirin and Lipitor 20 mg",
    ],
    ["a held shift key", "«PNuemonia»", "Pneumonia"],
    ["after an emoji, a BOM or CRLF", "\uFEFF«asprin» 😀«asprin»\r\n«asprin»", "\uFEFFaspirin 😀aspirin\r\naspirin"],
    [
      "beside punctuation",
      "...«asprin», («asprin»), pain.«asprin», «asprin»², «asprin»—https://a.org",
      "...aspirin, (aspirin), pain.aspirin, aspirin², aspirin—https://a.org",
    ],
    ["joined words", "«bloodpressure». «Heartrate» «ofthe» child", "blood pressure. Heart rate of the child"],
    [
      "split words",
      "«hyper tention», «hyper tension», «diag nosis», «Pneu monia»",
      "hypertension, hypertension, diagnosis, Pneumonia",
    ],
    ["a missing apostrophe", "I «dont» know; she’s sure he «doesnt»", "I don’t know; she’s sure he doesn’t"],
    [
      "spelling by ear",
      "«newmonia», «diarea», «nessecary», «sikiatrist»",
      "pneumonia, diarrhea, necessary, psychiatrist",
    ],
    ["shorthand", "«pls» help, thank «u»", "please help, thank you"],
    [
      "misspellings in the sources",
      "«asprin», «metroprolol», «reybelsus», «recieve»",
      "aspirin, metoprolol, rybelsus, receive",
    ],
    [
      "typos that look like compounds",
      "«prehaps», «dispite», «outpatent», «postpartem»",
      "perhaps, despite, outpatient, postpartum",
    ],
    ["another language's name for a drug", "«idroflumetiazide»", "hydroflumethiazide"],
    [
      "a capital after a letter or a label",
      "Vitamin D. «Asprin» was given. Severe MR. «Warfrin» was started. Family history: «Excema»",
      "Vitamin D. Aspirin was given. Severe MR. Warfarin was started. Family history: Eczema",
    ],
    ["a word alone in capitals", "«DIAREAH»", "DIARRHEA"],
    [
      "eponyms in their terms",
      "«Karposi» sarcoma, Kaplan-«Meyer», Mann-«Withney», «Fischer» exact test",
      "Kaposi sarcoma, Kaplan-Meier, Mann-Whitney, Fisher exact test",
    ],
    ["beside a digit", "«Asprin»75mg, 25«mgg»", "Aspirin75mg, 25mg"],
    ["a wrongly doubled letter that the sources have", "«dessication»", "desiccation"],
    [
      "a word that only the checker derives",
      "«nonexertionl», «postcholangiograpy»",
      "nonexertional, postcholangiography",
    ],
    ["an eponym", "«sjogrin» syndrome", "Sjögren syndrome"],
  ])("%s", (_, marked, corrected) => check(marked, corrected));

  it("lets the neighbours choose", async () => {
    await check("a «hert» attack, badly «hert»", "a heart attack, badly hurt");
    await check("a runny «nese», one of «thse» days", "a runny nose, one of these days");
  });

  it("does not join a misspelling to a word that stands well alone", async () => {
    await check("take a «tablt» in the «mornng»", "take a tablet in the morning");
    await check("hyper\ntension");
  });
});

describe("a dialect", () => {
  it("flags only the other dialect's words, as a matter of dialect", async () => {
    await check("oedema, haemorrhage, «anemia»", "oedema, haemorrhage, anaemia", { dialect: "en-GB" });
    await check("«Oedema», «HAEMORRHAGE», anemia", "Edema, HEMORRHAGE, anemia", { dialect: "en-US" });
    expect((await adviceOn("anemia", { dialect: "en-GB" })).kind).toBe("dialect");
  });

  it("knows medical forms that no dictionary has", async () => {
    const corrected = "hyperbilirubinaemia, oesophagogastrectomy, orthopnoea, multicentre, catheterised";
    await check("«hyperbilirubinemia», «esophagogastrectomy», «orthopnea», «multicenter», «catheterized»", corrected, {
      dialect: "en-GB",
    });
  });

  it.each(["en-US", "en-GB"])("leaves %s its shared words and proper names", async (dialect) => {
    await check(
      "academic, systemic, chemotherapy, fetus, exercise, size, humoral, estradiol, Haemophilus, diameter",
      undefined,
      { dialect },
    );
    await check("the World Health Organization and the Labour Party; Dr. Gray", undefined, { dialect });
  });

  it("flags US medical forms under en-GB", () => {
    check(
      "«hypoglycemia», «hemorrhagic», «esophageal», «cesarean», «cecum», «leukemic», 20 «meters», a glucose meter",
      "hypoglycaemia, haemorrhagic, oesophageal, caesarean, caecum, leukaemic, 20 metres, a glucose meter",
      { dialect: "en-GB" },
    );
  });

  it("shapes the suggestions", async () => {
    await check("«hemorhage»", "haemorrhage", { dialect: "en-GB" });
    await check("«haemorhage»", "hemorrhage", { dialect: "en-US" });
  });
});

describe("the writer's own words", () => {
  const words = ["Zorblatinib", "anemia", "foo barq test", "anti-qwxz"];

  it("are accepted, whatever the dialect", () => check("zorblatinib’s anemia", undefined, { words, dialect: "en-GB" }));
  it("are suggested", () => check("«zorblatnib»", "Zorblatinib", { words }));
  it("are accepted in a phrase only together", async () => {
    await check("The Foo  barq test, anti-qwxz, a «barq» test, foo «barq» testing", undefined, { words });
  });
});

it.each(["a", "я"])("passes over millions of %s with no space, and checks what follows", (letter) => {
  const findings = speller.check(`${letter.repeat(10_000_000)} dyspnia`, { accepted: [] });
  expect(findings.map(({ word }) => word)).toEqual(["dyspnia"]);
});
