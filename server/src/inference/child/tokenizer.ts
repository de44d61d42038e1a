import { readFile } from "node:fs/promises";
import { PreTrainedTokenizer } from "@huggingface/transformers";
import { Unigram } from "./unigram.js";

/** A checkpoint's tokenizer. What a writer types is text, even where it is spelt like a special token. */
export class Tokenizer {
  static async read(path: string): Promise<Tokenizer> {
    return new Tokenizer(JSON.parse(await readFile(path, "utf8")));
  }

  private readonly library: PreTrainedTokenizer;
  /** Where there is one, the library is given no vocabulary, and only normalizes, splits and joins. */
  private readonly unigram?: Unigram;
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
    const model = Array.isArray(vocab)
      ? { ...definition.model, vocab: [[UNKNOWN, 0]], unk_id: 0 }
      : { ...definition.model, vocab: { ...special, ...vocab } };
    const spaces = definition.added_tokens.filter(({ content }) => /^ +$/.test(content));
    this.library = new PreTrainedTokenizer({ ...definition, model, added_tokens: spaces, pre_tokenizer: splitter }, {});
    if (Array.isArray(vocab)) {
      this.unigram = new Unigram(vocab, definition.model.unk_id!, (token) => this.specialTokens.has(token));
    }
    const framed = this.library.tokenize("", { add_special_tokens: true }).map((spelling) => special[spelling]);
    this.frame = { before: framed.slice(0, -1), after: framed.slice(-1) };
  }

  encode(text: string): number[] {
    if (text === "") return [];
    if (!this.unigram) return this.library.encode(text, { add_special_tokens: false });
    const { normalizer, pre_tokenizer: splitter } = this.library._tokenizer;
    const normalized = normalizer?.(text) ?? text;
    return normalized === "" ? [] : this.unigram.encode(splitter!(normalized));
  }

  /** A character that the vocabulary lacks, such as T5's `<`, comes back as U+FFFD: dropping it could change a fact. */
  decode(tokens: number[]): string {
    const kept = tokens.filter(
      (token) => token in this.spellings && (this.specialTokens.get(token) ?? UNKNOWN) === UNKNOWN,
    );
    if (kept.length === 0) return "";
    const text = this.unigram
      ? this.library._tokenizer.decoder!(kept.map((token) => this.spellings[token]))
      : this.library.decode(kept, { clean_up_tokenization_spaces: false });
    return text.replaceAll(UNKNOWN, "\uFFFD").replaceAll(PEGASUS_NEW_LINE, " ").trim();
  }

  vocabulary(): string[] {
    return this.spellings;
  }
}

interface Definition {
  added_tokens: { id: number; content: string }[];
  pre_tokenizer: { type: string };
  model: { vocab: Record<string, number> | [string, number][]; unk_id?: number };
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
