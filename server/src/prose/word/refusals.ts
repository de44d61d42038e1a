import { UserError } from "../../user-error.js";

/** Of the file, and of all that it unpacks to. Most of a large document is pictures. */
export const MAX_PACKAGE_BYTES = 256 * 1024 * 1024;
/** Of the parts that are parsed. A manuscript of 200 pages has about 5 MB of them. */
export const MAX_XML_BYTES = 50 * 1024 * 1024;
/** Each takes a few hundred bytes of memory. Word spends over 25 bytes of XML on one, so it meets the other limit first. */
export const MAX_XML_ELEMENTS = 2_000_000;
export const MAX_PARTS = 10_000;

export function pastLimit(limit: string): UserError {
  return new UserError(`It unpacks past the limit of ${limit} for a Word document. Split it into parts.`);
}

export function damaged(cause: string): UserError {
  return new UserError(`It is damaged: ${cause}. Open it in Word, and save it again.`);
}

export function encrypted(): UserError {
  return new UserError("It is encrypted. Save a copy without its password or protection.");
}

export function notWord(cause: string): UserError {
  return new UserError(`It is not a Word document: ${cause}. Save it from Word as a .docx.`);
}

/** Says what a file is, where it does not start as a ZIP archive does. */
export function refuseOtherFormats(bytes: Buffer): void {
  const start = bytes.toString("latin1", 0, SIGNATURE_BYTES);
  if (!isContainer(bytes)) throw notWord(bytes.length === 0 ? "it is empty" : "it is not a ZIP archive");
  if (start !== COMPOUND_FILE) return;
  // A password puts the archive into the old format's container, as a stream of this name (MS-OFFCRYPTO, 2.3.4.4).
  if (bytes.includes("EncryptedPackage", 0, "utf16le")) throw encrypted();
  throw new UserError("It is in the old .doc format of Word 97 to 2003. Save it from Word as a .docx.");
}

/** Whether the bytes start as a .docx or an old .doc does. */
export function isContainer(bytes: Buffer): boolean {
  const start = bytes.toString("latin1", 0, SIGNATURE_BYTES);
  return start.startsWith(ZIP) || start === COMPOUND_FILE;
}

const ZIP = "PK\x03\x04";
const COMPOUND_FILE = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
const SIGNATURE_BYTES = COMPOUND_FILE.length;
