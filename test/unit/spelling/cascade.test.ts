import { describe, expect, it } from "vitest";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { adviceOn, lexiconFolder } from "./marked-speller.js";

describe("a suggestion names its source", () => {
  it.each([
    ["idroflumetiazide", "hydroflumethiazide", "alias match"],
    ["folliculitus", "folliculitis", "medical words"],
    ["becuase", "because", "frequent words"],
    ["wheelbarow", "wheelbarrow", "English words"],
    ["sikiatrist", "psychiatrist", "words that sound alike"],
    ["bloodpressure", "blood pressure", "joined words"],
  ])("%s", (word, text, source) => expect(adviceOn(word).suggestions[0]).toMatchObject({ text, source }));

  it("and a brand's generic", () => {
    expect(adviceOn("Eliquiss 5 mg").suggestions[0]).toMatchObject({ text: "Eliquis", generic: "apixaban" });
  });

  it("and scores that are log probabilities, best first", () => {
    const scores = adviceOn("pateins").suggestions.map(({ score }) => score);
    expect(scores.length).toBeGreaterThan(1);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(scores.reduce((sum, score) => sum + Math.exp(score), 0)).toBeCloseTo(1);
  });
});

describe("imported aliases", () => {
  const redirects = {
    Kwazhiorkhore: "Kwashiorkor",
    Zorbalexin: "Ibuprofen",
    Tummybugg: "Gastroenteritis",
    Xanthiqua: "Xanthiqua",
  };
  const titles = new Map(Object.keys(redirects).map((title) => [title.toLowerCase(), title]));
  const near = { kwazhiorkhorre: ["kwazhiorkhore"], zorbalexinn: ["zorbalexin"], xanthiquaa: ["xanthiqua"] };
  const speller = new Speller(lexiconFolder, {
    match: (word) => titles.get(word),
    search: (word) => near[word] ?? [],
    resolve: (title) => redirects[title],
  });
  const texts = (word) => adviceOn(word, {}, speller).suggestions.map(({ text }) => text);

  it("lead from a misspelled title to its page", () => {
    expect(adviceOn("kwazhiorkhore", {}, speller).suggestions[0]).toMatchObject({
      text: "kwashiorkor",
      source: "alias match",
    });
    expect(adviceOn("kwazhiorkhorre", {}, speller).suggestions[0]).toMatchObject({
      text: "kwashiorkor",
      source: "name resolution",
    });
  });

  it("never swap a brand for its generic, or a lay word for a clinical one", () => {
    expect(texts("zorbalexin")).not.toContain("ibuprofen");
    expect(texts("zorbalexinn")[0]).toBe("zorbalexin");
    expect(texts("tummybugg")).not.toContain("gastroenteritis");
  });

  it("suggest a title that the lexicon lacks, and never apply it unasked", () => {
    const { suggestions, fix } = adviceOn("xanthiquaa", {}, speller);
    expect(suggestions[0]).toMatchObject({ text: "xanthiqua", source: "alias search" });
    expect(fix).toBeUndefined();
  });
});
