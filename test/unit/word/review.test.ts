import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as w from "../../fixtures/word/docx.js";
import { manuscript } from "../../fixtures/word/manuscript.js";
import { assistant } from "../marked-document.js";
import { reviewed, saved } from "./word-file.js";

const { p, docx } = w;
const FIXED = "[-pnuemonia-]{+pneumonia+}";

describe("a safe fix is a tracked change", () => {
  it.each([
    ["inside a run", p("She has pnuemonia & pnuemonia <now>."), `She has ${FIXED} & ${FIXED} <now>.`],
    ["over runs", p("She has pnu", '<w:bookmarkStart w:id="0" w:name="a"/>', "emonia."), `She has ${FIXED}.`],
    [
      "of the letters alone, where the formatting changes",
      p("She has ", w.bold("hyper"), "tention."),
      "She has hyperten[-t-]{+s+}ion.",
    ],
    ["inside another's insertion", p(w.inserted("She has pnuemonia now.")), `She has ${FIXED} now.`],
    ["at the end of another's insertion", p(w.inserted("She has pnuemonia"), "."), `She has ${FIXED}.`],
    ["around another's deletion", p("She has pnu", w.deleted("x"), w.inserted("emo"), "nia."), `She has ${FIXED}.`],
    ["inside another's change of format", p(w.madeBold("She has pnuemonia now.")), `She has ${FIXED} now.`],
    [
      "in a run with tabs and breaks",
      p("<w:r><w:tab/><w:t>Has pnuemonia</w:t><w:br/><w:t>now</w:t></w:r>"),
      `Has ${FIXED}now`,
    ],
    ["after characters outside the BMP", p("𝑥 😀 She has pnuemonia."), `𝑥 😀 She has ${FIXED}.`],
    ["in both copies of a text box", p(w.textBox(p("Has pnuemonia."))), `Has ${FIXED}.\nHas ${FIXED}.`],
  ])("%s", async (_, body, expected) => {
    expect((await reviewed(docx(body))).text()).toBe(expected);
  });

  it("with the formatting of the old word, and by Ossicle alone", async () => {
    const { parts } = await reviewed(docx(p(w.madeBold("Has pnuemonia."))));
    expect(`${parts["word/document.xml"]}`).toMatch(
      /<w:ins w:id="\d+" w:author="Ossicle" w:date="[\d-]+T[\d:]+Z"><w:r><w:rPr><w:b\/><\/w:rPr><w:t [^>]+>pneumonia</,
    );
    expect(parts["word/comments.xml"]).toBeUndefined();
  });

  it("that shows no space which Word had hidden", async () => {
    const { parts } = await reviewed(docx(p("<w:r><w:t> Has pnuemonia now </w:t></w:r>")));
    expect(`${parts["word/document.xml"]}`).toMatch(/<w:t> <\/w:t><w:t [^>]+>Has <.*> now<\/w:t><w:t> <\/w:t>/);
  });
});

describe("any other finding is a comment", () => {
  it("on its words, with its suggestions, and never a guess at a drug", async () => {
    const { text, said } = await reviewed(docx(p("Give hydrox", w.bold("azine"), " at the the bedside.")));
    expect(text()).toBe("Give «hydroxazine» at «the the» bedside.");
    expect(said[0]).toEqual([
      expect.stringContaining('"hydroxazine"'),
      expect.stringMatching(/^Suggested: .*hydroxyzine/),
      "[spelling: hydroxazine]",
    ]);
  });

  it("once for a word, and at each place for a phrase", async () => {
    const { text, said } = await reviewed(
      docx(p("A zqxvian at the the end.") + p("A zqxvian, zqxvian at the the end.")),
    );
    expect(text()).toBe("A «zqxvian» at «the the» end.\nA zqxvian, zqxvian at «the the» end.");
    expect(said[0]).toContain("It is flagged in 3 places.");
  });

  it("that a correction brings to light, and outside our own insertion", async () => {
    const { text } = await reviewed(docx(p("She has pnuemonia pneumonia now.")));
    expect(text()).toBe("She has [-pnuemonia-]«{+pneumonia+} pneumonia» now.");
  });

  it("near the words, where Word allows none on them", async () => {
    const body = "<w:p/>" + p("See ", w.textBox(p("zqxbox")), w.control("<w:text/>", "a zqxplain one"));
    const { text, said } = await reviewed(docx(body, { header: p("zqxhead") }));
    expect(text()).toBe("«»\nSee «zqxbox\nzqxbox\n»«a zqxplain one»");
    expect(text("header")).toBe("zqxhead");
    expect(said.map(([first]) => first.split(": ")[0])).toEqual([
      expect.stringContaining("zqxplain"),
      "In text box 1",
      "In header 1",
    ]);
  });

  it("where Word would undo a change, or forbids it", async () => {
    const body =
      w.control('<w:dataBinding w:xpath="/title"/>', p("On pnuemonia")) +
      p("Text ", w.control('<w:lock w:val="contentLocked"/>', "hypertention"));
    const { text, said } = await reviewed(docx(body));
    expect(text()).toBe("On pnuemonia\n«»Text «hypertention»");
    expect(said[0][0]).toMatch(/^In paragraph 1: /);
  });
});

it("reviews a manuscript that another author has changed", async () => {
  const { text, parts } = await reviewed(manuscript(), "editor");
  expect(text()).toContain("(Okonkwo and Szymanowicz, 2019)");
  expect(text()).toContain("still [-uncertian-]{+uncertain+}, and guidelines differ");
  expect(text()).toContain("Vantongeren L. Asprin in the elderly.");
  expect(text("footnotes")).toContain("[-commitee-]{+committee+}");
  expect(text("header")).toContain("[-fractrue-]{+fracture+}");
  expect(`${parts["word/document.xml"]}`).toContain(w.commented(0, "412 patients"));
  expect(`${parts["word/comments.xml"]}`.match(/exclusons/g)).toHaveLength(1);
});

describe("another way to write the same document gives the same review:", () => {
  const each = (change) => (parts) =>
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, change(xml, name)]));
  const strict = (xml) =>
    xml
      .replaceAll(w.W, "http://purl.oclc.org/ooxml/wordprocessingml/main")
      .replaceAll(
        "http://schemas.openxmlformats.org/officeDocument/2006/",
        "http://purl.oclc.org/ooxml/officeDocument/",
      );
  it.each([
    ["the strict format", each(strict), /purl.oclc.org\/ooxml\/officeDocument\/relationships\/comments/],
    ["another prefix", each((xml) => xml.replace(/\bw(?=[:=])/g, "ns0")), /<ns0:del ns0:id/],
    [
      "a default namespace",
      each((xml) => xml.replace(/(<\/?)w:/g, "$1").replace("xmlns:w=", "xmlns=")),
      /<document [^>]*xmlns:w=/,
    ],
    ["a byte order mark", each((xml) => `\uFEFF${xml}`), /^\uFEFF<\?xml/],
    ["indented XML", each((xml) => xml.replace(/(?=<\/?w:[rp]>)/g, "\r\n  ")), /\r\n {2}<w:p>/],
    [
      "UTF-16",
      each((xml, name) =>
        name === "word/document.xml" ? Buffer.from(`\uFEFF${xml.replace("UTF-8", "UTF-16")}`, "utf16le") : xml,
      ),
      /d\0e\0l\0/,
    ],
    [
      "absolute targets in other capitals",
      each((xml) => xml.replace('Target="word/', 'Target="/Word/')),
      /Target="comments.xml"/,
    ],
  ])("%s", async (_, change, inCopy) => {
    const { text, parts } = await reviewed(w.zip(change(w.partsOf(p("Café zqxvian has pnuemonia.")))));
    expect(text()).toBe(`Café «zqxvian» has ${FIXED}.`);
    expect(Object.values(parts).join("")).toMatch(inCopy);
  });
});

it("keeps its promises wherever the runs are cut", async () => {
  const sentence = "She has pnuemonia at the the base & took hydroxazine for <zqxvian> hypertention.";
  const piece = fc.tuple(
    fc.integer({ min: 1, max: 12 }),
    fc.constantFrom(
      w.run,
      w.bold,
      w.madeBold,
      (text) => w.inserted(w.run(text)),
      (text) => w.deleted("x") + w.run(text),
    ),
  );
  const property = fc.asyncProperty(fc.array(piece, { minLength: 8, maxLength: 20 }), async (pieces) => {
    let at = 0;
    const runs = pieces.map(([length, wrap]) => (at < sentence.length ? wrap(sentence.slice(at, (at += length))) : ""));
    const { text } = await reviewed(docx(p(runs.join("") + w.run(sentence.slice(at)))));
    expect(text().replace(/\[-.*?-\]|\{\+|\+\}/g, "")).toBe(
      "She has pneumonia at «the the» base & took «hydroxazine» for <«zqxvian»> hypertension.",
    );
  });
  await fc.assert(property, { seed: 16, numRuns: 12 });
});

it("stops when it is cancelled", async () => {
  const cancellation = new AbortController();
  const onProgress = (step) => step.startsWith("Writing") && cancellation.abort();
  const path = saved(await manuscript());
  await expect(assistant.review(path, { context: false, signal: cancellation.signal, onProgress })).rejects.toThrow(
    /aborted/,
  );
  expect((await assistant.review(path, { context: false })).changes).toBeGreaterThan(0);
});
