import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { FollowedSelection } from "../../../server/src/lsp/followed-selection.js";
import { SelectionTrail } from "../../../server/src/lsp/selection-trail.js";

/** Selects the part of `marked` between « and », and makes each edit `[old, new]` at the first `old`. */
function follow(marked, ...edits) {
  const original = marked.replace(/[«»]/g, "");
  let text = original;
  let selection = FollowedSelection.of(text, { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 });
  for (const [old, added] of edits) {
    const start = typeof old === "number" ? Math.min(old, text.length) : text.indexOf(old);
    const end = start + (old.length ?? 0);
    expect(start).toBeGreaterThanOrEqual(0);
    selection = selection.after({ start, end, length: added.length });
    text = text.slice(0, start) + added + text.slice(end);
  }
  const applied = (edit) => edit && text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  return {
    inserted: applied(selection.insertion(text, "Short.")),
    replaced: applied(selection.replacement(text, "Short.")),
    revealed(part) {
      const start = original.indexOf(part, marked.indexOf("«"));
      const place = selection.placeOf(text, { start, end: start + part.length });
      return place && applied({ ...place, text: `«${text.slice(place.start, place.end)}»` });
    },
  };
}

const message = (name, drug) =>
  `Message from ${name}, Tuesday\nI am out of ${drug}.\nCan you send a refill?\nThanks, ${name}`;
const [ANN, BOB, CAT, DAN] = [
  message("Ann", "aspirin"),
  message("Bob", "warfarin"),
  message("Cat", "insulin"),
  message("Dan", "digoxin"),
];
const paragraphs = (...texts) => texts.join("\n\n");
const INBOX = paragraphs(ANN, `«${BOB}»`, CAT, DAN);

describe("a summary of one patient's message among others", () => {
  it.each([
    ["its first line is deleted", "Message from Bob, Tuesday\n", ""],
    ["a word in it is changed", "warfarin", "apixaban"],
    ["its last line is deleted", "\nThanks, Bob", ""],
  ])("goes below it, and does not replace it, when %s", (_, old, added) => {
    const { inserted, replaced } = follow(INBOX, [old, added]);
    expect(inserted).toBe(paragraphs(ANN, BOB.replace(old, added), "Short.", CAT, DAN));
    expect(replaced).toBeUndefined();
  });

  it("follows it when the message above is deleted, when it is cut and pasted, and through an undo", () => {
    expect(follow(INBOX, [`${ANN}\n\n`, ""]).replaced).toBe(paragraphs("Short.", CAT, DAN));
    const cut = [`${BOB}\n\n`, ""];
    expect(follow(INBOX, cut, [Infinity, `\n\n${BOB}`]).inserted).toBe(paragraphs(ANN, CAT, DAN, BOB, "Short."));
    const undone = follow(INBOX, ["Message from Bob, Tuesday\n", ""], [ANN.length + 2, "Message from Bob, Tuesday\n"]);
    expect(undone.replaced).toBe(paragraphs(ANN, "Short.", CAT, DAN));
  });

  it.each([
    ["it is deleted", [`${BOB}\n\n`, ""]],
    ["another is pasted over it", [BOB, message("Eve", "lithium")]],
    ["another is pasted over all but its ends", ["Bob, Tuesday\nI am out of warfarin.\nCan you send", "Eve: send"]],
    ["another comes between its lines", [ANN.length + 2 + BOB.indexOf("Thank"), `\n${message("Eve", "lithium")}\n`]],
  ])("has no place when %s", (_, edit) => {
    expect(follow(INBOX, edit)).toMatchObject({ inserted: undefined, replaced: undefined });
  });

  it("is never given to an identical message", () => {
    const twins = paragraphs(`«${BOB}»`, BOB);
    expect(follow(twins, [0, "Inbox\n\n"]).replaced).toBe(paragraphs("Inbox", "Short.", BOB));
    expect(follow(twins, [`${BOB}\n\n`, ""])).toMatchObject({ inserted: undefined, replaced: undefined });
    const copied = follow(`«${BOB}»`, [Infinity, `\n\n${BOB}`], ["warfarin", "apixaban"]);
    expect(copied.replaced).toBeUndefined();
    expect(copied.inserted).toBe(paragraphs(BOB.replace("warfarin", "apixaban"), "Short.", BOB));
  });
});

it("a summary is a paragraph of its own, with the document's line ends", () => {
  expect(follow("«Long» text.\n\nB.").inserted).toBe("Long text.\n\nShort.\n\nB.");
  expect(follow("«Long text.\r\n»B.").inserted).toBe("Long text.\r\n\r\nShort.\r\n\r\nB.");
  expect(follow("A. «Long text.\n»B.", [0, "New. "], [Infinity, " More."]).replaced).toBe("New. A. Short.\nB. More.");
});

it("a selection is found again after the whole document has been wrapped anew", () => {
  const rewrapped = ["A.\n\nOne long line of text.", "A.\r\n\r\nOne long\r\nline of text."];
  expect(follow("A.\n\n«One long line of text.»", rewrapped).replaced).toBe("A.\r\n\r\nShort.");
});

it("a quotation is revealed where it now stands, as much as is left of it, and never in another message", () => {
  const marked = "Her chest hurts.\n\n«I need pills. My chest hurts, on stairs.»";
  const others = "Her chest hurts.\n\n";
  expect(follow(marked, ["I need pills. ", ""]).revealed("chest hurts")).toBe(`${others}My «chest hurts», on stairs.`);
  expect(follow(marked, ["My chest", "It"]).revealed("chest hurts")).toBe(
    `${others}I need pills. It «hurts», on stairs.`,
  );
  expect(follow(marked, ["My chest hurts, ", ""]).revealed("chest hurts")).toBeUndefined();
});

it("whatever is edited, a summary goes below a line that holds a word of the selection, or nowhere", () => {
  const lines = (letter) => [0, 1, 2].map((line) => `${letter}${line}a ${letter}${line}b ${letter}${line}c`).join("\n");
  const original = paragraphs(lines("p"), lines("q"), lines("r"));
  const start = original.indexOf("q0a");
  const edit = fc.tuple(fc.nat(original.length), fc.nat(20), fc.constantFrom("", "\n", "x y", `\n${lines("s")}\n`));
  let placed = 0;
  const property = fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
    let [text, selection] = [original, FollowedSelection.of(original, { start, end: start + lines("q").length })];
    for (const [from, size, added] of edits) {
      const change = { start: Math.min(from, text.length), end: Math.min(from + size, text.length) };
      selection = selection.after({ ...change, length: added.length });
      text = text.slice(0, change.start) + added + text.slice(change.end);
    }
    const [insertion, replacement] = [selection.insertion(text, "Short."), selection.replacement(text, "Short.")];
    if (insertion) expect(text.slice(0, insertion.start)).toMatch(/q\d[abc].*$/);
    if (replacement)
      expect(text.slice(replacement.start, replacement.end).split(/\s+/)).toEqual(lines("q").split(/\s/));
    placed += insertion && edits.length > 0 ? 1 : 0;
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(placed).toBeGreaterThan(100);
});

it("a selection passes to a document that takes over its document's text, and to no other", () => {
  const open = (text) => TextDocument.create("untitled:1", "plaintext", 1, text);
  const twins = paragraphs(BOB, BOB);
  const [untitled, saved, other] = [open(twins), open(twins), open(`${twins}\n`)];
  const trail = new SelectionTrail(untitled, { start: BOB.length + 2, end: twins.length });
  expect([trail.adopt(saved), trail.adopt(other)]).toEqual([true, false]);
  trail.edited(untitled, [{ start: 0, end: twins.length, length: 0 }]);
  TextDocument.update(untitled, [{ text: "" }], 2);
  expect(trail.adopt(open(""))).toBe(false);
  expect(trail.in(saved).replacement(twins, "Short.")).toMatchObject({ start: BOB.length + 2, end: twins.length });
  expect(trail.in(other).replacement(other.getText(), "Short.")).toBeUndefined();
});
