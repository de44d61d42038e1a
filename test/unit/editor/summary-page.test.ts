import { expect, it } from "vitest";
import { summaryPage } from "../../../client/summary-page.js";

const LINKS = { origin: "https:", style: "summary.css", script: "summary.js" };
const candidate = (model, text, reason = "It is close.") => ({ model, text, reason });

it("shows every text as text", () => {
  const text = '<i class="x">A&E</i>';
  const page = summaryPage(
    {
      notice: text,
      corrections: [{ from: text, to: text }],
      candidates: [candidate(text, text, text)],
      dropped: [candidate(text, text, text)],
    },
    LINKS,
  );
  expect(page).not.toContain("<i ");
  expect(page.split("&#60;i class=&#34;x&#34;&#62;A&#38;E")).toHaveLength(10);
});

it("gives models that agree one row, and a dropped draft no button", () => {
  const candidates = [candidate("t5", "Why?"), candidate("bart", "why"), candidate("bart", "How?")];
  const page = summaryPage({ corrections: [], candidates, dropped: [candidate("t5", "Is 5 mg safe?")] }, LINKS);
  expect([...page.matchAll(/data-candidate="(\d+)"/g)].map((match) => match[1])).toEqual(["0", "2"]);
  expect(page).toContain("<del>Is 5 mg safe?</del>");
});
