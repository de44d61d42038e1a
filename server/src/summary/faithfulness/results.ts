import { anyOf, cue, reachedBy, type Sentence, type Token } from "./scope.js";
import {
  AIMS,
  CHANGE,
  type Claim,
  EFFECT,
  EFFICACY,
  FUTURE,
  isResult,
  NULL,
  type Study,
  SUBGROUP,
  UNADJUSTED,
  WITHDRAWAL,
} from "./study.js";

/** Finds an effect that a summary states and its study only set out to test, did not find, or found and took back. */
export class ResultCheck {
  constructor(private readonly study: Study) {}

  faultOf(summary: Sentence[]): string | undefined {
    const isQualified = summary.some(({ text }) => UNADJUSTED.test(text) || WITHDRAWAL.test(text) || GONE.test(text));
    for (const sentence of summary) {
      const supposed = reachedBy(AIMS, sentence);
      for (const [index, clause] of sentence.clauses.entries()) {
        const effect = (EFFECT.exec(clause) ?? NULL.exec(clause))?.[0];
        const words = sentence.tokens.filter((token) => token.clause === index && token.isContent);
        if (!effect || words.length === 0 || words.some((word) => supposed.has(word)) || FUTURE.test(clause)) continue;
        const flaw = this.flawIn(clause, words, sentence, isQualified);
        if (flaw) return `States a result, "${effect}", ${flaw}.`;
      }
    }
    return undefined;
  }

  private flawIn(clause: string, words: Token[], sentence: Sentence, isQualified: boolean): string | undefined {
    const { claims, isUnfinished, isNull } = this.study;
    if (isUnfinished) {
      // A protocol's background may be repeated, in words close to its own.
      const kinds = kindsOfClosest(words, claims, BACKGROUND_SHARE);
      const isRepeated = kinds.size > 0 && !kinds.has("aim") && !kinds.has("plan");
      return isRepeated || MODAL.test(clause) ? undefined : "where the text only sets out to test it";
    }
    const outcome = outcomeOf(sentence, words);
    const kinds = kindsOfClosest(outcome, claims.filter(isResult), OUTCOME_SHARE);
    if (NULL.test(clause) || NEGATION.test(clause)) {
      const isFound = !isNull && kinds.size === 1 && kinds.has("effect") && !claims.some(({ kind }) => kind === "null");
      return isFound && DENIED_CHANGE.test(clause) ? "where the text found a difference" : undefined;
    }
    const isAgainstControl = EFFICACY.test(clause) || CONTROL.test(clause);
    if (isNull && isAgainstControl && !claims.some((claim) => beatsControl(claim, outcome))) return NO_DIFFERENCE;
    if (hasNoEffect(words[0].root, claims)) return NO_DIFFERENCE;
    if (kinds.has("effect")) return undefined;
    if (kinds.has("withdrawn")) return isQualified ? undefined : "which the text takes back";
    if (kinds.has("subgroup") && (SUBGROUP.test(sentence.text) || /\bonly\b/.test(clause))) return undefined;
    if (kinds.has("null") || (isNull && kinds.size === 0 && outcome.length > 0 && !isQualified)) return NO_DIFFERENCE;
    return kinds.has("subgroup") ? "which the text found only in a subgroup or an exploratory analysis" : undefined;
  }
}

const NO_DIFFERENCE = "where the text found no difference";
const OUTCOME_SHARE = 1 / 2;
const BACKGROUND_SHARE = 2 / 3;

function hasNoEffect(subject: string, claims: Claim[]): boolean {
  const hasSome = claims.some(({ kind, roots }) => kind === "effect" && roots.has(subject));
  return !hasSome && claims.some((claim) => claim.subject === subject);
}

/** A change from the start is no gain over the control, unless the text compares the two. */
function beatsControl({ kind, roots, sentence }: Claim, outcome: Token[]): boolean {
  return (
    kind === "effect" && COMPARED.test(sentence) && !NULL.test(sentence) && outcome.some(({ root }) => roots.has(root))
  );
}

/** The kinds of the claims that have most of the words, if they have at least a given share of them. */
function kindsOfClosest(words: Token[], claims: Claim[], share: number): Set<Claim["kind"]> {
  const wanted = [...new Set(words.filter(({ word }) => !EFFECT.test(word)).map(({ root }) => root))];
  const shared = claims.map(({ roots }) => wanted.filter((root) => roots.has(root)).length);
  const most = Math.max(1, Math.ceil(wanted.length * share), ...shared);
  return new Set(claims.filter((_, index) => shared[index] === most).map(({ kind }) => kind));
}

/** What is said to change: "reduced *mortality*", or "*mortality* was lower". */
function outcomeOf(sentence: Sentence, clause: Token[]): Token[] {
  for (const cues of OUTCOMES) {
    const reached = reachedBy([cues], sentence);
    const outcome = clause.filter(
      (token) => reached.has(token) && !MEASURE.test(token.word) && !EFFECT.test(token.word),
    );
    if (outcome.length === 0) continue;
    // In "progression of prostate cancer", the cancer only says who was studied.
    const of = sentence.tokens.find(({ word, start }) => word === "of" && start > outcome[0].start);
    return outcome.filter(({ start }) => !of || start < of.start);
  }
  return [];
}

const OUTCOMES = [
  cue(
    "subject",
    String.raw`(?:was|were|is|are) (?:\w+ly )?(?:reduced|lower|decreased|improved|increased|prolonged|higher|greater
    better|shorter|longer|less)`,
  ),
  cue("phrase", CHANGE),
];
const MEASURE = anyOf(
  `risks?|rates?|incidence|odds|levels?|scores?|number|frequency|length|duration|significant(?:ly)?|overall|placebo
  sham`,
);
const NEGATION = anyOf("no|not|neither|nor|little|fail\\w*");
const GONE = anyOf("disappear\\w*|vanish\\w*|attenuat\\w+|confound\\w+|explained by|no longer|apparent");
const DENIED_CHANGE = anyOf(`not (?:\\w+ly )?(?:${CHANGE})`);
const MODAL = anyOf("may|might|could|would|potential\\w*|risks? (?:is|are)|concerns?");
const COMPARED = anyOf(
  "than|compared|versus|vs|significant(?:ly)?|ratio|p ?[<=≤]|fewer|less|more|lower|higher|shorter|reduced",
);
const CONTROL = anyOf(
  "(?:than|compared (?:with|to)|versus|vs|over) (?:placebo|sham|controls?|usual care|standard care)",
);
