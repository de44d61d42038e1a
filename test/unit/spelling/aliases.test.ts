import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { openAliases } from "../../../server/src/rules/spelling/aliases/alias-index.js";
import { ExternalSort } from "../../../server/src/rules/spelling/aliases/external-sort.js";
import { importAliases } from "../../../server/src/rules/spelling/aliases/import-aliases.js";
import { matchingRatio } from "../../../server/src/rules/spelling/aliases/similarity.js";

let folder, home;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "ossicle-aliases-"));
  home = join(folder, "home");
});
afterEach(() => rmSync(folder, { recursive: true }));

function page(id, title, redirect, namespace = 0) {
  return `<page><title>${title}</title><ns>${namespace}</ns><id>${id}</id>${redirect ? `<redirect title="${redirect}" />` : ""}
    <revision><id>1</id><text>&lt;title&gt;Innertitle&lt;/title&gt;</text></revision></page>`;
}

function dump(pages) {
  return `<?xml version="1.0"?>\n<mediawiki><siteinfo><sitename>W</sitename></siteinfo>${pages.join("\n")}</mediawiki>\n`;
}

function importing(content, onProgress) {
  writeFileSync(join(folder, "dump"), content);
  return importAliases(join(folder, "dump"), home, onProgress);
}

const PAGES = [
  page(100, "Xeroderma"),
  page(20, "Xeroderma pigmentosum"),
  page(3, "Urethra"),
  page(4, "Ureathra", "Urethra#Structure"),
  page(5, "Ur&#233;thre", "Ureathra"),
  page(6, "Looping", "Circling"),
  page(7, "Circling", "Looping"),
  page(8, "Heart"),
  page(9, "Chronic kidney disease"),
  page(10, "Template", undefined, 10),
  page(11, "Covid19"),
];

/** Two bz2 streams, cut in the middle of a title: a page "Urethra", and "Ureathra" that redirects to it. */
const MULTISTREAM = Buffer.from(
  "QlpoOTFBWSZTWVjhcFAAAAWbgAAA4AUCACbvXIAgAECRSeUBoaYhQNNDIyYmgQRFNW2i+4+CrCC9LqFS3iZPz5WL19tmVVqCBmMGT2ZNl1+L" +
    "uSKcKEgscLgoAEJaaDkxQVkmU1m92qRVAAAk24AAEFAA0AcCAC7vXIAgAEhqeqep6Q9I9R6gbUDUAAAA0zmzVagUMWNTR4nhHTBGkTkpBHvZ" +
    "W5GsC9ockrEjhSzjwUnpAreJ7hT4u5IpwoSF7tUiqA==",
  "base64",
);

test("the index is the paper's: short titles of articles, by a long first token, and the lowest id wins", async () => {
  expect(openAliases(home)).toBeUndefined();
  expect(await importing(`\uFEFF${dump(PAGES)}`)).toEqual({ pages: 11, titles: 6, redirects: 4 });
  const index = openAliases(home);
  expect(["XERODERMA", "ure\u0301thre"].map(index.match)).toEqual(["Xeroderma pigmentosum", "Uréthre"]);
  const unknown = ["pigmentosum", "heart", "chronic", "template", "covid19", "innertitle", "urethr", ""];
  expect(unknown.filter(index.match)).toEqual([]);
});

test("redirects are followed to the end, and a loop leads nowhere", async () => {
  await importing(dump(PAGES));
  const titles = ["ureathra", "Uréthre", "Urethra", "Looping", "Unknown"];
  expect(titles.map(openAliases(home).resolve)).toEqual(["Urethra", "Urethra", "Urethra", "Looping", "Unknown"]);
});

test("search finds tokens within two edits by prefix, suffix or consonants, best ratio first", async () => {
  await importing(dump([...PAGES, page(12, "Ureatically"), page(13, "Urethras")]));
  const { search } = openAliases(home);
  expect(search("ureatha")).toEqual(["ureathra"]);
  expect(search("zeroderma")).toEqual(["xeroderma"]);
  expect(search("xaroderme")).toEqual(["xeroderma"]);
  expect(search("urethraa")).toEqual(["urethra", "ureathra", "urethras"]);
  expect([search("zerodermz"), search("uret")]).toEqual([[], []]);
});

test("the ratio is difflib's", () => {
  expect([matchingRatio("abcd", "bcde"), matchingRatio("tide", "diet"), matchingRatio("diet", "tide")]).toEqual([
    0.75, 0.25, 0.5,
  ]);
});

test("every token of an index of many pages is found", async () => {
  const letters = (n) => [...n.toString(7)].map((digit) => "aébkxñ𐐨".match(/./gu)[digit]).join("");
  const titles = Array.from({ length: 3000 }, (_, n) => `Token${letters(n)}`);
  await importing(dump(titles.map((title, n) => page(n, title))));
  expect(titles.map(openAliases(home).match)).toEqual(titles);
});

test("a multistream bz2 dump is read to its end, with progress", async () => {
  const progress = [];
  await importing(MULTISTREAM, (...bytes) => progress.push(bytes));
  expect(openAliases(home).resolve("Ureathra")).toBe("Urethra");
  expect(progress.at(-1)).toEqual([MULTISTREAM.length, MULTISTREAM.length]);
});

test.each([
  ["cut short", dump(PAGES).slice(0, -20), /cut short/],
  ["a bz2 file cut short", MULTISTREAM.subarray(0, -5), /cut short/],
  ["a bz2 file cut between streams", MULTISTREAM.subarray(0, MULTISTREAM.indexOf("BZh", 3)), /cut short/],
  ["a damaged bz2 file", Buffer.from(MULTISTREAM).fill(7, 11, 13), /damaged/],
  ["a web page", "<html><body>Sign in</body></html>", /not a Wikipedia/],
  ["text", "some notes", /not a Wikipedia/],
  ["empty", "", /not a Wikipedia/],
  ["without pages", dump([]), /no pages/],
  ["nested without end", `<mediawiki>${"<a>".repeat(1000)}`, /not a Wikipedia/],
  ["one endless tag", `<mediawiki><page a="${"x".repeat(2e6)}`, /not a Wikipedia/],
])("a dump that is %s is refused, and the old index stays", async (_name, content, message) => {
  await importing(dump(PAGES));
  const before = readFileSync(join(home, "aliases.index"));
  await expect(importing(content)).rejects.toMatchObject({
    name: "UserError",
    message: expect.stringMatching(message),
  });
  expect([readdirSync(home), readFileSync(join(home, "aliases.index"))]).toEqual([["aliases.index"], before]);
});

test("a dump with any byte changed is imported or refused, and nothing else", async () => {
  const sources = fc.constantFrom(MULTISTREAM, Buffer.from(dump(PAGES)));
  const property = fc.asyncProperty(sources, fc.nat(), fc.nat(255), async (source, at, byte) => {
    const changed = Buffer.from(source);
    changed[at % changed.length] = byte;
    const outcome = await importing(changed).then(
      () => typeof openAliases(home),
      (error) => error.name,
    );
    expect(["object", "UserError"]).toContain(outcome);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test("a missing dump is named, and nothing is made", async () => {
  await expect(importAliases(join(folder, "no.xml"), home)).rejects.toThrow(/no\.xml: there is no such file/);
  expect(readdirSync(folder)).toEqual([]);
});

test("an import clears away a killed one, and an open index sees the new file", async () => {
  await importing(dump(PAGES));
  const index = openAliases(home);
  for (const name of ["aliases.partial", "aliases.partial.lock"]) mkdirSync(join(home, name));
  writeFileSync(join(home, "aliases.partial", "run-0"), "t 7 leftover\n");
  utimesSync(join(home, "aliases.partial.lock"), 0, 0);
  await importing(dump([page(1, "Newcomer")]));
  expect([index.match("newcomer"), index.match("urethra"), readdirSync(home)]).toEqual([
    "Newcomer",
    undefined,
    ["aliases.index"],
  ]);
});

test.each([(text) => text.slice(0, -9), (text) => text.replace("format 1", "format 2")])(
  "an index that is cut short or of another format is named (%#)",
  async (change) => {
    await importing(dump(PAGES));
    const path = join(home, "aliases.index");
    writeFileSync(path, change(readFileSync(path, "utf8")));
    expect(() => openAliases(home)).toThrow(`${path} is damaged or is from another version`);
  },
);

test("sorting through many runs gives the order of sorting in memory", () => {
  const line = fc.string({ unit: "grapheme", maxLength: 6 });
  const property = fc.property(fc.array(line, { maxLength: 80, size: "max" }), (lines) => {
    const sort = new ExternalSort(folder, 20);
    for (const each of lines) sort.add(each);
    expect([...sort.sorted()]).toEqual(lines.toSorted());
  });
  fc.assert(property, { seed: 7, numRuns: 30 });
});
