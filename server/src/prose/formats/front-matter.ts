import { DOCUMENT_START, type Markup } from "../markup.js";

/**
 * Reads the YAML or TOML at the top of a document, if there is any. Keys are never prose; values are, where they are
 * a title or the like, or a few words long. It is read by the line, because a YAML parser refuses half-typed text.
 */
export function readFrontMatter(text: string, markup: Markup): { end: number; state?: string } {
  const opener = text.startsWith(DOCUMENT_START) ? OPENER.exec(text.slice(DOCUMENT_START.length)) : null;
  if (!opener) return { end: 0 };
  let position = DOCUMENT_START.length + opener[0].length;
  let field = { key: "", indent: -1, isText: false };
  markup.separate(0, position);
  for (const line of text.slice(position).split(/(?<=\n)/)) {
    const start = position;
    const end = start + line.replace(/\n$/, "").length;
    const indent = line.search(/\S/);
    const entry = indent > field.indent && field.isText ? null : ENTRY.exec(line);
    // Front matter that is never closed ends at the first line that cannot belong to it.
    if (indent === 0 && !entry && !/^(?:[-#[\]}"']|\+\+\+|\.\.\.)/.test(line)) return { end: start };
    position += line.length;
    if (CLOSER.test(line)) {
      markup.separate(start, position);
      return { end: position };
    }
    if (line[indent] === "#") {
      markup.comment(start, end);
      continue;
    }
    const value = line.slice(entry?.[0].length ?? 0).trim();
    if (entry) field = { key: entry[1], indent, isText: /^[|>]/.test(value) };
    if (!isProse(field.key, value)) markup.hide(start, end);
    else if (entry) markup.separate(start, start + entry[0].length);
    dropCodeInValue(line, markup.from(start));
    const language = indent === 0 && /^lang(?:uage)?$/.test(field.key) && LANGUAGE_TAG.exec(value)?.[1];
    if (entry && language) markup.language(Math.min(start, DOCUMENT_START.length), "set", language);
    const remark = field.isText ? -1 : line.indexOf(" #");
    if (remark >= 0) markup.comment(start + remark, end);
  }
  const reopened = `${" ".repeat(Math.min(Math.max(field.indent, 0), 40))}${field.key || "x"}:${field.isText ? " |" : ""}`;
  return { end: text.length, state: `${DOCUMENT_START}---\nx:\n${reopened}\n${text.endsWith("\n") ? "" : " "}` };
}

/** Code, maths, citations and the quotes around a value. */
export function dropCodeInValue(text: string, markup: Markup): void {
  for (const { index, 0: match } of text.matchAll(NOT_PROSE)) markup.drop(index, index + match.length);
}

const LANGUAGE_TAG = /^["']?([a-z]{2}(?:-[a-zA-Z]+)*)["']?(?: +#.*)?$/;
/** A rule at the top of a document is front matter only if a key follows it. */
const OPENER = /^(?:---|\+\+\+)[ \t]*\n(?=(?:[ \t]*\n|#.*\n){0,20}(?:["']?[\w-][\w .-]{0,40}["']? ?[:=]|\[\w))/;
const CLOSER = /^(?:---|\+\+\+|\.\.\.)\s*$/;
const ENTRY = /^[ \t]*(?:- +)?["']?([\w-][\w .-]{0,40}?)["']? ?(?::(?=\s|$)|=(?= ))[ \t]*/;
const NOT_PROSE = /`[^`]*`|\$[^$]*\$|\\[a-zA-Z]+(?:\{[^{}]*\})?|(?<!\w)@[\w:-]+|(?<=: )["']|["'](?= ?$)/gm;

const PROSE_KEY = /(?:title|abstract|description|summary|caption|keywords|excerpt|thanks|-cap|-alt)$/i;
const NAMES_KEY = /author|name|affil|institut|address|depart|editor|font|includ|options|date|bibliog|geometry|tags/i;

function isProse(key: string, value: string): boolean {
  if (/^[|>][-+\d]*$/.test(value)) return false;
  return PROSE_KEY.test(key) || (!NAMES_KEY.test(key) && /^["']?(?:[\p{L}\d'’-]+[,.]? ){2}\p{L}/u.test(value));
}
