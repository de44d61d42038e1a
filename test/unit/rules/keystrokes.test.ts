import { expect, test } from "vitest";
import { open } from "../marked-document.js";

const PARAGRAPHS = [
  "## Abstract",
  "We gave 5 ml or 6 mL to patients with chronic kidney disease (CKD), and CKD got worse at follow-up (P = 0.01).",
  "## Introduction",
  "In this study, CKD and AKI came with dyspnea. Acute kidney injury (AKI) follows a tumour, or edema (p = 0.2).",
  "At followup we randomised, and then randomized, as Table 1 and Table 3 show. Give 10U insulin for NSTEMI.",
  "Table 1. Patients with heart failure (HF)",
  "Plan:",
];

// A document rule's findings are carried over an edit that only moves its facts.
test("after each keystroke, the findings are those of a fresh check", async () => {
  let state = 15;
  const draw = (below) => (state = (state * 48271) % 2147483647) % below;
  const filler = "It is so. ".repeat(300);
  const rules = [{ all: "on", spelling: "off", context: "off" }];
  const document = open(
    PARAGRAPHS.map((text, index) => (index % 3 === 1 ? `${text}\n\n${filler}` : text)).join("\n\n"),
    { rules },
  );
  for (let stroke = 0; stroke < 150; stroke++) {
    const { text } = document;
    const places = [...text.matchAll(/[^It iso.]/g)];
    const at = places[draw(places.length)].index;
    document.update(text.slice(0, at) + ["e", "", " ", "K", ")", "*", "\n"][draw(7)] + text.slice(at + draw(2)));
    expect(await document.check()).toEqual(await open(document.text, { rules }).check());
  }
});
