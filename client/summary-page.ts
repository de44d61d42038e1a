import type { Quotation, SummaryResult } from "../server/src/assistant.js";
import { quotedWords, SUMMARY_CAUTION, warningsIn } from "../server/src/assistant/summary-wording.js";
import { type DistinctCandidate, distinctCandidates } from "./distinct-candidates.js";
import { type Html, html } from "./html.js";

/**
 * The panel's HTML. Every text in it passes through `html`, which escapes it. The warnings stand above the summary, so
 * they stay where they are when it comes.
 */
export function summaryPage(view: SummaryView, links: { origin: string; style: string; script: string }): string {
  const { id, selected, quotations, outcome } = view;
  const opening = [...selected.trim().replace(/\s+/g, " ")].slice(0, OPENING_CHARACTERS).join("");
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src ${links.origin}; script-src ${links.origin}"
        />
        <link rel="stylesheet" href="${links.style}" />
        <title>Summary</title>
      </head>
      <body data-id="${String(id)}">
        <p class="source">
          Summary of <button data-action="reveal" aria-label="Show the summarized text: ${opening}">${opening}</button>
        </p>
        ${section("warnings", "Warnings in the text", quotationRows(quotations, warningsIn(quotations)))}
        ${typeof outcome === "object" ? finished(outcome, quotations) : unfinished(outcome)}
        <script src="${links.script}"></script>
      </body>
    </html>`;
  return page.source;
}

export interface SummaryView {
  id: number;
  /** The text that is summarized. */
  selected: string;
  /** The warnings until there is a summary, and then all that it leaves out. */
  quotations: Quotation[];
  /** Missing while the summary is being written. */
  outcome?: SummaryResult | "stopped";
}

/** More than fits the one line that the style sheet allows. */
const OPENING_CHARACTERS = 120;

function unfinished(outcome: "stopped" | undefined): Html {
  return html`<p class="pending" role="status">${outcome ? "No summary was written." : "Writing the summary…"}</p>
    <p class="caution">A model chooses what to quote. It can miss something urgent, so read the text itself.</p>`;
}

function finished({ candidates, notice, corrections, dropped }: SummaryResult, quotations: Quotation[]): Html {
  const [best, ...others] = distinctCandidates(candidates);
  const warnings = warningsIn(quotations);
  const omissions = quotations.filter((quotation) => !warnings.includes(quotation));
  const untrue = [...new Map(dropped.map((draft) => [draft.text, draft])).values()];
  return html`<section class="best" aria-label="Summary">${candidate(best)}</section>
    ${notice ? html`<p class="notice">${notice}</p>` : []}
    ${section("left-out", "Left out of the summary", quotationRows(quotations, omissions))}
    <p class="caution">${SUMMARY_CAUTION}</p>
    ${section(
      "corrections",
      "Corrected before summarizing",
      corrections.map(({ from, to }) => html`<li class="correction"><del>${from}</del> → <ins>${to}</ins></li>`),
    )}
    ${section(
      "others",
      "Other candidates",
      others.map((other) => html`<li class="candidate">${candidate(other)}</li>`),
      html`<p class="note">These may leave out more than is quoted above.</p>`,
    )}
    ${untrue.length > 0 ? droppedDrafts(untrue) : []}`;
}

function quotationRows(all: Quotation[], shown: Quotation[]): Html[] {
  return shown.map((quotation) => {
    const words = quotedWords(quotation);
    return html`<li class="quotation" data-quotation="${String(all.indexOf(quotation))}">
      ${quotation.reason === "warning" ? [] : html`<span class="reason">${quotation.reason}</span>`}
      <button data-action="reveal" title="Show in the text" aria-label="Show in the text: ${words}">
        <q>${words}</q>
      </button>
    </li>`;
  });
}

function candidate({ index, text, reason, models }: DistinctCandidate): Html {
  const button = (action: string, label: string): Html =>
    html`<button data-action="${action}" aria-label="${label}: ${text}">${label}</button>`;
  return html`<p class="text">${text}</p>
    ${origin(models, reason)}
    <div class="actions" data-candidate="${String(index)}">
      ${button("insert", "Insert Below")} ${button("replace", "Replace Selection")} ${button("copy", "Copy")}
    </div>`;
}

/** They are folded away, since a glance would take them for facts. */
function droppedDrafts(drafts: SummaryResult["dropped"]): Html {
  return html`<details>
    <summary>Dropped as untrue to the text (${String(drafts.length)})</summary>
    <ul>
      ${drafts.map(({ model, text, reason }) => html`<li class="dropped"><del>${text}</del>${origin([model], reason)}</li>`)}
    </ul>
  </details>`;
}

function origin(models: string[], reason: string): Html {
  return html`<p class="origin">${reason} ${models.map((model) => html`<span class="model">${model}</span> `)}</p>`;
}

/** With no rows there is no heading either: an empty list of warnings would say that there are none. */
function section(name: string, title: string, rows: Html[], note: Html | [] = []): Html | [] {
  if (rows.length === 0) return [];
  return html`<section class="${name}">
    <h2>${title}</h2>
    ${note}
    <ul>
      ${rows}
    </ul>
  </section>`;
}
