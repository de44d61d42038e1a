import { expect, it } from "vitest";
import { docx, p, partsOf, zip } from "../../fixtures/word/docx.js";
import { opened } from "./word-file.js";

const COMPOUND_FILE = Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.alloc(1016)]);
const MAIN = "word/document.xml";
const PARTS = partsOf(p("Give asprin."));

const withMain = (change) => zip({ ...PARTS, [MAIN]: change(PARTS[MAIN]) });

/** Changes the main part's record in the archive's central directory. */
async function withRecord(change, parts = PARTS) {
  const bytes = await zip(parts);
  change(bytes.subarray(bytes.lastIndexOf(MAIN) - 46));
  return bytes;
}
const claiming = (size) => withRecord((record) => record.writeUInt32LE(size, 24));

it.each([
  ["a password", () => Buffer.concat([COMPOUND_FILE, Buffer.from("EncryptedPackage", "utf16le")]), /encrypted/],
  ["a password on the archive", () => withRecord((record) => (record[8] |= 1)), /encrypted/],
  ["the old format", () => COMPOUND_FILE, /old \.doc format/],
  ["an empty file", () => "", /it is empty/],
  ["text", () => "Give asprin.", /not a ZIP archive/],
  ["another archive", () => zip({ "notes.txt": "Give asprin." }), /archive of another kind/],
  ["a workbook", () => withMain(() => "<workbook/>"), /archive of another kind/],
  ["half a file", async () => (await docx(p("a"))).subarray(0, 600), /damaged: its ZIP archive is cut short/],
  [
    "a changed byte",
    async () =>
      Buffer.from((await zip(PARTS, { compress: false })).toString("latin1").replace("asprin", "asprim"), "latin1"),
    /document.xml is corrupt/,
  ],
  ["two parts of one name", () => zip({ ...PARTS, "Word/Document.xml": "" }), /two of its parts/],
  ["an open tag", () => withMain((xml) => xml.replace("</w:p>", "")), /not well-formed/],
  ["XML that stops short", () => withMain((xml) => xml.slice(0, -13)), /not well-formed/],
  [
    "bytes that are no text",
    () => withMain((xml) => Buffer.from(xml.replace("Give", "Caf\xe9"), "latin1")),
    /not UTF-8/,
  ],
  [
    "an entity of its own",
    () => withMain((xml) => xml.replace("\r\n", '<!DOCTYPE d [<!ENTITY a "asprin">]>')),
    /has a DTD/,
  ],
  ["an entity of HTML's", () => withMain((xml) => xml.replace("Give", "&nbsp;")), /not well-formed/],
  ["deep nesting", () => docx("<w:sdt>".repeat(50_000) + "</w:sdt>".repeat(50_000)), /nests too deeply/],
  ["too much XML", () => claiming(60 * 2 ** 20), /limit of 50 MB of XML/],
  ["too much in all", () => claiming(2 ** 30), /limit of 256 MB/],
  ["a part that is larger than it says", () => claiming(100), /document.xml is corrupt/],
])("refuses %s, and names the file and the cause", async (_, file, cause) => {
  const error = await opened(file()).catch((error) => error);
  expect(error).toMatchObject({ name: "UserError", message: expect.stringMatching(/^Cannot read .*paper\.docx\. It/) });
  expect(error.message).toMatch(cause);
});
