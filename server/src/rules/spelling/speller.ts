import type { AliasIndex } from "./aliases/alias-index.js";
import { findCandidates, type Knowledge } from "./suggest/cascade.js";
import { inCaseOf, shapeOf } from "../../lexicon/casing.js";
import { Checker } from "./detect/checker.js";
import { wordsWithin } from "../../lexicon/edit-distance.js";
import type { Advice, CheckOptions, Finding, Suggestion } from "./finding.js";
import { type LexiconFiles, readLexiconFiles } from "../../lexicon/files.js";
import { isKey, keyOf } from "../../lexicon/key.js";
import { Flag, Lexicon } from "../../lexicon/lexicon.js";
import { NearWordSearch } from "../../lexicon/near-words.js";
import { rank, type Ranked } from "./suggest/ranking.js";
import { judgeFix } from "./fix/safe-fix.js";
import { Surroundings } from "./surroundings.js";
import { LexiconKnowledge, type WordKnowledge } from "../../lexicon/word-knowledge.js";

const MOST_SUGGESTIONS = 8;
/** A suggestion this far behind the best, in nats, is only noise. */
const FURTHEST_BEHIND = 8;

/** Finds the misspelled words of plain prose, and advises on each when it is asked. */
export class Speller {
  readonly lexicon: WordKnowledge;
  private readonly knowledge: Knowledge;
  private readonly checker: Checker;

  /** `compiled` is the folder of the compiled lexicon, or its contents. */
  constructor(compiled: string | LexiconFiles, aliases?: AliasIndex) {
    const lexicon = new Lexicon(typeof compiled === "string" ? readLexiconFiles(compiled) : compiled);
    const search = new NearWordSearch(lexicon.words, lexicon.files.edits);
    this.knowledge = { lexicon, search, aliases };
    this.checker = new Checker(lexicon, search);
    this.lexicon = new LexiconKnowledge(lexicon, search);
  }

  /** Markup must be gone, or blanked with U+FFFC. Findings are in order and never overlap. */
  check(prose: string, options: CheckOptions): Finding[] {
    return this.checker.check(prose, options);
  }

  /** `text` is what the finding's offsets point into. */
  advise(text: string, finding: Finding, options: CheckOptions): Advice {
    if (finding.kind === "dialect") return this.adviseOnDialect(finding.word);
    const { lexicon } = this.knowledge;
    const { word } = finding;
    const halves = word.split(/\s+/);
    const key = keyOf(halves.join(""));
    if (!isKey(key)) return { suggestions: [] };
    const neighbours = wordsWithin(lexicon.words, key, 1).filter((other) => other !== key);
    const typed = {
      word,
      key,
      neighbours,
      homophones: lexicon.homophones(key),
      shape: shapeOf(halves[0]),
      around: new Surroundings(text, finding),
    };
    const candidates = findCandidates(this.knowledge, typed, options.accepted).filter(
      ({ keys }) => halves.length === 1 || keys.length === 1,
    );
    if (halves.length > 1 && lexicon.has(key)) candidates.push({ keys: [key], source: "split words", editCost: 0 });
    const ranked = rank(lexicon, candidates, typed, options.dialect);
    const { fix, caution, mustShow = [] } = judgeFix(lexicon, typed, ranked);

    const shown = ranked.filter(
      ({ cost }, place) => place < MOST_SUGGESTIONS && cost <= ranked[0].cost + FURTHEST_BEHIND,
    );
    for (const other of mustShow.filter((other) => !shown.some(({ keys }) => keys.join(" ") === other))) {
      shown.push({
        keys: [other],
        source: "medical words",
        editCost: Infinity,
        cost: (shown[0]?.cost ?? 0) + FURTHEST_BEHIND,
      });
    }
    const total = Math.log(shown.reduce((sum, { cost }) => sum + Math.exp(shown[0].cost - cost), 0));
    const usesCurlyQuotes = /’/.test(typed.around.before + word + typed.around.after);
    const suggestions = shown.map((candidate): Suggestion => {
      const spelled = this.spell(candidate, word);
      const generic = this.lexicon.genericName(candidate.keys.join(" "));
      return {
        text: usesCurlyQuotes ? spelled.replaceAll("'", "’") : spelled,
        source: candidate.source,
        score: shown[0].cost - candidate.cost - total,
        ...(generic && { generic }),
      };
    });
    return { suggestions, ...(fix && { fix: suggestions[0].text }), ...(caution && { caution }) };
  }

  private adviseOnDialect(word: string): Advice {
    const text = this.lexicon.inDialect(word, this.lexicon.dialectOf(word) === "en-US" ? "en-GB" : "en-US");
    return { suggestions: [{ text, source: "dialect", score: 0 }], fix: text };
  }

  private spell({ keys, form }: Ranked, typed: string): string {
    const { lexicon } = this.knowledge;
    // Clinicians often write brands in lower case, and the checker accepts that.
    const keepsLowerCase = (key: string): boolean => shapeOf(typed) === "lower" && lexicon.is(key, Flag.drug);
    return inCaseOf(typed, form ?? keys.map((key) => (keepsLowerCase(key) ? key : lexicon.form(key))).join(" "));
  }
}
