import type { SummaryResult } from "../server/src/assistant.js";

/** The preview's HTML. Every text in it passes through `html`, which escapes it. */
export function summaryPage(result: SummaryResult, links: { origin: string; style: string; script: string }): string {
  const { notice, corrections, dropped } = result;
  const [best, ...others] = distinctCandidates(result);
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
      <body>
        <section class="best">${candidate(best)}</section>
        ${notice ? html`<p class="notice">${notice}</p>` : []}
        <p class="note">A model wrote this. Read it against your text before you use it.</p>
        ${section(
          "Corrected before summarizing",
          corrections.map(({ from, to }) => html`<li class="correction"><del>${from}</del> → <ins>${to}</ins></li>`),
        )}
        ${section(
          "Other candidates",
          others.map((other) => html`<li class="candidate">${candidate(other)}</li>`),
        )}
        ${section(
          "Dropped as unfaithful to the text",
          dropped.map(
            ({ model, text, reason }) => html`<li class="dropped"><del>${text}</del>${origin([model], reason)}</li>`,
          ),
        )}
        <script src="${links.script}"></script>
      </body>
    </html>`;
  return page.source;
}

interface DistinctCandidate {
  /** Its place among the result's candidates. */
  index: number;
  text: string;
  reason: string;
  models: string[];
}

/** Candidates that differ only in capitals or the closing mark share the row of the best of them. */
function distinctCandidates({ candidates }: SummaryResult): DistinctCandidate[] {
  const byText = new Map<string, DistinctCandidate>();
  for (const [index, { text, reason, model }] of candidates.entries()) {
    const wording = text.toLowerCase().replace(/[\s.?!]+$/, "");
    const row = byText.get(wording) ?? { index, text, reason, models: [] };
    if (!row.models.includes(model)) row.models.push(model);
    byText.set(wording, row);
  }
  return [...byText.values()];
}

function candidate({ index, text, reason, models }: DistinctCandidate): Html {
  return html`<p class="text">${text}</p>
    ${origin(models, reason)}
    <div class="actions" data-candidate="${String(index)}">
      <button data-action="insert">Insert Below</button>
      <button data-action="replace">Replace Selection</button>
      <button data-action="copy">Copy</button>
    </div>`;
}

function origin(models: string[], reason: string): Html {
  return html`<p class="origin">${models.map((model) => html`<span class="model">${model}</span> `)}${reason}</p>`;
}

function section(title: string, rows: Html[]): Html[] {
  return rows.length === 0
    ? []
    : [
        html`<h2>${title}</h2>
          <ul>
            ${rows}
          </ul>`,
      ];
}

interface Html {
  source: string;
}

function html(markup: TemplateStringsArray, ...values: (string | Html | Html[])[]): Html {
  const escaped = values.map((value) =>
    typeof value === "string"
      ? value.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
      : [value]
          .flat()
          .map(({ source }) => source)
          .join(""),
  );
  return { source: String.raw({ raw: markup }, ...escaped) };
}
