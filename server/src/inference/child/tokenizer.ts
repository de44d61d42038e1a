import { readFile } from "node:fs/promises";
import { PreTrainedTokenizer } from "@huggingface/transformers";

/** A checkpoint's tokenizer. What a writer types is text, even where it is spelt like a special token. */
export class Tokenizer {
  static async read(path: string): Promise<Tokenizer> {
    return new Tokenizer(JSON.parse(await readFile(path, "utf8")));
  }

  private readonly library: PreTrainedTokenizer;
  /** The special tokens before and after an input. */
  readonly frame: { before: number[]; after: number[] };
  private readonly specialTokens: Map<number, string>;
  private readonly spellings: string[] = [];

  private constructor(definition: Definition) {
    this.specialTokens = new Map(definition.added_tokens.map(({ id, content }) => [id, content]));
    const { vocab } = definition.model;
    if (Array.isArray(vocab)) vocab.forEach(([spelling]) => this.spellings.push(spelling));
    else for (const spelling in vocab) this.spellings[vocab[spelling]] = spelling;
    const splitter = definition.pre_tokenizer.type === "ByteLevel" ? BYTE_LEVEL_SPLITTER : definition.pre_tokenizer;
    // ModernBERT's special tokens are not in its vocabulary, and it adds tokens for runs of spaces.
    const special = Object.fromEntries(definition.added_tokens.map(({ id, content }) => [content, id]));
    const model = { ...definition.model, vocab: Array.isArray(vocab) ? vocab : { ...special, ...vocab } };
    const spaces = definition.added_tokens.filter(({ content }) => /^ +$/.test(content));
    this.library = new PreTrainedTokenizer({ ...definition, model, added_tokens: spaces, pre_tokenizer: splitter }, {});
    const framed = this.library.encode("");
    this.frame = { before: framed.slice(0, -1), after: framed.slice(-1) };
  }

  encode(text: string): number[] {
    return text === "" ? [] : this.library.encode(text, { add_special_tokens: false });
  }

  /** A character that the vocabulary lacks, such as T5's `<`, comes back as U+FFFD: dropping it could change a fact. */
  decode(tokens: number[]): string {
    const kept = tokens.filter(
      (token) => token in this.spellings && (this.specialTokens.get(token) ?? UNKNOWN) === UNKNOWN,
    );
    if (kept.length === 0) return "";
    const text = this.library.decode(kept, { clean_up_tokenization_spaces: false });
    return text.replaceAll(UNKNOWN, "\uFFFD").replaceAll(PEGASUS_NEW_LINE, " ").trim();
  }

  vocabulary(): string[] {
    return this.spellings;
  }
}

interface Definition {
  added_tokens: { id: number; content: string }[];
  pre_tokenizer: { type: string };
  model: { vocab: Record<string, number> | [string, number][] };
}

/** GPT-2's rule. The library's own form of it uses JavaScript's `\s`, which differs from Python's on U+FEFF and U+0085. */
const BYTE_LEVEL_RULE = String.raw`'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^\p{White_Space}\p{L}\p{N}]+|\p{White_Space}+(?!\P{White_Space})|\p{White_Space}+`;
const BYTE_LEVEL_SPLITTER = {
  type: "Sequence",
  pretokenizers: [
    { type: "Split", pattern: { Regex: BYTE_LEVEL_RULE }, behavior: "Isolated", invert: false },
    { type: "ByteLevel", add_prefix_space: false, use_regex: false },
  ],
};

const UNKNOWN = "<unk>";
const PEGASUS_NEW_LINE = "<n>";
