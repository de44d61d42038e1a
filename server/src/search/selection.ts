import type { Span } from "../prose/span.js";
import { UserError } from "../user-error.js";
import { choiceOf, MAX_QUERY_LENGTH, type Operator, orderOf } from "./query.js";

/** Reads selected text as an operator. Nothing that is selected is dropped but the operator's own signs. */
export function readSelection(text: string, span: Span, form?: SelectionForm): SelectedWords {
  const untrimmed = text.slice(span.start, span.end);
  const selected = untrimmed.trim();
  if (selected.length > MAX_QUERY_LENGTH)
    throw new UserError(`Select at most ${MAX_QUERY_LENGTH} characters to search with.`);
  const start = span.start + untrimmed.indexOf(selected);
  const first = selected.search(/[\p{L}\p{N}]/u);
  if (first < 0) throw new UserError("Select the words to search with first.");
  const end = selected.search(/(?<=[\p{L}\p{M}\p{N}%+])[^\p{L}\p{M}\p{N}%+]*$/u);
  const words = selected.slice(first, end).normalize("NFC");
  let [lead, trail] = [selected.slice(0, first), selected.slice(end)];
  // The sign or point of a number would be left behind with another word.
  const isSigned = /[-+−–.<>≤≥~]$/.test(lead) && /^\d/.test(words);
  if (isSigned || !PLAIN_WORDS.test(words)) {
    throw new UserError("Select plain words, with no markup, brackets or full stop between them.");
  }

  const bracket = /[[{](?=\s*$)/.exec(lead)?.[0];
  const kind = form ?? (bracket ? (bracket === "[" ? "choice" : "order") : lead.endsWith("#") ? "synonym" : undefined);
  if (!kind) throw new UserError("Select [of with by], #word or {a b c}.");
  if (kind === "synonym") lead = lead.replace(/#$/, "");
  else if (bracket && /^\s*[\]}]/.test(trail)) {
    // The brackets of `\emph{a b}` and `[a b](address)` are markup.
    const outside = [text.slice(Math.max(0, start - 1), start) + lead, trail + text.charAt(start + selected.length)];
    const isMarkup = /[\p{L}\]}][[{]\s*$/u.test(outside[0]) || /^\s*[\]}][([{]/.test(outside[1]);
    if (!isMarkup) [lead, trail] = [lead.replace(/[[{]\s*$/, ""), trail.replace(/^\s*[\]}]/, "")];
  }

  const operator =
    kind === "synonym"
      ? { kind, word: words.replace(/\s+/g, " ") }
      : kind === "choice"
        ? choiceOf(bracket ? words : withoutOr(words))
        : orderOf(words);
  if ((operator.kind === "choice" || operator.kind === "order") && operator.words.length < 2)
    throw new UserError("Select two words or more.");
  const core = { start: start + lead.length, end: start + selected.length - trail.length };
  return { words: core, operator, lead, trail };
}

export type SelectionForm = "choice" | "synonym" | "order";

interface SelectedWords {
  /** The place of the words and of their operator's signs. */
  words: Span;
  operator: Operator;
  /** What else was selected before them and after them. */
  lead: string;
  trail: string;
}

/** The `or` of `a, b or c` parts the choices, unless the choice is among conjunctions. */
function withoutOr(words: string): string {
  return /(?:^|\s)(?:and|but|nor)(?:,|$|\sor\s)/.test(words) ? words : words.replace(/,?\s+or\s+/g, ", ");
}

const PLAIN_WORDS = /^(?:[\p{L}\p{M}\p{N}\s'’,;:/|%+–-]|\.(?=\d))+$/u;
