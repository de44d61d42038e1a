import { join } from "node:path";
import { type AliasIndex, openAliases } from "../rules/spelling/aliases/alias-index.js";
import type { AcceptedWords } from "../rules/spelling/flagged-word.js";
import { Speller } from "../rules/spelling/speller.js";
import { addToWordList, readWordList, WordList } from "../rules/spelling/user-words/word-list.js";
import { UserError } from "../user-error.js";

/** What all documents share for spelling: the speller, the word lists and the user's dictionaries, each read once. */
export class SpellingResources {
  /** Goes up whenever findings made before may no longer hold. */
  version = 0;
  private loadedSpeller?: Speller;
  private readonly lists = new Map<string, Promise<AcceptedWords | undefined>>();

  constructor(
    readonly lexiconFolder: string,
    readonly home: string,
    private readonly onListError?: (error: Error) => void,
    private readonly givenSpeller?: Speller,
  ) {}

  get speller(): Speller {
    this.loadedSpeller ??= this.givenSpeller ?? new Speller(this.lexiconFolder, this.readAliases());
    return this.loadedSpeller;
  }

  wordListPath(scope: WordScope, workspaceRoot?: string): string {
    if (scope === "user") return join(this.home, USER_WORD_LIST);
    if (workspaceRoot === undefined) {
      throw new UserError("This document is in no workspace folder. Add the word to your own list instead.");
    }
    return join(workspaceRoot, WORKSPACE_WORD_LIST);
  }

  async addWord(word: string, scope: WordScope, workspaceRoot?: string): Promise<void> {
    const path = this.wordListPath(scope, workspaceRoot);
    await addToWordList(path, word);
    this.lists.delete(path);
    this.version++;
  }

  async acceptedWords({ workspaceRoot, dictionaries = [], words = [] }: WordSources): Promise<AcceptedWords[]> {
    const listPaths = [this.wordListPath("user")];
    if (workspaceRoot !== undefined) listPaths.push(this.wordListPath("workspace", workspaceRoot));
    const lists = await Promise.all([
      ...listPaths.map((path) => this.readOnce(path, async () => readWordList(path))),
      ...dictionaries.map((path) => this.readOnce(path, () => readDictionary(path))),
    ]);
    if (words.length > 0) lists.push(new WordList(words));
    return lists.filter((list) => list !== undefined);
  }

  reloadWordLists(): void {
    this.lists.clear();
    this.version++;
  }

  reloadAliases(): void {
    this.loadedSpeller = undefined;
    this.version++;
  }

  private readOnce(path: string, read: () => Promise<AcceptedWords>): Promise<AcceptedWords | undefined> {
    const list = this.lists.get(path) ?? read().catch((error) => this.leaveOut(error));
    this.lists.set(path, list);
    return list;
  }

  private readAliases(): AliasIndex | undefined {
    try {
      return openAliases(this.home);
    } catch (error) {
      return this.leaveOut(error as Error);
    }
  }

  private leaveOut(error: Error): undefined {
    if (!this.onListError) throw error;
    this.onListError(error);
  }
}

export type WordScope = "workspace" | "user";

/** Where a document's accepted words come from, besides the user's own list. */
export interface WordSources {
  workspaceRoot?: string;
  /** Paths of Hunspell `.dic` files. */
  dictionaries?: string[];
  words?: string[];
}

export const WORKSPACE_WORD_LIST = ".ossicle-words.txt";
const USER_WORD_LIST = "words.txt";

async function readDictionary(path: string): Promise<AcceptedWords> {
  const { loadHunspellDictionary } = await import("../rules/spelling/user-words/user-dictionaries.js");
  return loadHunspellDictionary(path);
}
