import { failsEveryTest } from "../prose/statistics.js";
import { anyOf, cue, reachedBy, type Sentence, type Token } from "./scope.js";

/** What each part of a text claims, read as the report of a study. Other prose comes out with few claims or none. */
export function readStudy(text: Sentence[]): Study {
  const isResearch = text.some((sentence) => RESEARCH.test(sentence.text));
  const opening = text
    .slice(0, Math.ceil((text.length * 2) / 3))
    .findIndex((sentence) => isResearch && OWN_WORK.test(sentence.text) && !EARLIER_WORK.test(sentence.text));
  const bySentence = text.map((sentence, index) =>
    readClaims(sentence, index < opening, text.slice(index + 1, index + 1 + WITHDRAWAL_REACH)),
  );
  const aim = text.findIndex((sentence) => WORK_TO_COME.test(sentence.text));
  const isReported = opening >= 0 && text.slice(opening).some(reportsResult);
  const claims = bySentence.flat();
  const afterMethods = Math.max(opening, endOfMethods(text));
  return {
    claims,
    isUnfinished:
      isResearch &&
      aim >= 0 &&
      !text.slice(aim).some(reportsResult) &&
      !(isReported && !text.some((each) => FUTURE.test(each.text))),
    isNull: text.some((sentence) => NULL_VERDICT.test(sentence.text)) || hasNullVerdict(claims),
    results: isReported
      ? text.filter((each, index) => index >= afterMethods && bySentence[index].every(isResult) && reportsResult(each))
      : [],
    findings: isReported ? text.filter((_, index) => index >= opening && bySentence[index].every(isResult)) : undefined,
  };
}

export interface Study {
  claims: Claim[];
  /** Whether it is a protocol or a proposal, with no results yet. */
  isUnfinished: boolean;
  /** Whether its main result is that there was no difference. */
  isNull: boolean;
  /** In a report of results, the sentences that are neither background nor aim. */
  findings?: Sentence[];
  /** Those of them that say how something came out. */
  results: Sentence[];
}

export interface Claim {
  kind: "aim" | "plan" | "background" | "effect" | "null" | "withdrawn" | "subgroup";
  roots: Set<string>;
  /** The root of its first word, where it denies every effect: "*Acamprosate* had no effect". */
  subject?: string;
  sentence: string;
}

export function isResult({ kind }: Claim): boolean {
  return kind !== "aim" && kind !== "plan" && kind !== "background";
}

/** The methods end before the first statistic, and before the last quarter of the text. */
function endOfMethods(text: Sentence[]): number {
  const early = text.slice(0, Math.ceil((text.length * 3) / 4));
  const firstTest = early.findIndex((sentence) => STATISTIC.test(sentence.text));
  return (
    1 + early.slice(0, firstTest < 0 ? undefined : firstTest).findLastIndex((sentence) => METHOD.test(sentence.text))
  );
}

/** A null result is the main one if the text says so, or stresses it and has no significant one. */
function hasNullVerdict(claims: Claim[]): boolean {
  const has = (wanted: Claim["kind"], pattern: RegExp): boolean =>
    claims.some(({ kind, sentence }) => kind === wanted && pattern.test(sentence));
  return has("null", PRIMARY) || ((has("null", TURN) || has("null", FAILURE)) && !has("effect", SIGNIFICANT));
}

function readClaims(sentence: Sentence, isBackground: boolean, following: Sentence[]): Claim[] {
  const claim = (kind: Claim["kind"], tokens: Token[]): Claim[] => [
    { kind, roots: new Set(tokens.map(({ root }) => root)), sentence: sentence.text },
  ];
  if (reachedBy(AIMS, sentence).size > 0 && !STATISTIC.test(sentence.text)) return claim("aim", sentence.tokens);
  if (FUTURE.test(sentence.text)) return claim("plan", sentence.tokens);
  if (!isBackground && failsEveryTest(sentence.text)) return claim("null", sentence.tokens);
  return sentence.clauses.flatMap((clause, index) => {
    const tokens = sentence.tokens.filter((token) => token.clause === index);
    if (isBackground || EARLIER_WORK.test(clause)) return claim("background", tokens);
    if (NULL.test(clause)) {
      // "It lowered pain and did not alter sleep" is of both kinds, and its "and" parts them.
      const turn = tokens.findLastIndex(
        ({ word, start }) => /^(?:and|without|,)$/.test(word) && start < nullAt(sentence, index),
      );
      const lead = tokens.slice(0, Math.max(0, turn));
      const hasEffect = lead.some(({ word }) => /ed$|er$/.test(word) && EFFECT.test(word));
      if (hasEffect) return [...claim("effect", lead), ...claim("null", tokens.slice(turn))];
      const subject = ENDS_IN_NULL.test(clause) ? tokens.find(({ isContent }) => isContent)?.root : undefined;
      return [{ ...claim("null", tokens)[0], subject }];
    }
    if (!EFFECT.test(clause) && !COMPARISON.test(clause)) return [];
    const rest = sentence.clauses.slice(index).join("");
    if (WITHDRAWAL.test(rest) || isTakenBack(clause, following)) return claim("withdrawn", tokens);
    const bearing = sentence.clauses.filter(
      (each, at) => at === 0 || at === index || (at > index && CONCESSION.test(each)),
    );
    return claim(SUBGROUP.test(bearing.join("")) ? "subgroup" : "effect", tokens);
  });
}

function nullAt({ clauses }: Sentence, clause: number): number {
  return clauses.slice(0, clause).join("").length + clauses[clause].search(NULL);
}

/** A crude estimate, the confounders and the adjusted estimate may each take a sentence. */
const WITHDRAWAL_REACH = 3;

function isTakenBack(clause: string, following: Sentence[]): boolean {
  return following.some(({ text }, distance) => {
    if (WITHDRAWAL.test(text)) return THE_FINDING.test(text) || (distance === 0 && REFERS_BACK.test(text));
    return distance === 0 && UNADJUSTED.test(clause) && NULL.test(text);
  });
}

function reportsResult({ text }: Sentence): boolean {
  if (FUTURE.test(text) || EARLIER_WORK.test(text) || /\b(?:whether|if|hypothes\w+|power\w*)\b/.test(text))
    return false;
  return STATISTIC.test(text) || (PAST.test(text) && (EFFECT.test(text) || NULL.test(text) || COMPARISON.test(text)));
}

/** A pattern for the words that say that something changes the thing named next. */
export const CHANGE = `reduc(?:e[sd]?|ing|tions?)|lower(?:s|ed)?|decreas(?:e[sd]?|ing)|cuts?|halve[sd]
  shorten(?:s|ed)?|slow(?:s|ed)?
  prevent(?:s|ed|ing)?|reliev(?:e[sd]?)|eas(?:es|ed)|protect(?:s|ed|ive)?(?: against)?|improv(?:e[sd]?|ing|ements?)
  increas(?:e[sd]?|ing)|rais(?:e[sd]?)|prolong(?:s|ed)?|enhanc(?:e[sd]?)|extend(?:s|ed)|doubl(?:es|ed)|speeds
  delay(?:s|ed)
  impair(?:s|ed)|worsen(?:s|ed)|preserve[sd]|predict(?:s|ed)|cure[sd]|benefit(?:s|ed)|causes|leads to|affect(?:s|ed)
  higher|greater|fewer|less|better|worse|shorter|longer|faster|associated with|linked (?:to|with)`;
/** These praise a treatment and name no outcome. */
export const EFFICACY = anyOf("effective|efficacious|beneficial|superior|works|helps|outperform\\w+");
export const EFFECT = anyOf(
  `${CHANGE}|${EFFICACY.source}|benefit|non-?inferior|(?:is|was|are|were) (?:safe|feasible|accurate)`,
);
const COMPARISON =
  anyOf(String.raw`than|significant(?:ly)?|more|fell|rose|dropped|declined|lost|gained|favou?r\w*|excess|twice
  association|effect|p ?[<≤]`);

export const NULL =
  anyOf(String.raw`no (?:[\w-]+ ){0,3}(?:differences?|effects?|benefits?|associations?|changes?|improvements?
  reductions?|increases?|advantage|impact|excess|link|relationship)
  (?:not(?! only| just)|nor|neither|failed to|without) (?:\w+ ){0,2}(?:differ\w*|significant\w*|associated|affect\w*
  alter\w*|chang\w+|superior|met|reach\w*|effective|${CHANGE})
  no (?:more|less|better|lower|higher|fewer|greater|shorter|faster|different|longer than)|non-?significant\w*
  insignificant|ineffective
  unchanged|unaffected|unrelated|similar(?:ly)?|comparable|(?:was|were|the) same|identical|just as|equal(?:ly)?|alike`);
const ENDS_IN_NULL = /\bno (?:\w+ )?(?:effect|benefit|association|excess|difference|link)\W*(?:\(|$)/;
export const PRIMARY = anyOf("(?:primary|main) (?:[\\w-]+ )?(?:outcomes?|end ?points?)");
const TURN = anyOf("^(?:however|nevertheless|even so|yet|but)|nonetheless");
const FAILURE = anyOf(`^(?:\\S+ ){1,4}did not (?:${CHANGE})`);
const SIGNIFICANT = /(?<!not )\bsignificant|\bp ?[<=≤]/;
const NULL_VERDICT = anyOf(
  String.raw`(?:not superior to|no (?:better|greater|more effective)(?: \w+){0,3} than)(?: with)? (?:placebo|sham
  usual care|control)|futility|(?:missed|not meet|failed to meet) (?:its|the) primary`,
);

export const WITHDRAWAL =
  anyOf(String.raw`(?:association|effect|difference|benefit|excess|link|advantage|relationship|finding|signal|this
  it)s? (?:\S+ ){0,6}(?:disappeared|vanished|was lost|was abolished|was eliminated)
  no longer (?:\w+ )?(?:significant|associated|present|seen|apparent|evident)|attenuated to|not after (?:\w+ )?adjust\w+
  (?:did|was|were|could) not (?:be )?(?:persist|remain|survive|hold|sustained|maintained|replicated|confirmed)
  (?:fully|entirely|wholly) (?:explained|attenuated|accounted)|(?:became|rendered) (?:non-?significant|null)
  (?:after|on|once|with) (?:\w+ )?(?:adjust|controll|account)\w+ [^.]{0,120}(?:no (?:\w+ )?(?:association|difference
  effect)|not (?:associated|significant))`);
const THE_FINDING = anyOf(
  `(?:the|this|these) (?:association|effect|difference|benefit|excess|link|relation(?:ship)?|advantage)s?(?! (?:of|on
  with|between|in|for) )`,
);
const REFERS_BACK = anyOf("however|but|this|these|it|after|once");
export const UNADJUSTED = anyOf("crude|unadjusted|univari\\w+|before adjust\\w+|initial\\w*|at first");
const CONCESSION = /^(?:but|although|though|which)\b/;
export const SUBGROUP = anyOf("sub-?groups?|subsets?|post.hoc|exploratory|per.protocol");

export const AIMS = [
  cue(
    "sentence",
    String.raw`whether|hypothes[ie]\w*|we (?:expect|predict|anticipate|propose|postulate)\w*
    (?:aims?|aimed|objectives?|purpose|goal|seeks?|sought|designed|intend\w*|wants?|hopes?|powered)(?: \w+){0,5} to
    (?:test|see|determine|learn|out|assess|ask|establish|examine|evaluate)s? (?:if|how)
    (?:will|to) (?:test|determine|evaluate|assess|investigate|examine|compare|explore|establish|estimate|measure)
    (?:assessed|investigated|examined|evaluated|studied|tested|compared) the (?:effects?|efficacy|impact)`,
  ),
];
export const FUTURE = anyOf("will|shall|(?:is|are) (?:expected|planned|being)|plans? to");
const PAST = anyOf("was|were|had|did|\\w+ed(?<!(?:is|are|be) \\w+)|fell|rose");
const STATISTIC = /\bp ?[<=>≤]|\b95 ?% ?(?:ci|confidence)|\b(?:hazard|odds|risk) ratio/;

const RESEARCH =
  anyOf(String.raw`(?:this|our|the present) (?:[\w-]+ ){0,3}(?:study|trial|pilot|review|project|experiment)
  primary (?:outcome|end ?point)s?|p ?[<=] ?0?[.·]\d+|95 ?% ?ci|we (?:assigned|allocated)
  will \w+ whether|participants|volunteers|hypothes\w+
  random\w+|placebo|sham|cohort|enrol\w*|recruit\w*|(?:we|researchers|investigators) (?:studied|tested|compared
  followed|analy[sz]ed)
  (?:study|trial|evaluation|project|analysis|we) (?:will (?:test|determine|compare|evaluate|investigate|examine)|aims?
  seeks?|intends?)`);
const METHOD =
  anyOf(String.raw`(?:was|were) (?:\w+ly )?(?:randomi[sz]ed|assigned|allocated|enrolled|recruited|divided|measured|assessed
  evaluated|recorded|collected|performed|conducted|defined|calculated|analy[sz]ed|compared|used)|(?:we|randomly) (?:assigned|allocated)
  (?:outcomes?|end ?points?|variables?|measures?) (?:was|were|included)(?! not| similar| met| reached| \w+ly| \w+er)`);
const OWN_WORK = anyOf(String.raw`we|our|random\w+|enrolled|recruited|assigned|allocated|placebo
  this (?:[\w-]+ )?(?:study|trial|review)|methods?
  aim(?:ed)?|objective|purpose|^to \w+|\d+ (?:\w+ )?(?:patients|adults|women|men|children|participants)`);
const WORK_TO_COME =
  anyOf(String.raw`will (?:\w+ )?(?:test|determine|evaluate|assess|investigate|examine|compare|explore|establish
  estimate|measure|enrol+|recruit|randomi[sz]e|ask|show)
  will be (?:randomi[sz]ed|randomly|enrolled|recruited|allocated|assigned)|hypothesi[sz]e
  (?:aim|objective|purpose|goal) (?:\w+ ){0,4}is to
  (?:aims?|seeks?|intends?|wants?|plans?|is designed|is intended) to|protocol|asks whether`);
const EARLIER_WORK =
  anyOf(`(?:previous|earlier|prior|small|early|observational|animal|pilot|some) (?:\\w+ )?(?:studies|trials|work
  reports|data|research)|(?:is|are|been) (?:thought|believed|suggested|proposed|reported|claimed|shown)`);
