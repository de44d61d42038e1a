import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Assistant, EDITOR_RULES } from "../../../server/src/assistant.js";
import { unzip, zip } from "../../fixtures/word/docx.js";
import { manuscript } from "../../fixtures/word/manuscript.js";
import { printTable } from "../figures.js";
import { withPython } from "../python-peer.js";

const ROOT = join(import.meta.dirname, "../../..");
const PANDOC_CANNOT_PARSE = 63;
const STORY_PART = /^word\/(?:document|footnotes|endnotes|header|footer)\d*\.xml$/;
const MAY_CHANGE = /comments\d*\.xml$|Content_Types|document\d*\.xml\.rels$/;

/** Plants errors all through each file, reviews it, and has three other programs read the file and its review. */
export async function compareWithPeers(data: string, folder: string, limit?: number): Promise<void> {
  const assistant = new Assistant({ root: ROOT, home: folder });
  const names = readdirSync(join(data, "word")).filter((name) => name.endsWith(".docx"));
  const sources = names.slice(0, limit).map((name) => [name, readFileSync(join(data, "word", name))] as const);
  const results = new Map<string, { passed: number; failed: string[] }>();
  const record = (claim: string, name: string, holds: boolean): void => {
    if (!results.has(claim)) results.set(claim, { passed: 0, failed: [] });
    if (holds) results.get(claim)!.passed++;
    else results.get(claim)!.failed.push(name);
  };

  const files = [];
  for (const [name, bytes] of [...sources, ["manuscript.docx", await manuscript()] as const]) {
    const original = join(folder, name);
    const parts = planted(await unzip(bytes));
    writeFileSync(original, await zip(parts));
    const options = { rules: [EDITOR_RULES], context: false };
    const review = await assistant.review(original, options);
    const again = await assistant.review(review.output, options);
    const copy = await unzip(readFileSync(review.output));
    const isKept = ([part, content]) =>
      MAY_CHANGE.test(part) || /"Ossicle"|commentReference/.test(`${copy[part]}`) || copy[part].equals(content);
    record("parts with no change or comment keep their bytes", name, Object.entries(parts).every(isKept));
    record("a second review adds nothing", name, again.changes + again.comments === 0);
    const [before, after] = await Promise.all([original, review.output].map((path) => assistant.openWord(path)));
    const textOf = ({ document }) => document.stories.map(({ text }) => text).join("\n");
    files.push({ name, original, reviewed: review.output, ...review, text: textOf(before), accepted: textOf(after) });
  }

  const reading = new Map<string, { all: number; missed: string[] }>();
  const compareWords = (peer: string, theirs: string, ours: string): void => {
    if (!reading.has(peer)) reading.set(peer, { all: 0, missed: [] });
    reading.get(peer)!.all += wordsOf(theirs).length;
    reading.get(peer)!.missed.push(...missingFrom(ours, theirs));
  };

  for (const { name, original, reviewed, text, accepted } of files) {
    if (spawnSync("pandoc", [original, "--to=json"], { stdio: "ignore" }).status === PANDOC_CANNOT_PARSE) {
      console.log(`pandoc cannot read ${name} before its review either.\n`);
      continue;
    }
    const pandoc = (path: string, changes: string): string =>
      execFileSync("pandoc", [path, "--to=json", `--track-changes=${changes}`, "--quiet"], { encoding: "utf8" });
    const [before, after] = [original, reviewed].map((path) => textInPandoc(JSON.parse(pandoc(path, "accept"))));
    compareWords("pandoc", before, text);
    const isAsWeRead = missingFrom(accepted, after).length <= missingFrom(text, before).length;
    record("pandoc, accepting all, has the words that Ossicle reads in the review", name, isAsWeRead);
    const [first, second] = [original, reviewed].map((path) =>
      outlineOf(JSON.parse(pandoc(path, "reject"))).join("\n"),
    );
    record("pandoc, rejecting all, has the same text and structure in both", name, first === second);
  }

  await withPython("word/python_docx.py", async (ask) => {
    for (const { name, original, reviewed, text, comments } of files) {
      const found = await ask<Record<string, never>>({ original, reviewed });
      compareWords("python-docx", found.text, text);
      record(
        "python-docx, rejecting ours, has each character, its format and others' changes",
        name,
        found.isSameOnceRejected,
      );
      record(
        "python-docx has all our comments, and the others' unchanged",
        name,
        found.comments === comments && found.keepsComments,
      );
    }
  });

  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  const paths = files.flatMap(({ original, reviewed }) => [original, reviewed]);
  execFileSync("soffice", [profile, "--headless", "--convert-to", "fodt", "--outdir", folder, ...paths], {
    stdio: "ignore",
  });
  for (const { name, original, reviewed, changes, comments } of files) {
    const [before, after] = [original, reviewed].map((path) => path.replace(/docx$/, "fodt"));
    record("LibreOffice opens the review", name, existsSync(after));
    if (!existsSync(before) || !existsSync(after)) continue;
    const ours = (element: string): number =>
      readFileSync(after, "utf8").match(
        new RegExp(`<${element}[^>]*>\\s*(?:<office:change-info>\\s*)?<dc:creator>Ossicle<`, "g"),
      )?.length ?? 0;
    record("LibreOffice keeps the original's text", name, isSubsequence(lettersInOdt(before), lettersInOdt(after)));
    record("LibreOffice has all our comments", name, ours("office:annotation") === comments);
    record("LibreOffice has all our changes", name, ours("text:deletion") >= changes);
  }

  const total = (key: "changes" | "comments"): number => files.reduce((sum, file) => sum + file[key], 0);
  printTable(
    "Reading",
    ["peer", "its words", "that Ossicle lacks", "such as"],
    [...reading].map(([peer, { all, missed }]) => [
      peer,
      all,
      missed.length,
      [...new Set(missed)].slice(0, 30).join(" "),
    ]),
  );
  printTable(
    "Reviews",
    ["check", "files", "fails on"],
    [...results].map(([claim, { passed, failed }]) => [
      claim,
      `${passed} of ${passed + failed.length}`,
      failed.join(" "),
    ]),
    `${total("changes")} tracked changes and ${total("comments")} comments.`,
  );
}

/** After the first space of each text go a word with a safe fix, and an unknown one that no other text has. */
function planted(parts: Record<string, Buffer>): Record<string, Buffer> {
  let count = 0;
  const unknown = (): string => `zqx${`${count++}`.replace(/\d/g, (digit) => "bcdfghjklm"[digit])}v`;
  const plant = (xml: string): string =>
    xml.replace(/<\w+:t(?: [^>]*)?>[^<\s]+ /g, (start) => `${start}pnuemonia ${unknown()} `);
  return Object.fromEntries(
    Object.entries(parts).map(([name, bytes]) => [
      name,
      STORY_PART.test(name) ? Buffer.from(plant(`${bytes}`)) : bytes,
    ]),
  );
}

function wordsOf(text: string): string[] {
  return text.replaceAll("\u00AD", "").match(/\p{L}+/gu) ?? [];
}

/** Each time that `theirs` has a word more often than `ours`. */
function missingFrom(ours: string, theirs: string): string[] {
  const counts = new Map<string, number>();
  for (const word of wordsOf(ours)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return wordsOf(theirs).filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word)! < 0);
}

/** Without the descriptions of pictures, which are not on the page. */
function textInPandoc(node): string {
  if (typeof node !== "object" || node === null || node.t === "Image") return "";
  if (node.t === "Str") return node.c;
  if (node.t === "Code") return node.c[1];
  if (node.t === "CodeBlock") return `${node.c[1]} `;
  const inner = Object.values(node).map(textInPandoc).join("");
  return /^(?:Space|\w+Break|Para|Plain|Header|Note|MetaInlines)$/.test(node.t) ? ` ${inner} ` : inner;
}

/**
 * Each value of the tree, with the nodes that it is in. A space has none, since pandoc moves one out of an emphasis
 * wherever a run ends on it.
 */
function outlineOf(node, path = ""): string[] {
  if (typeof node !== "object" || node === null) return [`${path} ${node}`];
  if (node.t === "Space") return [" "];
  if (Array.isArray(node) || node.t === undefined)
    return Object.values(node).flatMap((inner) => outlineOf(inner, path));
  const inner = outlineOf(node.c ?? "", `${path}/${node.t}`);
  return /^(?:Para|Plain)$/.test(node.t) ? [...inner, "¶"] : inner;
}

/** Deleted text is among them, and comments are not. */
function lettersInOdt(path: string): string {
  const xml = readFileSync(path, "utf8");
  const notText = /<(office:annotation|office:change-info|office:binary-data)[ >][^]*?<\/\1>|<[^>]*>|[^\p{L}<]/gu;
  return xml.slice(xml.indexOf("<office:body>")).replace(notText, "");
}

function isSubsequence(part: string, whole: string): boolean {
  let at = 0;
  return [...part].every((letter) => (at = whole.indexOf(letter, at) + 1) > 0);
}
