import { expect, it } from "vitest";
import { summaryPage } from "../../../client/summary-page.js";
import { summaryWithWarnings } from "../../../server/src/assistant/summary-wording.js";

const LINKS = { origin: "https:", style: "summary.css", script: "summary.js" };
const candidate = (model, text, reason = "It is close.") => ({ model, text, reason });
const WARNING = { reason: "warning", text: "my **chest**\r\nhurts", plain: "my chest hurts" };
const REQUEST = { reason: "request", text: "send the form" };

const page = (view) => summaryPage({ id: 1, selected: "Hello.", quotations: [], ...view }, LINKS);
const result = (parts) => ({ corrections: [], candidates: [candidate("t5", "A refill?")], dropped: [], ...parts });
const all = (source, pattern) => [...source.matchAll(pattern)].map((match) => match[1]);
const words = (source) =>
  source
    .replace(/<head>.*<\/head>|<[^>]*>/gs, " ")
    .replace(/\s+/g, " ")
    .trim();

it("shows every text as text", () => {
  const text = '<i class="x">A&E</i>';
  const source = page({
    selected: text,
    quotations: [
      { reason: "warning", text },
      { reason: text, text: "", plain: text },
    ],
    outcome: {
      notice: text,
      corrections: [{ from: text, to: text }],
      candidates: [candidate(text, text, text)],
      dropped: [candidate(text, text, text)],
    },
  });
  expect(source).not.toMatch(/<i |"x"/);
  expect(words(source).split("&#60;i class=&#34;x&#34;&#62;A&#38;E")).toHaveLength(14);
});

it("puts the warnings above the summary and the other quotations below it, each with its place in leftOut", () => {
  const source = page({ quotations: [WARNING, REQUEST], outcome: result() });
  expect(words(source)).toMatch(/Warnings in the text my chest hurts A refill\?.* Left out .* request send the form /);
  expect(all(source, /data-quotation="(\d+)"/g)).toEqual(["0", "1"]);
});

it("shows the warnings while the summary is being written, and when it never comes", () => {
  expect(words(page({ quotations: [WARNING] }))).toMatch(/my chest hurts Writing the summary/);
  const stopped = page({ quotations: [WARNING], outcome: "stopped" });
  expect(words(stopped)).toMatch(/my chest hurts No summary was written/);
  expect(all(stopped, /data-action="(\w+)"/g)).toEqual(["reveal", "reveal"]);
});

it.each([undefined, result()])("with nothing quoted, has no empty list and says that it can miss things", (outcome) => {
  const shown = words(page({ outcome }));
  expect(shown).not.toMatch(/warning|left out|nothing|none/i);
  expect(shown).toContain("It can miss something urgent, so read the text itself.");
});

it("shows a few candidates that differ, each button with a name of its own, and a dropped draft with none", () => {
  const candidates = [
    candidate("t5", "Are there alternatives to warfarin for atrial fibrillation?"),
    candidate("bart", "What are the alternatives to warfarin for atrial fibrillation?"),
    candidate("bart", "What is an alternative treatment to warfarin in atrial fibrillation"),
    candidate("bart", "How is atrial fibrillation treated?"),
    candidate("t5", "Can the blood tests be avoided?"),
    candidate("t5", "What replaces warfarin?"),
    candidate("t5", "Is he too old?"),
  ];
  const dropped = [candidate("t5", "Is 5 mg safe?"), candidate("bart", "Is 5 mg safe?")];
  const source = page({ quotations: [WARNING, REQUEST], outcome: result({ candidates, dropped }) });
  expect(all(source, /data-candidate="(\d+)"/g)).toEqual(["0", "3", "4", "5"]);
  expect(words(source)).toContain("It is close. t5 bart Insert Below");
  expect(new Set(all(source, /<button [^>]*aria-label="([^"]+)"/g)).size).toBe(all(source, /(<button)/g).length);
  expect(all(source, /<del>(.*?)<\/del>/g)).toEqual(["Is 5 mg safe?"]);
});

it("a summary that is taken away brings each warning, on one line and without its markup", () => {
  expect(summaryWithWarnings("A refill?", [WARNING, { reason: "warning", text: "I took\nsix" }])).toBe(
    'A refill?\n\nWarning: "my chest hurts"\n\nWarning: "I took six"',
  );
});
