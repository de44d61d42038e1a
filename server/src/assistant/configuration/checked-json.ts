import * as jsonc from "jsonc-parser";
import type * as z from "zod";
import { FileError } from "../../disk/file-error.js";
import { editDistance } from "../../lexicon/edit-distance.js";

/** JSON that a person has typed, comments and trailing commas included. Each error names its path, line and key. */
export class CheckedJson {
  private readonly tree: jsonc.Node | undefined;

  constructor(
    private readonly path: string,
    private readonly text: string,
  ) {
    const errors: jsonc.ParseError[] = [];
    this.requireShallow();
    this.tree = jsonc.parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors.length > 0) {
      const [{ offset, error }] = errors;
      const keys = jsonc.getLocation(text, offset).path.filter((key) => key !== "");
      throw this.error(offset, keys, explainSyntax(jsonc.printParseErrorCode(error)));
    }
    if (this.tree) this.requireDistinctKeys(this.tree);
  }

  /** Throws the fault that comes first in the file. An empty file is an empty object. */
  valueAs<Value>(schema: z.ZodType<Value>): Value {
    const result = schema.safeParse(this.tree ? jsonc.getNodeValue(this.tree) : {}, { error: explainIssue });
    if (result.success) return result.data;
    const faults = result.error.issues.map((issue) => {
      const isKey = issue.code === "unrecognized_keys";
      const keys = [...issue.path, ...(isKey ? [issue.keys[0]] : [])] as jsonc.JSONPath;
      const node = this.nodeAt(keys);
      return { keys, message: issue.message, offset: (isKey ? node.parent! : node).offset };
    });
    const [{ offset, keys, message }] = faults.sort((first, second) => first.offset - second.offset);
    throw this.error(offset, keys, message);
  }

  errorAt(keys: jsonc.JSONPath, message: string): FileError {
    return this.error(this.nodeAt(keys).offset, keys, message);
  }

  /** For a key that is missing, the object that lacks it. */
  private nodeAt(keys: jsonc.JSONPath): jsonc.Node {
    return jsonc.findNodeAtLocation(this.tree!, keys) ?? this.nodeAt(keys.slice(0, -1));
  }

  /** The parser recurses, and would run out of stack. */
  private requireShallow(): void {
    let depth = 0;
    const enter = (offset: number): void => {
      if (++depth > DEEPEST) throw this.error(offset, [], "It is nested too deeply");
    };
    const leave = (): void => void depth--;
    jsonc.visit(this.text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
  }

  private requireDistinctKeys({ children = [] }: jsonc.Node): void {
    const seen = new Set<string>();
    for (const child of children) {
      if (child.type === "property") {
        const [key, value] = child.children!;
        if (seen.has(key.value)) throw this.error(key.offset, jsonc.getNodePath(value), "This key is given twice");
        seen.add(key.value);
      }
      this.requireDistinctKeys(child);
    }
  }

  private error(offset: number, keys: jsonc.JSONPath, message: string): FileError {
    const lines = this.text.slice(0, offset).split(/\r\n?|\n/);
    const place = `${this.path}:${lines.length}:${lines.at(-1)!.length + 1}`;
    const key = keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${quotable(key)}`)).join("");
    return new FileError([place, key.replace(/^\./, ""), message.replace(/(?<!\?)$/, ".")].filter(Boolean).join(": "));
  }
}

const DEEPEST = 20;
const LONGEST_QUOTED_KEY = 80;
/** With more edits than this, another key is no likely meaning. */
const NEAR_EDITS = 2;
/** A longer list would bury the message. */
const MOST_LISTED_KEYS = 20;

const TYPES: Record<string, string> = { array: "a list in [ ]", object: "an object in { }", string: "text in quotes" };

function quotable(key: string): string {
  return JSON.stringify(key.slice(0, LONGEST_QUOTED_KEY)).slice(1, -1);
}

function explainSyntax(code: string): string {
  if (code === "InvalidSymbol") return 'This is not JSON. Keys and text go in straight double quotes (")';
  if (/^Invalid(EscapeCharacter|Unicode)$/.test(code)) return "A backslash must be doubled. In a path, write / instead";
  return `This is not JSON: ${code.replace(/\B(?=[A-Z])/g, " ").toLowerCase()}`;
}

function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_value":
      return `It must be one of ${issue.values.map((value) => JSON.stringify(value)).join(", ")}`;
    case "invalid_type":
      return issue.input === undefined ? "This key is missing" : `It must be ${TYPES[issue.expected]}`;
    case "invalid_union":
      return issue.input === undefined ? "This key is missing" : `It must be ${TYPES.string}, or a list of such`;
    case "unrecognized_keys":
      return `There is no such key. ${adviseOnKey(issue.keys[0], Object.keys((issue.inst as z.ZodObject).shape))}`;
    default:
      return undefined;
  }
}

function adviseOnKey(key: string, known: string[]): string {
  const typed = key.slice(0, LONGEST_QUOTED_KEY).toLowerCase();
  const distance = (name: string): number =>
    Math.min(...[name, name.split("/").at(-1)!].map((form) => editDistance(typed, form.toLowerCase())));
  const [nearest] = known.toSorted((first, second) => distance(first) - distance(second));
  if (distance(nearest) <= NEAR_EDITS) return `Did you mean "${nearest}"?`;
  const family = known.filter((name) => name.startsWith(`${typed.split("/")[0]}/`));
  const listed = family.length > 0 ? family : known.filter((name) => !/[/$]/.test(name));
  return `There are ${listed.slice(0, MOST_LISTED_KEYS).join(", ")}`;
}
