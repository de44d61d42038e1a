import type { BlockContext, BlockParser, InlineContext, InlineParser, Line, MarkdownConfig } from "@lezer/markdown";

/** What MDX adds to Markdown: imports, exports, expressions and JSX. It has no HTML blocks, and no indented code. */
export function mdxExtensions(): MarkdownConfig {
  return {
    defineNodes: [{ name: "JavaScript", block: true }, "Expression"],
    parseBlock: [javaScript],
    parseInline: [expressionOrTag],
    remove: ["HTMLBlock", "IndentedCode"],
  };
}

/** How many more brackets some code opens than it closes. */
export function openBrackets(code: string): number {
  const bare = code.replace(/"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'/g, "");
  return (bare.match(/[{([]/g)?.length ?? 0) - (bare.match(/[})\]]/g)?.length ?? 0);
}

/** It ends at a blank line where no bracket is open. */
const javaScript: BlockParser = {
  name: "JavaScript",
  before: "LinkReference",
  parse(context: BlockContext, line: Line): boolean {
    const rest = line.text.slice(line.pos);
    if (!/^(?:import|export)\s/.test(line.text) && !(/^[{<]/.test(rest) && /[{([]\s*$/.test(rest))) return false;
    const start = context.lineStart + line.pos;
    let depth = openBrackets(rest);
    while (context.nextLine() && (depth > 0 || line.next >= 0)) depth += openBrackets(line.text);
    context.addElement(context.elt("JavaScript", start, context.prevLineEnd()));
    return true;
  },
};

const TOKEN = /"[^"\n]*"|[{}>]/g;

/** What is left open takes the rest of its paragraph. */
const expressionOrTag: InlineParser = {
  name: "ExpressionOrTag",
  before: "PandocInlines",
  parse(context: InlineContext, _next: number, start: number): number {
    const { text, offset } = context;
    const opener = text.slice(start - offset, start - offset + 2);
    if (!/^(?:\{|<[/>a-zA-Z])/.test(opener)) return -1;
    const closer = opener[0] === "{" ? "}" : ">";
    let end = context.end;
    TOKEN.lastIndex = start - offset;
    for (let depth = 0, token; (token = TOKEN.exec(text)?.[0]);) {
      depth += Number(token === "{") - Number(token === "}");
      if (token !== closer || depth > 0) continue;
      end = offset + TOKEN.lastIndex;
      break;
    }
    return context.addElement(context.elt("Expression", start, end));
  },
};
