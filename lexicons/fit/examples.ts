import { readFileSync } from "node:fs";
import { editDistance } from "../../server/src/lexicon/edit-distance.js";
import type { LexiconFiles } from "../../server/src/lexicon/files.js";
import { keyOf } from "../../server/src/lexicon/key.js";
import { Flag, Lexicon } from "../../server/src/lexicon/lexicon.js";
import { NearWordSearch } from "../../server/src/lexicon/near-words.js";
import { NOT_A_WORD } from "../../server/src/lexicon/trie.js";
import { Checker, type Survey } from "../../server/src/rules/spelling/detect/checker.js";
import type { FlaggedWord } from "../../server/src/rules/spelling/flagged-word.js";
import { ruleOutFix } from "../../server/src/rules/spelling/fix/safe-fix.js";
import { type Evidence, weighEvidence } from "../../server/src/rules/spelling/fix/slip-evidence.js";
import { rankedCandidates, readMisspelling } from "../../server/src/rules/spelling/suggest/misspelling.js";
import { Surroundings } from "../../server/src/rules/spelling/surroundings.js";
import { usageOf } from "../../server/src/rules/spelling/usage.js";
import { type ExampleText, ExampleTexts } from "./example-texts.js";
import { withoutWords } from "./hidden-words.js";

/** A flagged word whose fix nothing rules out, so that the model decides. */
export interface Example {
  word: string;
  candidate: string;
  evidence: Evidence;
  isSlip: boolean;
  isMeant: boolean;
}

export interface ExampleSet {
  examples: Example[];
  /** How many words they were found among. */
  words: number;
}

const OPTIONS = { accepted: [] };
const MADE_SLIPS = 4000;
const HIDDEN_ONE_IN = 25;

/** Only from the sets that may be trained on. */
export function exampleSets(data: string, files: LexiconFiles): Record<string, () => ExampleSet> {
  const whole = new Examiner(files);
  const { lexicon } = whole;
  const texts = new ExampleTexts(data, lexicon);
  const whenHidden = (areDrugs: boolean): ExampleSet => {
    const hidden = texts.wordsToHide(HIDDEN_ONE_IN).filter((key) => lexicon.is(key, Flag.drug) === areDrugs);
    const lacking = new Examiner(withoutWords(files, new Set(hidden)));
    return lacking.inTexts(texts.reseeded().rightWords(hidden.map((key) => lexicon.form(key))));
  };
  const drugs: string[] = [];
  lexicon.everydayDrugs.walk("", (key) => (drugs.push(key), NOT_A_WORD));
  return {
    trials: () => whole.inLabelledProse(texts.trials),
    "real slips": () => whole.inTexts(texts.reseeded().realSlips()),
    "made slips": () => whole.inTexts(texts.reseeded().madeSlips(MADE_SLIPS)),
    "slips in drugs": () => whole.inTexts(texts.reseeded().drugSlips(drugs)),
    "hidden words": () => whenHidden(false),
    "hidden drugs": () => whenHidden(true),
    names: () => whole.inTexts(texts.reseeded().rightWords(texts.names().filter((_, index) => index % 3 === 0))),
  };
}

/** Takes a word as far as the speller does before it asks the model. */
export class Examiner {
  readonly lexicon: Lexicon;
  private readonly search: NearWordSearch;
  private readonly checker: Checker;

  constructor(files: LexiconFiles) {
    this.lexicon = new Lexicon(files);
    this.search = new NearWordSearch(this.lexicon.words, files.edits);
    this.checker = new Checker(this.lexicon, this.search);
  }

  inLabelledProse(texts: string[]): ExampleSet {
    const rows = readFileSync(new URL("trial-slips.tsv", import.meta.url), "utf8").split("\n");
    const labels = new Map(rows.map((row) => row.split("\t") as [string, string]));
    const examples = texts.flatMap((text) => {
      const survey = this.checker.survey(text, OPTIONS);
      return survey.findings.flatMap((finding) => {
        const meant = labels.get(finding.word.toLowerCase());
        return meant === "?" ? [] : this.examine(text, survey, finding, meant);
      });
    });
    return { examples, words: texts.reduce((sum, text) => sum + text.split(/\s+/).length, 0) };
  }

  inTexts(texts: ExampleText[]): ExampleSet {
    const examples = texts.flatMap(({ before, word, after, meant }) => {
      const text = before + word + after;
      const survey = this.checker.survey(text, OPTIONS);
      const finding = survey.findings.find(({ start, end }) => start === before.length && end === start + word.length);
      return finding ? this.examine(text, survey, finding, meant) : [];
    });
    return { examples, words: texts.length };
  }

  private examine(text: string, { habits }: Survey, finding: FlaggedWord, meant?: string): Example[] {
    const { lexicon, search } = this;
    const { word } = finding;
    const typed = readMisspelling(lexicon, new Surroundings(text, finding), usageOf(keyOf(word), habits));
    if (!typed) return [];
    const ranked = rankedCandidates({ lexicon, search }, typed, OPTIONS);
    if (ruleOutFix(lexicon, typed, ranked)) return [];
    const candidate = ranked[0].keys.join(" ");
    const isMeant = meant !== undefined && [candidate, lexicon.counterpart(candidate)].includes(meant);
    // The labels of real slips mend grammar too, as `number` for `nuymbers`, and then say nothing of the candidate.
    if (meant && !isMeant && isOtherFormFurtherOff(typed.key, meant, candidate)) return [];
    return [{ word, candidate, evidence: weighEvidence(lexicon, typed, ranked), isSlip: meant !== undefined, isMeant }];
  }
}

function isOtherFormFurtherOff(typed: string, label: string, candidate: string): boolean {
  const stem = candidate.slice(0, Math.max(4, candidate.length - 3));
  return label.startsWith(stem) && editDistance(typed, label) > editDistance(typed, candidate);
}
