import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { RULES } from "../../../server/src/assistant.js";
import { installTinyStore, TINY_MANIFEST } from "../../fixtures/tiny-store.js";
import { newAssistant, open } from "../marked-document.js";
import { speller } from "../spelling/marked-speller.js";

/** OSSICLE_FUZZ=20 runs twenty times as many cases, from a new seed. */
const FUZZ = Number(process.env.OSSICLE_FUZZ ?? 0);
const runs = (count) => (FUZZ ? { numRuns: count * FUZZ } : { numRuns: count, seed: 12 });

/** Each rule's examples, so that a new rule is held to this too, and words whose advice depends on other text. */
const EXAMPLES = RULES.flatMap(({ example }) => [example.wrong, example.right]);
const WORDS = ["Take brillant", " 90 mg", "Serenace", "hyper", " tention", "**hyper**tention", "Dr. ", "zorblatinib"];
const MARKUP = [" ", "\n", "\n\n", "\r\n", "`", "\n```\n", "<!--", "-->", "\n# ", "\n> ", "$", "%", "{", "}", "😀"];
const DIRECTIVES = ["disable", "enable", "disable-next-line spelling", "disable consistency", "ignore brillant"];

const fragment = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...EXAMPLES).map((example) => `${example} `) },
  { weight: 3, arbitrary: fc.constantFrom(...WORDS) },
  { weight: 3, arbitrary: fc.constantFrom(...MARKUP) },
  fc.constantFrom(...DIRECTIVES).map((directive) => `\n<!-- % ossicle:${directive} -->\n`),
);
const text = (maxLength) => fc.array(fragment, { maxLength, size: "max" }).map((parts) => parts.join(""));
/** Long enough to put the passages into different blocks. */
const filler = fc.nat(200).map((count) => Array.from({ length: count }, (_, n) => `Day ${n} went well.\n\n`).join(""));
const edit = fc.record({ at: fc.nat(), removed: fc.oneof(fc.nat(4), fc.nat(60), fc.nat(5000)), inserted: text(2) });

/** An edit at any place would nearly always fall in the filler. */
function apply(document, { at, removed, inserted }) {
  const { text } = document;
  const places = [...text.replace(/Day \d+ went well\.\n\n/g, (day) => "\0".repeat(day.length)).matchAll(/[^\0]|$/g)];
  const start = places[at % places.length].index;
  document.update(text.slice(0, start) + inserted + text.slice(start + removed));
}

/** What may go on when an edit comes. */
const ACTIVITIES = {
  nothing: () => undefined,
  "a check": (document) => document.check(),
  "a brief check": (document) => document.checkBriefly({ newAdvice: 1 }),
  "a menu": (document) => document.check({ span: { start: 0, end: 100 }, most: 2 }),
  "a check that is cancelled": async (document) => {
    const cancel = new AbortController();
    const checking = document
      .check({ signal: cancel.signal })
      .catch((error) => expect(error).toBe(cancel.signal.reason));
    await nextTurn();
    cancel.abort();
    await checking;
  },
  "a word that is added": (document, using) => using.addWord("zorblatinib", "user"),
};

test.each([
  ["markdown", "en-GB"],
  ["plaintext", undefined],
  ["latex", "en-US"],
])("after any edits, every rule's findings in %s are those of a fresh check", async (languageId, dialect) => {
  const home = mkdtempSync(join(tmpdir(), "ossicle-edits-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  let whileReading;
  let interruptions = 0;
  const watched = new Proxy(speller, {
    get(target, name) {
      if (whileReading) queueMicrotask(whileReading);
      whileReading = undefined;
      return target[name];
    },
  });
  const using = newAssistant({ home, speller: watched });
  const options = { using, languageId, dialect, rules: [{ all: "on" }] };
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTIVITIES)), edit), { minLength: 3, maxLength: 6 });
  const passages = fc.array(fc.tuple(text(10), filler), { minLength: 3, maxLength: 5 });
  const found = new Set();

  const property = fc.asyncProperty(passages, steps, edit, edit, async (passages, steps, lastButOne, last) => {
    rmSync(using.wordListPath("user"), { force: true });
    using.reloadWordLists();
    const document = open(passages.flat().join("\n\n"), options);
    await document.check();
    for (const [activity, edit] of steps) {
      apply(document, edit);
      await ACTIVITIES[activity](document, using);
    }
    apply(document, lastButOne);
    // The last edit comes in the middle of a check, unless that has nothing left to read.
    whileReading = () => (interruptions++, apply(document, last));
    const findings = await document.check();
    whileReading = undefined;
    const fresh = open(document.text, options);
    const expected = await fresh.check();
    expect(findings).toEqual(expected);
    expect(await document.checkBriefly()).toEqual(await fresh.checkBriefly());
    for (const { rule } of expected) found.add(rule);
  });
  await fc.assert(property, runs(20));
  expect(interruptions).toBeGreaterThan(0);
  expect([...found]).toContain("spelling");
  expect(found.size).toBeGreaterThan(1);
});

test("and so are those of the second pass, which stay on their words until it runs again", async () => {
  vi.stubEnv("OSSICLE_MANIFEST", TINY_MANIFEST);
  const tiny = await installTinyStore(["search"]);
  const using = newAssistant({ modelStore: tiny.folder, threads: 1 });
  onTestFinished(() => (using.dispose(), tiny.dispose(), void vi.unstubAllEnvs()));
  const sentence = fc.constantFrom("She had chest pane. ", "The pateins was form here. ", "It is a sing. ", "\n\n");
  const sentences = fc.array(sentence, { minLength: 3, maxLength: 5 }).map((parts) => parts.join(""));
  const found = new Set();

  const property = fc.asyncProperty(sentences, edit, edit, async (sentences, first, second) => {
    const document = open(sentences, { using });
    await document.readInContext();
    apply(document, { ...first, removed: first.removed % 5 });
    for (const { start, end, word } of await document.check()) expect(document.text.slice(start, end)).toBe(word);
    const reading = document.readInContext();
    await nextTurn();
    apply(document, { ...second, removed: second.removed % 5 });
    const fresh = open(document.text, { using });
    await reading;
    await document.readInContext();
    await fresh.readInContext();
    const expected = await fresh.check();
    expect(await document.check()).toEqual(expected);
    for (const { rule } of expected) found.add(rule);
  });
  await fc.assert(property, runs(6));
  expect([...found]).toContain("context");
});

test("a word's caution outlasts an edit beside it, and is forgotten once the word has gone", async () => {
  const document = open("Take brillant 90 mg.");
  const messagesAfter = async (text) => {
    document.update(text);
    return (await document.checkBriefly({ newAdvice: 0 })).findings.map(({ message }) => message);
  };
  const [{ caution }] = await document.check();
  expect(await messagesAfter("Try brillant 90 mg.")).toEqual([expect.stringContaining(caution)]);
  expect(await messagesAfter("Try rest.")).toEqual([]);
  expect(await messagesAfter("Give brillant 90 mg.")).toEqual([expect.not.stringContaining(caution)]);
});
