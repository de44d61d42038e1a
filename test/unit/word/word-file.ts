import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, onTestFinished } from "vitest";
import { EDITOR_RULES } from "../../../server/src/assistant.js";
import { unzip } from "../../fixtures/word/docx.js";
import { assistant } from "../marked-document.js";

export function saved(bytes) {
  const folder = mkdtempSync(join(tmpdir(), "ossicle-word-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "paper.docx"), bytes);
  return join(folder, "paper.docx");
}

export async function opened(file, options?) {
  return assistant.openWord(saved(await file), options);
}

export async function flagged(file, options?) {
  return (await (await opened(file, options)).check()).map(({ word }) => word);
}

/** Reviews a file, and holds the copy to what every review promises. Reads it with another parser than Ossicle's. */
export async function reviewed(file, rules = [{ "consistency/repeated-word": "on" }]) {
  const original = await file;
  const options = { rules: rules === "editor" ? [EDITOR_RULES] : rules, context: false };
  const result = await assistant.review(saved(original), options);
  const [before, after] = await Promise.all([original, readFileSync(result.output)].map(unzip));

  for (const [name, bytes] of Object.entries(before)) {
    if (/document\.xml$|notes|header|footer/.test(name))
      expect(rejectingOurs(after[name])).toEqual(rejectingOurs(bytes));
    else if (/comments/.test(name)) expect(`${after[name]}`).toContain(`${bytes}`.replace(/<\/w:comments>$/, ""));
    else if (!/Content_Types|document.xml.rels/.test(name)) expect(after[name].equals(bytes)).toBe(true);
  }
  const xml = Object.values(after).join("");
  const ids = [...xml.matchAll(/<w:(?:ins|del|rPrChange|comment) w:id="(\d+)"/g)].map(([, id]) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(xml).not.toMatch(/<w:(ins|del) [^>]*><\/w:\1>/);

  const again = await assistant.review(result.output, options);
  expect(again).toMatchObject({ changes: 0, comments: 0 });
  expect(await unzip(readFileSync(again.output))).toEqual(after);

  const comments = elements(after["word/comments.xml"] ?? "", "comment").filter(isOurs);
  return {
    ...result,
    parts: after,
    /** Our changes as [-old-]{+new+}, and the words under each of our comments in «». */
    text: (part = "document") => markedUp(after[`word/${part}.xml`], comments),
    said: comments.map((comment) => comment.children.map((paragraph) => DomUtils.textContent(paragraph))),
  };
}

const localName = ({ name = "" }) => name.split(":").at(-1);
const attribute = ({ attribs = {} }, name) => Object.entries(attribs).find(([key]) => key.endsWith(`:${name}`))?.[1];
const isOurs = (node) => attribute(node, "author") === "Ossicle";
const parse = (bytes) => parseDocument(bytes.toString(bytes[0] === 0xff ? "utf16le" : "utf8"), { xmlMode: true });
const elements = (bytes, name) => DomUtils.findAll((node) => localName(node) === name, parse(bytes).children);
const withoutIds = (node) => DomUtils.getOuterHTML(node, { xmlMode: true }).replace(/ w:id="\d+"/g, "");

/** Each character with its formatting and the author who inserted or deleted it, and every other element in order. */
function rejectingOurs(bytes) {
  const visit = (node, state) => {
    const name = localName(node);
    if (node.type === "text")
      return /^(t|delText|instrText)$/.test(localName(node.parent))
        ? [...node.data].map((character) => character + state)
        : [];
    if ((name === "ins" && isOurs(node)) || name === "rPr" || name.startsWith("comment")) return [];
    const properties = name === "r" && node.children.find((child) => localName(child) === "rPr");
    if (properties) state += withoutIds(properties);
    const isChange = /^(ins|del|moveTo|moveFrom)$/.test(name);
    if (isChange && !isOurs(node)) state += `${name} by ${attribute(node, "author")}`;
    const inner = (node.children ?? []).flatMap((child) => visit(child, state));
    return isChange || /^(r|t|delText)$/.test(name) ? inner : [name, ...inner];
  };
  return visit(parse(bytes), "");
}

function markedUp(bytes, comments) {
  const ours = new Set(comments.map((comment) => attribute(comment, "id")));
  const visit = (node) => {
    const name = localName(node);
    if (node.type === "text") return /^(t|delText)$/.test(localName(node.parent)) ? node.data : "";
    const inner = (node.children ?? []).map(visit).join("");
    if (name === "del") return isOurs(node) ? `[-${inner}-]` : "";
    if (name === "ins" && isOurs(node)) return `{+${inner}+}`;
    if (name.startsWith("commentRange") && ours.has(attribute(node, "id"))) return name.endsWith("Start") ? "«" : "»";
    return name === "p" ? `${inner}\n` : inner;
  };
  return visit(parse(bytes)).replaceAll("-][-", "").trimEnd();
}
