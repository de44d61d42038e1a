import { describe, expect, it } from "vitest";
import { ProseDocument } from "../../../server/src/prose/document.js";
import { plainText } from "../../../server/src/prose/plain-text.js";
import { MarkedText } from "../../../server/src/prose/word/marked-text.js";
import { rolesIn } from "../../../server/src/prose/word/roles.js";
import * as w from "../../fixtures/word/docx.js";
import { flagged, opened } from "./word-file.js";

const { p, docx } = w;
const ENGLISH = "The patient came with a cough, and the film showed ";

/** What a summary is made from. */
async function asRead(body) {
  const { stories } = (await opened(docx(body))).document;
  return plainText(new ProseDocument(new MarkedText(stories, rolesIn(stories)).source, "docx"));
}

it("places each finding by its part, paragraph and offsets", async () => {
  const file = docx(
    p("Title") +
      p() +
      p(w.citation("(Lee 2020)"), " gave asp", w.bold("rin"), w.textBox(p("Box") + p("pnuemonia"))) +
      w.table(["Dose", "diabetis"]),
    {
      footnotes: w.notes("footnote", "Fine.", "A hypertention."),
      endnotes: w.notes("endnote", "anemmia"),
      header: p("fractrue"),
      footer: p("hosptial"),
      comments: w.comment(0, "Is it arthritus?"),
    },
  );
  const findings = await (await opened(file)).check();
  expect(findings.map(({ part, line, column, start, end, word }) => [part, line, column, start, end, word])).toEqual([
    ["body", 3, 17, 23, 29, "asprin"],
    ["body", 5, 1, 35, 43, "diabetis"],
    ["text box 1", 2, 1, 4, 13, "pnuemonia"],
    ["footnote 2", 1, 3, 2, 14, "hypertention"],
    ["endnote 1", 1, 1, 0, 7, "anemmia"],
    ["header 1", 1, 1, 0, 8, "fractrue"],
    ["footer 1", 1, 1, 0, 8, "hosptial"],
    ["comment 1", 1, 7, 6, 15, "arthritus"],
  ]);
});

describe("reads", () => {
  const deletedEnd = '<w:pPr><w:rPr><w:del w:id="9" w:author="A"/></w:rPr></w:pPr>';
  it.each([
    [
      "a word over runs, marks and a bookmark",
      p("pnu", '<w:proofErr w:type="spellStart"/><w:bookmarkStart w:id="1" w:name="a"/>', w.bold("emonia")),
    ],
    ["an insertion, and no deletion", p("pnu", w.deleted("xx asprin "), w.inserted("emonia"))],
    [
      "moved text once",
      p(`<w:moveFrom w:id="1">${w.run("pnuemonia ")}</w:moveFrom><w:moveTo w:id="2">${w.run("pnuemonia")}</w:moveTo>`),
    ],
    ["over a deleted paragraph mark", p(deletedEnd, "pnu") + p("emonia")],
    ["a word after a deleted mark at the end of a cell", w.table([deletedEnd + w.run("The"), "pnuemonia"])],
    ["a link's words", p(`<w:hyperlink w:anchor="a">${w.run("pnuemonia")}</w:hyperlink>`)],
    ["a content control", w.control("", p(w.control("<w:text/>", "pnuemonia")))],
    ["a word before a raised reference", p("pnuemonia", w.raised("12"))],
    [
      "a word between a tab and a line break",
      p("<w:r><w:t>a</w:t><w:tab/><w:t>pnuemonia</w:t><w:br/><w:t>b</w:t></w:r>"),
    ],
    ["on after a field within a field", p(w.field("IF", w.field("REF a", "asprin"), " asprin"), " pnuemonia")],
    [
      "on after a field whose end is deleted",
      p(w.fieldStart("REF a"), `<w:del w:id="1">${w.fieldMark("end")}</w:del>`, "pnuemonia"),
    ],
    ["on after a field longer than a block", p(w.field("REF a", "asprin ".repeat(2000)), " pnuemonia")],
    [
      "on after the references",
      p("References") + p("1. Vantongeren L. Asprin. 2021;4:1.") + p("Figure 1. Lobar pnuemonia"),
    ],
    ["a letter that is all in Courier", p(w.inFont("Courier New", `${ENGLISH}pnuemonia`))],
    ["any English, and text that has no language", p(w.inLanguage("en-IN", "pnu"), w.inLanguage("x-none", "emonia"))],
    ["past an attribute of 200 kB", p(w.control(`<w:tag w:val="${"x".repeat(200_000)}"/>`, "pnuemonia"))],
  ])("%s", async (_, body) => {
    expect(await flagged(docx(body))).toEqual(["pnuemonia"]);
  });

  it("a dropped capital with its word, and a word over a soft hyphen", async () => {
    const dropCap = '<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>';
    expect(
      await flagged(docx(p(dropCap, "P") + p("neumonia and hyperten", "<w:r><w:softHyphen/></w:r>", "sion"))),
    ).toEqual([]);
  });
});

describe("leaves alone", () => {
  const styles =
    w.style("character", "Quelltext", "HTML Code") +
    w.style("character", "Keyword", "Keyword", '<w:basedOn w:val="Quelltext"/>') +
    w.style("paragraph", "Refs", "EndNote Bibliography") +
    w.style("paragraph", "Zitat", "Quote", '<w:basedOn w:val="Zitat"/><w:rPr><w:lang w:val="de-DE"/></w:rPr>');
  it.each([
    ["a citation", p(w.citation("asprin"))],
    ["a field over paragraphs", p(w.fieldStart("TOC"), "asprin") + p("asprin", w.fieldMark("end"))],
    ["a simple field", p(`<w:fldSimple w:instr="TITLE">${w.run("asprin")}</w:fldSimple>`)],
    ["Word's own citation", p(w.control("<w:citation/>", "asprin"))],
    ["Mendeley's", p(w.control('<w:tag w:val="MENDELEY_CITATION_v3_e30="/>', "asprin"))],
    ["a placeholder", p(w.control("<w:showingPlcHdr/>", "asprin"))],
    ["a bibliography, by its style", w.styled("Refs", "asprin")],
    ["an equation", p(w.equation("asprin"))],
    ["code, by an inherited style", p(w.run("asprin", '<w:rStyle w:val="Keyword"/>'))],
    ["code, by its font", p(w.inFont("Consolas", "asprin"))],
    ["another language", p(w.inLanguage("tr-TR", "asprin"))],
    ["another language, by a style that is based on itself", w.styled("Zitat", "asprin")],
    ["what Word is told not to check", p(w.run("asprin", "<w:noProof/>"))],
    ["hidden text", p(w.run("asprin", "<w:vanish/>"))],
    [
      "the rest of a word that is partly code or lowered",
      p("pnue", w.inFont("Consolas", "x"), "monnia AUC", w.lowered("inf")),
    ],
    ["a deleted row", `<w:tbl><w:tr><w:trPr><w:del w:id="1"/></w:trPr><w:tc>${p("asprin")}</w:tc></w:tr></w:tbl>`],
    ["a word that a directive names", p("ossicle:ignore asprin") + p("asprin")],
  ])("%s", async (_, body) => {
    expect(await flagged(docx(body + p(`${ENGLISH}pnuemonia.`), { styles }))).toEqual(["pnuemonia"]);
  });

  it("a word that recurs across a citation or a cell", async () => {
    const body = p("Some of ", w.citation("[4]"), " of them") + w.table(["the", "the"]) + p("of the the drug");
    expect(await flagged(docx(body), { rules: [{ "consistency/repeated-word": "on" }] })).toEqual(["the the"]);
  });
});

describe("a section ends", () => {
  const rules = [{ all: "off", consistency: "on" }];
  const paper = p("We randomized them, and the groups were characterized.") + p("Funding") + p("None.");
  it("at a heading, which is known by its style", async () => {
    const styles = w.style("paragraph", "Titre1", "heading 1");
    const after = (heading) => docx(paper + heading + p("They were randomised."), { styles });
    expect(await flagged(after(w.styled("Titre1", "The second phase")), { rules })).toEqual(["randomised"]);
    expect(await flagged(after(p("The second phase")), { rules })).toEqual([]);
  });

  it("with the body", async () => {
    const footnotes = w.notes("footnote", "They were randomised.");
    expect(await flagged(docx(paper, { footnotes }), { rules })).toEqual(["randomised"]);
  });
});

it("finds an unsafe dose over runs, and in the Symbol font", async () => {
  const body =
    p("Give warfarin 5", w.bold(".0"), " mg daily.") + p("Give digoxin 125 ", w.inFont("Symbol", "m"), "g daily.");
  expect(await flagged(docx(body), { rules: [{ medication: "on" }] })).toEqual([
    "5.0 mg",
    expect.stringMatching(/μg$/),
  ]);
});

describe("a default language other than English", () => {
  const styles = w.defaultLanguage("de-DE");
  it("does not hide English text", async () => {
    const file = docx(p(`${ENGLISH}pnuemonia. `, w.inLanguage("de-DE", "Befund")), { styles });
    expect(await flagged(file)).toEqual(["pnuemonia"]);
    expect((await opened(file)).notices).toEqual([]);
  });

  it("holds for other text, and the writer is told", async () => {
    const document = await opened(docx(p("Der Patient hatte seit Tagen Husten."), { styles }));
    expect(await document.check()).toEqual([]);
    expect(document.notices).toEqual([expect.stringMatching(/^100% of the text is marked as another language/)]);
  });
});

it("tells the writer where a form is nearly all fields", async () => {
  const { notices } = await opened(docx(p("Plan: ", w.field("FORMTEXT", "Give asprin twice a day."))));
  expect(notices).toEqual(["80% of the text is in fields or code, and was left alone."]);
});

it("keeps the meaning of numbers and units, and drops citations", async () => {
  const micro = '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>';
  const body =
    p(
      "Give 5 ",
      micro,
      "g or 9 ",
      w.inFont("Symbol", "m"),
      "g per m",
      w.raised("2"),
      " ",
      w.citation("(Lee 2020)"),
      ".",
    ) +
    p("Counts fell to 3 × 10", w.raised("9"), "/L in sepsis", w.raised("4,5"), ", as ", w.equation("x"), " predicts.");
  expect(await asRead(body)).toBe(
    "Give 5 μg or 9 μg per m².\n\nCounts fell to 3 × 10⁹/L in sepsis, as [equation] predicts.",
  );
});

it("reads again only the blocks that a review's changes touch, however far apart they are", () => {
  const middle = Array.from({ length: 3000 }, (_, index) => `Paragraph ${index} is as it was.`).join("\n");
  const document = new ProseDocument(`Give asprin.\n${middle}\nStop asprin.`, "docx");
  const before = new Set(document.blocksIn().map(({ reading }) => reading));
  document.update(document.text.replaceAll("asprin", "aspirin"));
  expect(before.size).toBeGreaterThan(10);
  expect(document.blocksIn().filter(({ reading }) => !before.has(reading))).toHaveLength(2);
});
