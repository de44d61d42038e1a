import type { SyntaxNode, Tree } from "@lezer/common";
import { Markup } from "../markup.js";
import { readHtml } from "./html.js";
import { mathsCloser } from "./markdown-extensions.js";
import { openBrackets } from "./mdx.js";

/** Markdown that reopens the lists, quotations, code and comments that are open at the end of `text`. */
export function markdownState(text: string, tree: Tree): string {
  const afterBlankLine = /\n[ \t]*\n$/.test(text.slice(-80));
  let state = "";
  let node = tree.topNode.lastChild;
  for (let depth = 0; node && CONTAINERS.has(node.name); node = lastBlockIn(node)) {
    if (++depth > DEEPEST || (node.name === "Blockquote" && afterBlankLine)) return `${state}\n`;
    if (node.name.endsWith("List")) continue;
    const markEnd = node.firstChild?.to ?? node.from;
    const padding = /^[ \t]{1,4}(?=\S)/.exec(text.slice(markEnd, markEnd + 5))?.[0] ?? " ";
    // An empty heading fills the item, since any kind of list may start after one.
    state += `${lineUpTo(text, markEnd)}${padding}#\n`;
  }
  const leaf = node && reopenLeaf(text, node, afterBlankLine);
  if (!node || !leaf) return state && afterBlankLine ? `${state}\n` : state;
  return `${state}${lineUpTo(text, node.from)}${leaf}${text.endsWith("\n") ? "\n" : " "}`;
}

const CONTAINERS = new Set(["Blockquote", "BulletList", "OrderedList", "ListItem", "Indented"]);

/** These two keep the parser state short whatever the text; real documents come nowhere near them. */
const DEEPEST = 24;
const LONGEST_PREFIX = 80;

function reopenLeaf(text: string, node: SyntaxNode, afterBlankLine: boolean): string | undefined {
  const source = text.slice(node.from, node.to);
  const reachesEnd = node.to >= text.trimEnd().length;
  switch (node.name) {
    case "FencedCode":
      return node.getChildren("CodeMark").length < 2 ? /^(?:`{3,80}|~{3,80})/.exec(source)?.[0] : undefined;
    case "JavaScript": {
      const depth = Math.min(openBrackets(source), DEEPEST);
      return reachesEnd && (depth > 0 || !afterBlankLine) ? `export ${"{".repeat(Math.max(0, depth))}` : undefined;
    }
    case "CommentBlock":
      return source.includes("-->") ? undefined : "<!--";
    case "DisplayMaths": {
      const closer = mathsCloser(source.split("\n", 1)[0])!;
      if (source.includes(closer, 2) || !reachesEnd) return undefined;
      return closer.startsWith("\\end")
        ? closer.replace("end", "begin")
        : afterBlankLine
          ? undefined
          : closer.replace("]", "[");
    }
    case "HTMLBlock": {
      const raw = /^<(script|pre|style|textarea)\b/i.exec(source)?.[1];
      if (raw) return source.toLowerCase().includes(`</${raw.toLowerCase()}>`) ? undefined : `<${raw}>`;
      return afterBlankLine ? undefined : `<div>${readHtml(source, new Markup())}`;
    }
    case "Table":
      return afterBlankLine ? undefined : "|x|\n|-|";
    case "CodeBlock":
      return text.endsWith("\n") ? undefined : "x";
    case "Paragraph":
      return afterBlankLine ? undefined : "x";
  }
}

function lastBlockIn(container: SyntaxNode): SyntaxNode | null {
  let child = container.lastChild;
  while (child?.name.endsWith("Mark")) child = child.prevSibling;
  return child;
}

function lineUpTo(text: string, end: number): string {
  const start = end === 0 ? 0 : text.lastIndexOf("\n", end - 1) + 1;
  return text.slice(start, Math.min(end, start + LONGEST_PREFIX));
}
