import type { SyntaxNodeRef } from "@lezer/common";
import { type MarkdownParser, parser as commonMark, Strikethrough, Table, TaskList } from "@lezer/markdown";
import { decodeHTMLStrict } from "entities/decode";
import type { Markup } from "../markup.js";
import { readFrontMatter } from "./front-matter.js";
import { readHtml } from "./html.js";
import { readableMaths } from "./latex-symbols.js";
import { readLatex } from "./latex.js";
import { markdownState } from "./markdown-state.js";
import { pandocExtensions } from "./markdown-extensions.js";
import { mdxExtensions } from "./mdx.js";
import { readAttributes, readChunk } from "./quarto-options.js";

/** Markdown with GitHub's and Pandoc's additions, which also make it Quarto and R Markdown. */
export function readMarkdown(text: string, markup: Markup): string {
  return read(text, markup, markdownParser, plainParagraphsIn);
}

export function readMdx(text: string, markup: Markup): string {
  return read(text, markup, mdxParser, () => "");
}

function read(text: string, markup: Markup, parser: MarkdownParser, plainStart: (body: string) => string): string {
  const frontMatter = readFrontMatter(text, markup);
  if (frontMatter.state) return frontMatter.state;
  const start = frontMatter.end + plainStart(text.slice(frontMatter.end)).length;
  const body = text.slice(start);
  const bodyMarkup = markup.from(start);
  const tree = parser.parse(body);
  tree.iterate({ enter: (node) => mark(node, body, bodyMarkup) });
  return markdownState(body, tree);
}

const markdownParser = commonMark.configure([Table, TaskList, Strikethrough, pandocExtensions()]);
const mdxParser = markdownParser.configure(mdxExtensions());

const LANGUAGE = /\blang=["']?([\w-]+)/;

/** Whatever can start a construct, within a line or at its start. */
const MAY_BE_MARKUP = /[$\\[@{^~*_`]|<[a-z/!?]|&[#\w]|:[a-z][\w+-]*:|^(?: {4}| {0,3}(?:[-+#>=:|!?\t]|\d+[.)]))/im;

/** The paragraphs before the first that may hold markup. They are most of most documents, and need no parser. */
function plainParagraphsIn(text: string): string {
  return /^[^]*\n[ \t]*\n/.exec(text.slice(0, MAY_BE_MARKUP.exec(text)?.index))?.[0] ?? "";
}

/** Marks one node, and says whether its children are to be visited. */
function mark(node: SyntaxNodeRef, text: string, markup: Markup): boolean {
  const { from, to } = node;
  const source = text.slice(from, to);
  switch (node.name) {
    case "FencedCode":
      readChunk(source, markup.from(from));
      return false;
    case "MarkupLine":
      if (source.startsWith(":::"))
        markup.language(from, /\w/.test(source) ? "open" : "close", LANGUAGE.exec(source)?.[1]);
      readAttributes(source, markup.from(from), "\n\n");
      return false;
    case "JavaScript":
    case "CodeBlock":
    case "DisplayMaths":
    case "HorizontalRule":
    case "ProcessingInstructionBlock":
    case "TableDelimiter":
    case "ListMark":
    case "IndentedMark":
    case "HeaderMark":
      markup.separate(from, to);
      return false;
    case "LinkReference":
      // `[//]: # (a remark)` is how Markdown with no HTML writes a comment.
      markup.comment(from, to);
      return false;
    case "EmphasisMark":
    case "StrikethroughMark":
    case "QuoteMark":
    case "TaskMarker":
      markup.hide(from, to);
      return false;
    case "Expression":
      if (source.startsWith("{/*")) markup.comment(from, to);
      else readAttributes(source, markup.from(from), " ");
      return false;
    case "Dropped":
      readAttributes(source, markup.from(from), " ");
      return false;
    case "ProcessingInstruction":
      markup.drop(from, to);
      return false;
    case "InlineCode":
      markup.verbatim(from, to, source.slice(node.node.firstChild!.to - from, node.node.lastChild!.from - from));
      return false;
    case "Verbatim":
      markup.verbatim(from, to);
      return false;
    case "Autolink":
      markup.verbatim(from, to, source.slice(1, -1));
      return false;
    case "Script":
      markup.verbatim(from, to, source.slice(source.startsWith("^") ? 0 : 1, -1));
      return false;
    case "Maths":
      markup.verbatim(from, to, readableMaths(source.replace(/^(?:\$+|\\.)|(?:\$+|\\.)$/g, "")));
      return false;
    case "Escape":
      markup.replace(from, to, source.at(-1)!);
      return false;
    case "Entity":
      markup.replace(from, to, decodeHTMLStrict(source).replace("\u00AD", ""));
      return false;
    case "Latex":
      // As in Pandoc, a percent sign here is a percentage and starts no comment.
      readLatex(source.replace(/(?<!\\)%/g, "."), markup.from(from));
      return false;
    case "HTMLBlock":
    case "HTMLTag":
    case "Element":
    case "Comment":
    case "CommentBlock":
      readHtml(source, markup.from(from));
      return false;
    case "Link":
    case "Image":
      markLink(node, text, markup);
      return true;
    default:
      if (node.name.startsWith("ATXHeading") && to < text.length) markup.separate(to);
      return true;
  }
}

/** Keeps a link's text and title. Bare brackets, as in `[sic]`, are prose and stay. */
function markLink({ node, name, from, to }: SyntaxNodeRef, text: string, markup: Markup): void {
  const [opener, closer] = node.getChildren("LinkMark");
  if (name === "Link" && closer.to === to && text[to] !== "{") return;
  // The text of `[label][]` is its label too, and its brackets keep it from being changed.
  if (text.slice(closer.to, to) === "[]") return markup.hide(closer.to, to);
  const language = LANGUAGE.exec(/^\{[^{}]*/.exec(text.slice(to, to + 200))?.[0] ?? "")?.[1];
  if (language) {
    markup.language(from, "open", language);
    markup.language(to, "close");
  }
  const title = node.getChild("LinkTitle");
  const edge = name === "Image" ? " " : "";
  markup.replace(from, opener.to, edge);
  markup.replace(closer.from, title ? title.from + 1 : to, title ? " (" : edge);
  if (title) markup.replace(title.to - 1, to, ")");
}
