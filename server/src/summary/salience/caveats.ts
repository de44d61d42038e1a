import { isNegation } from "../../lexicon/negations.js";
import { anyOf } from "../faithfulness/scope.js";
import { WITHDRAWAL } from "../faithfulness/study.js";
import { fold, wordsOf } from "../words.js";

/** The words by which a clause of prose tells of an allergy, a harm, care that is refused, a study's limit or a result that did not hold. The tagger has seen few. */
export function caveatIn(clause: string): string | undefined {
  const folded = fold(clause);
  const harm = HARM.exec(folded);
  const isDenied = harm && wordsOf(folded.slice(0, harm.index)).some(isNegation);
  return (isDenied ? undefined : harm?.[0]) ?? (LIMIT.exec(folded) ?? WITHDRAWAL.exec(folded))?.[0];
}

/** Whether a clause tells of a pregnancy, a recent birth, a young infant, or a fever in degrees of either scale. */
export function makesAWarningGraver(clause: string): boolean {
  return GRAVER.test(fold(clause));
}

/** Whether a clause of prose says what must not be done. */
export function forbids(clause: string): boolean {
  return PROHIBITION.test(fold(clause));
}

const GRAVER = anyOf(String.raw`pregnan\w+|trimester|weeks along|post.?partum|gave birth|i delivered|newborn
  period (?:\w+ ){0,4}late|(?:late|missed) (?:\w+ )?period|(?:faint|two|second) lines?|positive (?:home )?test
  \w+ (?:days?|weeks?|wks?) old|baby is \w+ (?:days?|weeks?|wks?|months?)
  (?:10[0-6]|3[89]|4[01])\.\d(?! ?(?:mg|kg|lb|%))`);
const PROHIBITION = anyOf(String.raw`do not|don't|(?:must|should) (?:not|never)|^never|avoid|not to`);
const HARM =
  anyOf(String.raw`anaphyla\w+|allergic to|allergy to|contraindicat\w+|(?:serious|severe) (?:adverse|side.effects?)
  (?:stopped|halted|terminated) (?:early|prematurely)|for (?:harm|futility)
  (?:was|were) more (?:frequent|common)|occurred more (?:often|frequently)
  against (?:medical )?advice|self.discharg\w+|absconded|refus(?:ed|es|ing)|dnacpr|dnar|dnr|not (?:for|to) resuscitat\w+`);
const LIMIT = anyOf(String.raw`underpowered|not (?:powered|blinded|randomi[sz]ed|validated)|confound\w+|limitations?
  (?:high|serious) risk of bias|low.(?:certainty|quality)|with caution
  (?:not|below|(?:less|smaller) than|short of) (?:\w+ ){0,2}clinically (?:important|meaningful|relevant|significant)
  not (?:sustained|maintained)|(?:disappeared|faded|waned) (?:by|at|after|within)`);
