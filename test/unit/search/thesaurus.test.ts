import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cuss } from "cuss";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { compiledLexicon } from "../../../lexicons/build/cache.js";
import { compiledThesaurus } from "../../../lexicons/thesaurus/cache.js";
import { readWrittenGroups } from "../../../lexicons/thesaurus/written-groups.js";
import { synonymsOf } from "../../../server/src/search/thesaurus.js";
import { isAbbreviation, rankSynonyms } from "../../../server/src/search/thesaurus-ranking.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { UserError } from "../../../server/src/user-error.js";

let folder, lexicon;
beforeAll(async () => {
  folder = await compiledThesaurus();
  lexicon = new Speller(await compiledLexicon()).lexicon;
}, 300_000);

const weights = (word) => synonymsOf(folder, lexicon, word);
const synonyms = (word) => [...weights(word).keys()];

describe("the thesaurus", () => {
  it.each([
    ["severe", "serious"],
    ["Swelling", "edema"],
    ["pruritus", "itching"],
    ["hypertension", "high blood pressure"],
    ["car", "automobile"],
    ["analysed", "examined"],
    ["tumours", "neoplasms"],
  ])("gives %s the synonym %s", (word, synonym) => {
    expect(synonyms(word)).toContain(synonym);
  });

  it.each([
    ["showed", "demonstrated", "demonstrate"],
    ["starts", "begins", "begin"],
    ["began", "started", "start"],
    ["grew", "rose", "risen"],
    ["grown", "risen", "rose"],
    ["starting", "beginning", "begining"],
    ["happened", "occurred", "occured"],
    ["investigates", "studies", "study"],
    ["performed", "carried out", "carry out"],
    ["doctors", "physicians", "physician"],
    ["kids", "children", "child"],
    ["clots", "thrombi", "thrombus"],
    ["criteria", "standards", "standard"],
    ["larger", "bigger", "big"],
    ["largest", "most substantial", "substantial"],
  ])("inflects for %s: %s, and not %s", (word, right, wrong) => {
    expect(synonyms(word)).toContain(right);
    expect(synonyms(word)).not.toContain(wrong);
  });

  it("weighs a word's usual meaning above a rare one", () => {
    expect(weights("doctors").get("physicians")).toBeGreaterThan(10 * weights("doctors").get("repairs"));
    expect(weights("car").get("automobile")).toBeGreaterThan(weights("car").get("railcar"));
    expect([...weights("show").values()].filter((weight) => !(weight > 0 && weight <= 1))).toEqual([]);
  });

  it.each([
    ["edema", ["edema", "oedema"]],
    ["oedema", ["edema", "oedema"]],
    ["judgment", ["judgement"]],
    ["showed", ["show", "shown", "showed"]],
    ["worse", ["bad", "worst"]],
  ])("never offers %s itself, in another spelling or form", (word, own) => {
    expect(synonyms(word).length).toBeGreaterThan(0);
    expect(synonyms(word).filter((each) => own.includes(each))).toEqual([]);
  });

  it.each([
    ["increase", "decrease"],
    ["benign", "malignant"],
    ["acute", "chronic"],
    ["acute", "subacute"],
    ["positive", "negative"],
    ["valuable", "invaluable"],
    ["ravel", "unravel"],
    ["left", "right"],
  ])("never offers for %s its opposite %s", (word, opposite) => {
    expect(synonyms(word)).not.toContain(opposite);
  });

  it("offers no slur or obscenity for any word", () => {
    const { entries } = JSON.parse(readFileSync(join(folder, "thesaurus.json"), "utf8"));
    const numbers = new Set(entries.flatMap(([, , , list]) => list.filter((_, at) => at % 2 === 0)));
    const offered = [...numbers].map((number) => entries[number][1].split(",")[0]);
    // The list holds some plain medical words, which the written groups bring back.
    expect(offered.filter((word) => cuss[word] === 2 || /^(?:cripple|spastic|mongolism)$/.test(word))).toEqual([
      "vomit",
    ]);
  });

  it("offers for a drug only a brand's own generic", () => {
    expect(synonyms("Tylenol")).toEqual(["acetaminophen"]);
    expect(["warfarin", "aspirin", "heroin", "epinephrine", "diazepam"].flatMap(synonyms)).toEqual([]);
  });

  it("offers no drug for another word", () => {
    const strict = Object.assign(Object.create(lexicon), { isDrug: (word) => word === "analgesic" });
    expect(synonyms("painkiller")).toContain("analgesic");
    expect([...synonymsOf(folder, strict, "painkiller").keys()]).toEqual(["pain reliever"]);
  });

  it.each(["hepatitis", "two", "mg", "not", "the", "can", "Monday", "xyzzy", ""])("has nothing for '%s'", (word) => {
    expect(synonyms(word)).toEqual([]);
  });

  it("has only real words, and no drugs, in its written groups", () => {
    const words = readWrittenGroups().flatMap(({ same, looser }) => [...same, ...looser]);
    expect(words.filter((text) => !text.split(/[ -]/).every((word) => lexicon.has(word)))).toEqual([]);
    expect(words.filter((text) => lexicon.isDrug(text))).toEqual([]);
  });

  it.each([undefined, '{"version":1,"entr', '{"version":99,"entries":[]}'])("names a file that holds %s", (content) => {
    const broken = mkdtempSync(join(tmpdir(), "thesaurus-"));
    onTestFinished(() => rmSync(broken, { recursive: true }));
    if (content) writeFileSync(join(broken, "thesaurus.json"), content);
    expect(() => synonymsOf(broken, lexicon, "severe")).toThrow(UserError);
    expect(() => synonymsOf(broken, lexicon, "severe")).toThrow(/thesaurus\.json is missing or damaged/);
  });
});

describe("ranking synonyms", () => {
  const rank = (fits, offered) =>
    rankSynonyms(
      { oneOf: async (_, words) => new Map(words.map((word) => [word, fits[word]])) },
      { left: "", right: "", words: 1 },
      new Map(Object.entries(offered)),
    );

  it("lets the sentence choose between equals, and meaning outweigh a commoner word", async () => {
    const ranked = await rank({ serious: 0.2, grave: 0.01, bad: 0.79 }, { serious: 1, grave: 1, bad: 0.05 });
    expect(ranked.get("serious")).toBeGreaterThan(ranked.get("grave"));
    expect(ranked.get("grave")).toBeGreaterThan(ranked.get("bad"));
    expect([...ranked.values()].reduce((sum, each) => sum + each)).toBeCloseTo(1);
  });

  it("drops a synonym of another meaning", async () => {
    const ranked = await rank({ physicians: 0.999, repairs: 0.001 }, { physicians: 1, repairs: 0.04 });
    expect([...ranked]).toEqual([["physicians", 1]]);
  });

  it("gives nothing where there are no synonyms", async () => {
    expect((await rank({}, {})).size).toBe(0);
  });

  it("takes short capitals for an abbreviation, unless all is in capitals", () => {
    expect(isAbbreviation("AIDS", "He has ")).toBe(true);
    expect(isAbbreviation("PAIN", "SEVERE CHEST ")).toBe(false);
    expect(isAbbreviation("Pain", " was severe.")).toBe(false);
  });
});
