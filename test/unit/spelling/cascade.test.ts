import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { newAssistant } from "../marked-document.js";
import { adviceOn } from "./marked-speller.js";

describe("a suggestion names its source", () => {
  it.each([
    ["idroflumetiazide", "hydroflumethiazide", "alias match"],
    ["folliculitus", "folliculitis", "medical words"],
    ["becuase", "because", "frequent words"],
    ["wheelbarow", "wheelbarrow", "English words"],
    ["sikiatrist", "psychiatrist", "words that sound alike"],
    ["bloodpressure", "blood pressure", "joined words"],
  ])("%s", async (word, text, source) => expect((await adviceOn(word)).suggestions[0]).toMatchObject({ text, source }));

  it("and a brand's generic", async () => {
    expect((await adviceOn("Eliquiss 5 mg")).suggestions[0]).toMatchObject({ text: "Eliquis", generic: "apixaban" });
  });

  it("and scores that are log probabilities, best first", async () => {
    const scores = (await adviceOn("pateins")).suggestions.map(({ score }) => score);
    expect(scores.length).toBeGreaterThan(1);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(scores.reduce((sum, score) => sum + Math.exp(score), 0)).toBeCloseTo(1);
  });
});

describe("imported aliases", () => {
  const home = mkdtempSync(join(tmpdir(), "ossicle-aliases-"));
  const using = newAssistant({ home });
  const redirects = { Kwazhiorkhore: "Kwashiorkor", Zorbalexin: "Ibuprofen", Tummybugg: "Gastroenteritis" };
  beforeAll(() => {
    const pages = [...Object.entries(redirects).flat(), "Xanthiqua"].map((title, id) => {
      const redirect = title in redirects ? `<redirect title="${redirects[title]}" />` : "";
      return `<page><title>${title}</title><ns>0</ns><id>${id + 1}</id>${redirect}</page>`;
    });
    writeFileSync(join(home, "dump.xml"), `<mediawiki>${pages.join("")}</mediawiki>`);
    return using.importAliases(join(home, "dump.xml"));
  });
  afterAll(() => rmSync(home, { recursive: true }));
  const texts = async (word) => (await adviceOn(word, { using })).suggestions.map(({ text }) => text);

  it("lead from a misspelled title to its page", async () => {
    expect((await adviceOn("kwazhiorkhore", { using })).suggestions[0]).toMatchObject({
      text: "kwashiorkor",
      source: "alias match",
    });
    expect((await adviceOn("kwazhiorkhorre", { using })).suggestions[0]).toMatchObject({
      text: "kwashiorkor",
      source: "name resolution",
    });
  });

  it("never swap a brand for its generic, or a lay word for a clinical one", async () => {
    expect(await texts("zorbalexin")).not.toContain("ibuprofen");
    expect((await texts("zorbalexinn"))[0]).toBe("zorbalexin");
    expect(await texts("tummybugg")).not.toContain("gastroenteritis");
  });

  it("suggest a title that the lexicon lacks, and never apply it unasked", async () => {
    const { suggestions, fix } = await adviceOn("xanthiquaa", { using });
    expect(suggestions[0]).toMatchObject({ text: "xanthiqua", source: "alias search" });
    expect(fix).toBeUndefined();
  });
});
