import type { AliasIndex } from "./aliases/alias-index.js";
import type { Knowledge } from "./suggest/cascade.js";
import { inCaseOf, shapeOf } from "../../lexicon/casing.js";
import { Checker, type Survey } from "./detect/checker.js";
import type { SpellingAdvice, CheckOptions, FlaggedWord, Correction } from "./flagged-word.js";
import { type LexiconFiles, readLexiconFiles } from "../../lexicon/files.js";
import { keyOf } from "../../lexicon/key.js";
import { Flag, Lexicon } from "../../lexicon/lexicon.js";
import { NearWordSearch } from "../../lexicon/near-words.js";
import { rankedCandidates, readMisspelling } from "./suggest/misspelling.js";
import type { Ranked } from "./suggest/ranking.js";
import { whyKeepDialect } from "./fix/dialect-fix.js";
import { objectionToFix } from "./fix/safe-fix.js";
import { Surroundings } from "./surroundings.js";
import { type Habits, type Usage, usageOf } from "./usage.js";
import { LexiconKnowledge, type WordKnowledge } from "../../lexicon/word-knowledge.js";

const MOST_SUGGESTIONS = 8;
/** A suggestion this far behind the best, in nats, is only noise. */
const FURTHEST_BEHIND = 8;

/** Finds the misspelled words of plain prose, and advises on each when it is asked. */
export class Speller {
  readonly lexicon: WordKnowledge;
  private readonly knowledge: Knowledge;
  private readonly checker: Checker;
  /** Advice on a text nearly always follows its check. */
  private lastSurveyed?: { text: string; habits: Habits };

  /** `compiled` is the folder of the compiled lexicon, or its contents. */
  constructor(compiled: string | LexiconFiles, aliases?: AliasIndex) {
    const lexicon = new Lexicon(typeof compiled === "string" ? readLexiconFiles(compiled) : compiled);
    const search = new NearWordSearch(lexicon.words, lexicon.files.edits);
    this.knowledge = { lexicon, search, aliases };
    this.checker = new Checker(lexicon, search);
    this.lexicon = new LexiconKnowledge(lexicon, search);
  }

  /** Markup must be gone, or blanked with U+FFFC. Findings are in order and never overlap. */
  check(prose: string, options: CheckOptions): FlaggedWord[] {
    return this.survey(prose, options).findings;
  }

  /** The same findings, with the passages in other languages and what the text shows of its writer's ways. */
  survey(prose: string, options: CheckOptions): Survey {
    const survey = this.checker.survey(prose, options);
    this.lastSurveyed = { text: prose, habits: survey.habits };
    return survey;
  }

  /** `text` is what the finding's offsets point into. Where it is only part of a document, `usage` speaks for the whole. */
  advise(
    text: string,
    finding: FlaggedWord,
    options: CheckOptions,
    usage = this.usageIn(text, finding),
  ): SpellingAdvice {
    const { lexicon } = this.knowledge;
    const { word } = finding;
    const around = new Surroundings(text, finding);
    if (finding.kind === "dialect") return this.adviseOnDialect(around, usage);
    const typed = readMisspelling(lexicon, around, usage);
    if (!typed) return { suggestions: [] };
    const ranked = rankedCandidates(this.knowledge, typed, options);
    const { caution, mustShow = [] } = objectionToFix(lexicon, typed, ranked) ?? {};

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
    const usesCurlyQuotes = /’/.test(around.before + word + around.after);
    const suggestions = shown.map((candidate): Correction => {
      const spelled = this.spell(candidate, word);
      const generic = this.lexicon.genericName(candidate.keys.join(" "));
      return {
        text: usesCurlyQuotes ? spelled.replaceAll("'", "’") : spelled,
        source: candidate.source,
        score: shown[0].cost - candidate.cost - total,
        ...(generic && { generic }),
      };
    });
    return caution ? { suggestions, caution } : { suggestions, fix: suggestions[0].text };
  }

  private adviseOnDialect(around: Surroundings, usage: Usage): SpellingAdvice {
    const { lexicon } = this.knowledge;
    const { word } = around;
    const text = inCaseOf(word, lexicon.counterpart(keyOf(word)));
    const caution = whyKeepDialect(lexicon, word, around, usage);
    return { suggestions: [{ text, source: "dialect", score: 0 }], ...(caution ? { caution } : { fix: text }) };
  }

  private usageIn(text: string, { word }: FlaggedWord): Usage {
    if (this.lastSurveyed?.text !== text) this.survey(text, { accepted: [] });
    return usageOf(keyOf(word), this.lastSurveyed!.habits);
  }

  private spell({ keys, form }: Ranked, typed: string): string {
    const { lexicon } = this.knowledge;
    // Clinicians often write brands in lower case, and the checker accepts that.
    const keepsLowerCase = (key: string): boolean => shapeOf(typed) === "lower" && lexicon.is(key, Flag.drug);
    return inCaseOf(typed, form ?? keys.map((key) => (keepsLowerCase(key) ? key : lexicon.form(key))).join(" "));
  }
}
