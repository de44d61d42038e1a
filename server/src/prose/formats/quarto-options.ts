import type { Markup } from "../markup.js";
import { dropCodeInValue } from "./front-matter.js";

const KEY = String.raw`(?:(?:fig|tbl|lst|tab)[-.](?:s?cap|subcap|alt)|title|caption|code-summary)`;
/** Single quotes are left alone, since a correction with an apostrophe would end them. */
const QUOTED = String.raw`"((?:\\.|[^"\\\n])*)"`;
const CHUNK_OPTION = new RegExp(
  String.raw`^[ \t]*(?:#|//|%%|--)\| *(?:${KEY}: +(?:${QUOTED}|(\p{L}.*))|- +${QUOTED})`,
  "dgmu",
);
const ATTRIBUTE = new RegExp(String.raw`(?<=[\s,{])${KEY} ?= ?${QUOTED}`, "dgu");

/** A fenced block is code, but for the captions in its header and in its `#|` options. */
export function readChunk(source: string, markup: Markup): void {
  const [header] = source.split("\n", 1);
  keepValues(source, [...header.matchAll(ATTRIBUTE), ...source.matchAll(CHUNK_OPTION)], markup, "\n\n");
}

/** Markup such as `{fig-alt="…"}`, which reads as `gap` but for the attributes that people read. */
export function readAttributes(source: string, markup: Markup, gap: string): void {
  keepValues(source, [...source.matchAll(ATTRIBUTE)], markup, gap);
}

function keepValues(source: string, matches: RegExpExecArray[], markup: Markup, gap: string): void {
  let position = 0;
  for (const { indices } of matches) {
    const [start, end] = indices!.slice(1).find(Boolean)!;
    // One word is as often a name in the code.
    if (!source.slice(start, end).trim().includes(" ")) continue;
    markup.separate(position, start);
    dropCodeInValue(source.slice(start, end), markup.from(start));
    position = end;
  }
  markup.replace(position, source.length, position > 0 ? "\n\n" : gap);
}
